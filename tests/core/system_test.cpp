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
    const TempDir folder;
#ifdef _WIN32
    const std::filesystem::path shell = system::find_program("cmd");
    const std::vector<std::string> words{"/c", folder.write("script.cmd", script).string()};
#else
    const std::filesystem::path shell = system::find_program("sh");
    const std::vector<std::string> words{"-c", script, "shell", "two \"words\" é"};
#endif
    const system::Ending ending =
        system::run_program(shell, words, folder / "log", std::chrono::seconds(timeout_seconds));
    return {ending, read_file(folder / "log")};
}

}  // namespace

#ifdef _WIN32

TEST_CASE("another program's output and ending are kept") {
    const ShellRun run = run_shell("@echo off\r\necho fine\r\necho trouble>&2\r\nexit 3\r\n");
    CHECK(run.output == "fine\r\ntrouble\r\n");
    CHECK(run.ending.cause == Cause::exited);
    CHECK(run.ending.number == 3);
    CHECK(run_shell("@echo off\r\n:again\r\ngoto again\r\n", 0).ending.cause == Cause::timed_out);
}

TEST_CASE("wildcards stand for the paths that match them, in any case") {
    const TempDir folder;
    for (const char* name :
         {"one/É.tmx", "one/a[1].tmx", "one/a.tmxx", "one/.b.tmx", "two/c.TMX"}) {
        folder.write(name, "");
    }
    const auto matches = [&](const char* pattern) {
        std::string names;
        for (const std::string& path : system::expand_wildcards((folder / pattern).string())) {
            names += std::filesystem::path(path).filename().string() + ' ';
        }
        return names;
    };
    CHECK(matches("*/*.tmx") == "a[1].tmx É.tmx c.TMX ");
    CHECK(matches("one\\?[1].*") == "a[1].tmx ");
    CHECK(matches("??\?/é.tmx") == "é.tmx ");
    CHECK(matches("one/*.png") == "*.png ");
}

TEST_CASE("a word is quoted as cmd and PowerShell both take it") {
    CHECK(system::shell_word("maps/golden.json") == "maps/golden.json");
    CHECK(system::shell_word("it's a&b") == R"("it's a&b")");
    CHECK(system::shell_word(R"(C:\my maps\)") == R"("C:\my maps\\")");
    CHECK(system::is_null_device("nul"));
}

#else

TEST_CASE("another program gets its arguments whole, and its output and ending are kept") {
    const ShellRun run = run_shell("cat; echo \"$1\"; echo trouble >&2; exit 3");
    CHECK(run.output == "two \"words\" é\ntrouble\n");
    CHECK(run.ending.cause == Cause::exited);
    CHECK(run.ending.number == 3);
    CHECK(run_shell("kill -9 $$").ending.cause == Cause::signalled);
    CHECK(run_shell("exec sleep 60", 0).ending.cause == Cause::timed_out);
}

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

TEST_CASE("a file is replaced whole, and a folder is not a file") {
    const TempDir folder;
    folder.write("карта 地図.tmx", "old");
    CHECK(read_file(folder.write("карта 地図.tmx", "new")) == "new");
    CHECK(std::filesystem::exists(folder.path() / u8"карта 地図.tmx"));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
    CHECK_THROWS_WITH(read_file(folder.path()), Catch::Contains("is a folder"));
    CHECK(system::find_program("no-such-program").empty());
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
