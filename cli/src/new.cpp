#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "commands.hpp"
#include "core/file.hpp"
#include "core/system.hpp"
#include "phrases.hpp"
#include "starter_files.hpp"

namespace rastile::cli {
namespace {
namespace fs = std::filesystem;

/// The folder's own name, in the characters that a game's name can have.
std::string game_name_for(const fs::path& folder) {
    constexpr std::size_t longest = 60;
    std::string name = (absolute(folder) / "").lexically_normal().parent_path().filename().string();
    const auto is_unfit = [](char letter) {
        return !(letter >= 'a' && letter <= 'z') && !(letter >= 'A' && letter <= 'Z') &&
               !(letter >= '0' && letter <= '9') && letter != '-';
    };
    std::ranges::replace_if(name, is_unfit, '_');
    name.erase(0, name.find_first_not_of("-_"));
    // A program cannot have the name of another target.
    for (const char* taken : {"all", "bot", "clean", "help", "install", "package", "test"}) {
        if (name == taken) return name + "-game";
    }
    return name.empty() ? "game" : name.substr(0, longest);
}

void write_starter(const fs::path& folder, const std::string& name) {
    std::error_code error;
    const bool existed = exists(symlink_status(folder, error));
    if (folder.empty() || (existed && !(is_directory(folder, error) && is_empty(folder, error)))) {
        throw Error("folder-not-empty", "there is something here already",
                    "name a new folder, or an empty one", {folder.string()}, Failure::cannot_run);
    }
    try {
        for (const StarterFile& file : starter_files()) {
            write_file(folder / file.path, replaced(std::string(file.bytes), "@NAME@", name));
        }
    } catch (const Error&) {
        for (const StarterFile& file : starter_files()) {
            remove_all(folder / *fs::path(file.path).begin(), error);
        }
        if (!existed) remove(folder, error);
        throw;
    }
}

int run_new(const std::string& folder) {
    const std::string name = game_name_for(folder);
    write_starter(folder, name);

    fs::path prefix = system::program_folder().parent_path();
    fmt::print("Wrote the game {}. To play it and test it:\n", name);
    std::string installed = system::shell_word(prefix.string());
    if (std::error_code unknown; exists(prefix / "CMakeCache.txt", unknown)) {
        const std::string build = std::exchange(installed, R"("$HOME/.local")");
        fmt::print("  cmake --install {} --prefix {}\n", build, installed);
    }
    fmt::print(
        "  cd {}\n"
        "  cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH={}\n"
        "  cmake --build build\n"
        "  build/bin/{}\n"
        "  ctest --test-dir build\n",
        system::shell_word(folder), installed, name);
    return 0;
}

}  // namespace

void declare_new(Command& root) {
    const auto folder = std::make_shared<std::string>();
    Command command =
        root.subcommand("new", "Create a starter game project, with tests", "rastile new my-game");
    command.option("DIR", *folder, "A new or empty folder; the game is named after it").required();
    command.on_run([folder] { return run_new(*folder); });
}

}  // namespace rastile::cli
