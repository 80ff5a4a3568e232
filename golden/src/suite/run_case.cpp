#include "suite/run_case.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "suite/game.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {

/// Frame 0 reads all that is in view, so a budget starts at frame 1.
Result judge_budget(const Case& one, std::int64_t budget, const std::vector<std::int64_t>& visits) {
    Result result{.name = one.budget_name(), .summary = "no frame follows frame 0"};
    if (visits.size() < 2) return result;
    const auto worst = std::max_element(visits.begin() + 1, visits.end());
    if (*worst > budget) result.status = Status::over_budget;
    result.summary = fmt::format("frame {} has the most cell visits, {}, and max_cell_visits is {}",
                                 worst - visits.begin(), *worst, budget);
    return result;
}

std::vector<std::int64_t> play_game(const Case& one, const RenderOptions& render,
                                    const ShotHandler& handle, std::vector<Result>& results) {
    GameRun run;
    for (const int frame : one.settings->frames) {
        run = play_replay(one, frame, render);
        results.push_back(
            handle({one.picture_name(frame), one, frame, {picture_of(run.last_frame)}}));
    }
    return run.cell_visits;
}

/// A setting that does nothing would make a check that cannot fail.
void check_settings_apply(const Case& one, const MapPicture& picture, Diagnostics warnings) {
    std::erase_if(warnings,
                  [](const Diagnostic& warning) { return warning.code != "unknown-name"; });
    for (Diagnostic& unknown : warnings) unknown.severity = Severity::error;
    if (!warnings.empty()) throw Error(std::move(warnings));
    if (!one.settings->max_cell_visits || picture.frames() > 0) return;
    throw Error("bad-value", "max_cell_visits bounds a scene or a replay, and this is a map",
                "remove it, or show the map in a scene file", one.settings->where);
}

std::vector<std::int64_t> play_input(const Case& one, const Studio& studio,
                                     const ShotHandler& handle, std::vector<Result>& results) {
    Diagnostics warnings;
    Drawing drawing(one, {}, studio, one.settings->from_glob ? nullptr : &warnings);
    if (!one.settings->from_glob) check_settings_apply(one, drawing.source(), warnings);

    std::vector<std::int64_t> visits;
    const bool listed = !one.settings->frames.empty();
    for (const int frame : listed ? one.settings->frames : std::vector{drawing.default_frame()}) {
        drawing.source().seek(
            frame, [&](const FrameStats& stats) { visits.push_back(stats.cell_visits.total()); });
        results.push_back(
            handle({one.picture_name(frame), one, listed ? std::optional(frame) : std::nullopt,
                    drawing, &drawing}));
    }
    return visits;
}

}  // namespace

std::vector<Result> run_case(const Case& one, const Studio& studio, const ShotHandler& handle) {
    std::vector<Result> results;
    std::string failure = one.failure;
    try {
        if (failure.empty()) {
            const auto visits = one.settings->game.empty()
                                    ? play_input(one, studio, handle, results)
                                    : play_game(one, studio.render, handle, results);
            const auto budget = one.settings->max_cell_visits;
            if (budget && !visits.empty() && studio.render.cache) {
                results.push_back(judge_budget(one, *budget, visits));
            }
        }
    } catch (const Error& error) {
        if (error.code() == "unwritable-file" || error.code() == "unsupported-simd") throw;
        failure = errors_first(error);
    }
    if (!failure.empty())
        results.push_back({.name = one.name, .status = Status::error, .summary = failure});
    for (Result& result : results) result.input = one.input().generic_string();
    return results;
}

}  // namespace rastile::golden
