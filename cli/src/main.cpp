#include <rastile/core/diagnostic.hpp>

#include <cstdio>
#include <new>

#include "commands.hpp"
#include "core/file.hpp"
#include "core/system.hpp"
#include "terminal.hpp"

namespace rastile::cli {
namespace {

void declare_commands(Command& root) {
    declare_render(root);
    declare_validate(root);
    declare_diff(root);
    declare_golden(root);
    declare_run(root);
    declare_new(root);
    declare_font(root);
    declare_ship(root);
    declare_stats(root);
    declare_bench(root);
    declare_info(root);
    declare_generate(root);
}

int give_up(const char* cause) {
    (void)std::fprintf(stderr, "rastile: error: %s\n", cause);
    return static_cast<int>(Failure::cannot_run);
}

int run_program(int argc, char** argv) {
    remove_partial_files_on_signals();
    try {
        const int status = run_command_line(
            system::start_program(argc, argv), "Render, check and compare Tiled and LDtk maps",
            "rastile render town.tmx -o town-preview.png\nrastile golden check --help",
            declare_commands);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        return give_up("cannot write to standard output");
    } catch (const Error& error) {
        return report(error);
    } catch (const std::bad_alloc&) {
        return give_up("out of memory");
    } catch (const std::exception& error) {
        return give_up(error.what());
    }
}

}  // namespace
}  // namespace rastile::cli

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to print an error could escape.
int main(int argc, char** argv) {
    return rastile::cli::run_program(argc, argv);
}
