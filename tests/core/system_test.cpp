#include "core/system.hpp"

#include <array>
#include <cerrno>

#include "core/file.hpp"
#include "support/support.hpp"

namespace rastile::test {
namespace {

using Cause = system::Ending::Cause;

struct ShellRun {
    system::Ending ending;
    std::string output;
};

ShellRun run_shell(const std::string& script, int timeout_seconds = 60) {
    const std::filesystem::path folder = system::make_temporary_folder();
    const std::array<std::string, 4> words{"-c", script, "shell", "two \"words\" é"};
    const system::Ending ending = system::run_program("/bin/sh", words, folder / "log",
                                                      std::chrono::seconds(timeout_seconds));
    ShellRun run{ending, read_file(folder / "log")};
    remove_all(folder);
    return run;
}

}  // namespace

TEST_CASE("another program gets its arguments whole, and its output and ending are kept") {
    const ShellRun run = run_shell("cat; echo \"$1\"; echo trouble >&2; exit 3");
    CHECK(run.output == "two \"words\" é\ntrouble\n");
    CHECK(run.ending.cause == Cause::exited);
    CHECK(run.ending.number == 3);
    CHECK(run_shell("kill -9 $$").ending.cause == Cause::signalled);
    CHECK(run_shell("exec sleep 60", 0).ending.cause == Cause::timed_out);
}

TEST_CASE("creating a file never replaces one") {
    const std::filesystem::path folder = system::make_temporary_folder();
    write_file(folder / "é", "kept");
    const std::FILE* const stream = system::open_file(folder / "é", system::Access::create);
    const int cause = errno;
    CHECK(stream == nullptr);
    CHECK(cause == EEXIST);
    CHECK(read_file(folder / "é") == "kept");
    remove_all(folder);
}

}  // namespace rastile::test
