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

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
TEST_CASE("a subprocess answers through its pipes, and may end before it is written to") {
    using system::Subprocess;
    const std::array<std::string, 2> words{"-c", "read word; echo \"$word$word\" >&2; exit 3"};
    Subprocess shell("sh", words, Subprocess::Errors::in_output);
    std::fputs("ab\n", shell.input());
    std::fflush(shell.input());
    std::string answer(9, ' ');
    answer.resize(std::fread(answer.data(), 1, answer.size(), shell.output()));
    CHECK(answer == "abab\n");
    std::fputs("too late\n", shell.input());
    CHECK(shell.finish() == 3);
    CHECK(Subprocess("rastile-has-no-such-program", {}, Subprocess::Errors::discarded).refusal());
}
#endif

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
