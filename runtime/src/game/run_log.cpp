#include "game/run_log.hpp"

#include <rastile/raster/image_file.hpp>
#include <rastile/runtime/game/timers.hpp>

#include <fmt/core.h>

#include <rastile/raster/painter.hpp>
#include <utility>

namespace rastile {

RunLog::RunLog(std::string game, RunOptions options, Input& input, WindowMode& window)
    : game_(std::move(game)), options_(std::move(options)), input_(input), window_(window) {
    if (!options_.replay.empty()) {
        played_ = load_replay(options_.replay, game_, input);
        played_->events.name_keys_at_start(input);
        window = played_->window;
    }
    window_after_tick_ = window;
    if (!options_.record.empty()) {
        recorded_ = Replay{.input = InputTrack(input), .seed = seed(), .window = window};
        if (played_) recorded_->saves = played_->saves;
    }
    check_outputs();
    if (!options_.stats.empty()) stats_.emplace(options_.stats).write("{\"frames\": [");
}

void RunLog::check_outputs() const {
    for (const auto& [flag, file] : {std::pair{"--screenshot", options_.screenshot},
                                     {"--gif", options_.gif},
                                     {"--stats", options_.stats}}) {
        if (std::error_code absent; played_ && equivalent(options_.replay, file, absent)) {
            throw Error("bad-argument",
                        fmt::format("{} would overwrite the replay that is being played", flag),
                        "give it another file", {file.string()}, Failure::cannot_run);
        }
    }
    if (std::error_code absent; played_ && options_.frames > 0 &&
                                options_.frames < played_->frames &&
                                equivalent(options_.replay, options_.record, absent)) {
        throw Error("bad-argument", "the recording would replace the replay with a shorter one",
                    "leave out --frames, or record to another file", {options_.record.string()},
                    Failure::cannot_run);
    }
    // Better to hear of an unwritable path now than after an hour's play.
    for (const std::filesystem::path& file : {options_.record, options_.screenshot}) {
        std::error_code ignored;
        if (!file.empty() && !is_other(status(file, ignored))) (void)OutputFile(file);
    }
}

bool RunLog::over() const noexcept {
    return (options_.frames > 0 && frames_ >= options_.frames) ||
           (played_ && frames_ >= played_->frames);
}

void RunLog::begin_frame() {
    if (played_) {
        played_->input.play(frames_, input_);
        played_->events.play(frames_, input_, window_);
    }
    if (!recorded_) return;
    window_change_ =
        window_ == window_after_tick_ ? "" : R"(, "window": )" + window_mode_json(window_);
    // A replay's input is on disk already, and a pipe cannot be written over.
    if (std::error_code ignored;
        frames_ == 0 && !played_ && !is_other(status(options_.record, ignored))) {
        journal_.emplace(options_.record, game_, *recorded_);
    }
    if (journal_) journal_->add_tick(input_, window_change_);
}

void RunLog::note_save(const std::string& slot, const std::string& text) {
    if (recorded_) recorded_->saves[slot] = text;
    if (journal_) journal_->add_save(slot, text);
}

void RunLog::record_frame() {
    if (!recorded_) return;
    recorded_->input.record(frames_, input_, false);
    const std::string members = recorded_->events.changes(input_, false) + window_change_;
    if (!members.empty())
        recorded_->recorded_events.push_back(fmt::format(R"({{"tick": {}{}}})", frames_, members));
    recorded_->checkpoints.add(hash_);
    window_after_tick_ = window_;
}

void RunLog::end_frame(ConstImageView frame, bool changed, const FrameStats& stats) {
    if (changed && (checks() || recorded_ || stats_)) hash_ = hash_pixels(frame);
    if (played_ && checks()) {
        seen_.add_and_check(hash_, played_->checkpoints, options_.replay.string());
    }
    record_frame();
    if (stats_) {
        stats_->write(fmt::format(
            R"({}{{"frame": {}, "cell_visits": {}, "pixels_written": {}, "text_layouts": {}, )"
            R"("draw_ops": {}, "hash": "{:016x}"}})",
            frames_ == 0 ? "\n" : ",\n", frames_, stats.cell_visits.total(), stats.pixels_written,
            stats.text_layouts, stats.draw_ops, hash_));
    }
    if (!options_.gif.empty()) add_to_gif(frame);
    ++frames_;
}

void RunLog::end_failed_frame() {
    if (!recorded_) return;
    record_frame();
    ++frames_;
}

void RunLog::add_to_gif(ConstImageView frame) {
    if (!gif_) {
        gif_.emplace(options_.gif, frame.size);
        gif_size_ = frame.size;
    }
    constexpr double tick_ms = 1000.0 / ticks_per_second;
    if (frame.size == gif_size_) return gif_->add(frame, tick_ms);
    Image fitted(gif_size_);
    Painter(fitted).copy(frame, {});
    gif_->add(fitted, tick_ms);
}

void RunLog::check_ending() const {
    if (!played_ || !checks() || over()) return;
    fail_diverged(options_.replay.string(), frames_,
                  fmt::format("it ended before frame {}, of {}", frames_, played_->frames));
}

void RunLog::finish(ConstImageView frame) {
    journal_.reset();
    if (recorded_) {
        recorded_->frames = frames_;
        save_replay(options_.record, game_, *recorded_);
    }
    if (!options_.screenshot.empty()) save_png(options_.screenshot, frame);
    if (gif_) gif_->finish();
    gif_.reset();
    if (stats_) {
        stats_->write("\n]}\n");
        stats_->commit();
        stats_.reset();
    }
}

}  // namespace rastile
