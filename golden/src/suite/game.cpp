#include "suite/game.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "core/file.hpp"
#include "core/json.hpp"

extern char** environ;

namespace rastile::golden {
namespace {

class ScratchFolder {
public:
    ScratchFolder() {
        std::string name = (std::filesystem::temp_directory_path() / "rastile-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) {
            throw Error("unwritable-file", "cannot make a temporary folder",
                        "set TMPDIR to a writable folder", {name}, Failure::cannot_run);
        }
        path_ = name;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string file(const char* name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
};

/// Runs a command with all its output in `log`. Gives what went wrong, or nothing.
std::string run_process(std::vector<std::string> command, const std::string& log,
                        int timeout_seconds) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int refusal =
        posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (refusal != 0) return "cannot be started: " + std::generic_category().message(refusal);

    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(timeout_seconds);
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() > deadline) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            return fmt::format("did not end within the case's \"timeout\" of {} s",
                               timeout_seconds);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    if (WIFSIGNALED(status)) return fmt::format("was ended by signal {}", WTERMSIG(status));
    return WEXITSTATUS(status) == 0 ? ""
                                    : fmt::format("exited with status {}", WEXITSTATUS(status));
}

std::string last_output(const std::string& log) {
    constexpr std::size_t longest = 1000;
    std::string text = read_file(log);
    text.erase(text.find_last_not_of('\n') + 1);
    return text.empty() ? ""
                        : ", saying: " + text.substr(text.size() - std::min(text.size(), longest));
}

}  // namespace

GameRun run_game(const Case& played, int frame, const RenderOptions& render) {
    const ScratchFolder scratch;
    const std::string log = scratch.file("log");
    const std::string screenshot = scratch.file("frame.png");
    const std::string stats = scratch.file("stats.json");
    std::vector<std::string> command{played.game.string(),
                                     "--headless",
                                     "--ignore-checkpoints",
                                     "--replay",
                                     played.input.string(),
                                     "--frames",
                                     std::to_string(frame + 1),
                                     "--screenshot",
                                     screenshot,
                                     "--stats",
                                     stats,
                                     "--simd",
                                     std::string(to_string(render.simd))};
    if (render.threads > 0)
        command.insert(command.end(), {"--threads", std::to_string(render.threads)});
    if (!render.cache) command.emplace_back("--no-cache");

    write_file(log, "");
    if (const std::string fault = run_process(command, log, played.timeout_seconds);
        !fault.empty()) {
        throw Error("game-failed", "the game " + fault + last_output(log),
                    "build the game, and check that it plays the replay with --headless",
                    {played.game.string()});
    }
    GameRun run{load_image(screenshot, {.limits = played.picture.load.limits})};
    const JsonDocument counters{std::filesystem::path(stats)};
    for (const Json counted : counters.root()["frames"].items()) {
        run.cell_visits.push_back(counted["cell_visits"].as_int64());
    }
    if (std::ssize(run.cell_visits) <= frame) {
        throw Error("no-such-frame",
                    fmt::format("the replay has {} frames, so there is no frame {}",
                                run.cell_visits.size(), frame),
                    "frames count from 0; list an earlier one", {played.input.string()});
    }
    return run;
}

}  // namespace rastile::golden
