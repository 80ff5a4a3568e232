#include "suite/game.hpp"

#include <fmt/core.h>

#include <chrono>

#include "core/file.hpp"
#include "core/json.hpp"
#include "core/system.hpp"

namespace rastile::golden {
namespace {

class ScratchFolder {
public:
    ScratchFolder() : path_(system::make_temporary_folder()) {
        if (!path_.empty()) return;
        throw Error("unwritable-file", "cannot make a temporary folder",
                    "set TMPDIR (on Windows, TMP) to a writable folder", {}, Failure::cannot_run);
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

/// What went wrong, or nothing.
std::string fault_of(const system::Ending& ending, int timeout_seconds) {
    using enum system::Ending::Cause;
    if (ending.cause == not_started) return "cannot be started: " + ending.refusal.message();
    if (ending.cause == timed_out) {
        return fmt::format("did not end within the case's \"timeout\" of {} s", timeout_seconds);
    }
    if (ending.cause == signalled) return fmt::format("was ended by signal {}", ending.number);
    return ending.number == 0 ? "" : fmt::format("exited with status {}", ending.number);
}

std::string last_output(const std::string& log) {
    constexpr std::size_t longest = 1000;
    std::string text = read_file(log);
    text.erase(text.find_last_not_of('\n') + 1);
    return text.empty() ? ""
                        : ", saying: " + text.substr(text.size() - std::min(text.size(), longest));
}

}  // namespace

GameRun play_replay(const Case& played, int frame, const RenderOptions& render) {
    const ScratchFolder scratch;
    const std::string log = scratch.file("log");
    const std::string screenshot = scratch.file("frame.png");
    const std::string stats = scratch.file("stats.json");
    std::vector<std::string> arguments{"--headless",   "--ignore-checkpoints",
                                       "--replay",     played.input().string(),
                                       "--frames",     std::to_string(frame + 1),
                                       "--screenshot", screenshot,
                                       "--stats",      stats,
                                       "--simd",       std::string(to_string(render.simd))};
    if (render.threads > 0)
        arguments.insert(arguments.end(), {"--threads", std::to_string(render.threads)});
    if (!render.cache) arguments.emplace_back("--no-cache");

    write_file(log, "");
    const system::Ending ending =
        system::run_program(played.settings->game, arguments, log,
                            std::chrono::seconds(played.settings->timeout_seconds));
    if (const std::string fault = fault_of(ending, played.settings->timeout_seconds);
        !fault.empty()) {
        throw Error("game-failed", "the game " + fault + last_output(log),
                    "build the game, and check that it plays the replay with --headless",
                    {played.settings->game.string()});
    }
    GameRun run{load_image(screenshot, {.limits = played.settings->picture.load.limits})};
    const JsonDocument counters{std::filesystem::path(stats)};
    for (const Json counted : counters.root()["frames"].items()) {
        run.cell_visits.push_back(counted["cell_visits"].as_int64());
    }
    if (std::ssize(run.cell_visits) <= frame) {
        throw Error("no-such-frame",
                    fmt::format("the replay has {} frames, so there is no frame {}",
                                run.cell_visits.size(), frame),
                    "frames count from 0; list an earlier one", {played.input().string()});
    }
    return run;
}

}  // namespace rastile::golden
