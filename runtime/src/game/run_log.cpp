#include "game/run_log.hpp"

#include <rastile/raster/image_file.hpp>
#include <rastile/runtime/game/timers.hpp>

#include <fmt/core.h>

#include <rastile/raster/painter.hpp>
#include <utility>

namespace rastile {

RunLog::RunLog(std::string game, RunOptions options, const Input& input)
    : game_(std::move(game)), options_(std::move(options)) {
    if (!options_.replay.empty()) played_ = load_replay(options_.replay, game_, input);
    if (!options_.record.empty()) recorded_ = Replay{InputTrack(input), seed()};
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
    if (!options_.stats.empty()) stats_.emplace(options_.stats).write("{\"frames\": [");
}

bool RunLog::over() const noexcept {
    return (options_.frames > 0 && frames_ >= options_.frames) ||
           (played_ && frames_ >= played_->frames);
}

void RunLog::begin_frame(Input& input) {
    if (played_) played_->input.play(frames_, input);
}

void RunLog::end_frame(const Input& input, ConstImageView frame, bool changed,
                       const FrameStats& stats) {
    if (changed && (checks() || recorded_ || stats_)) hash_ = hash_pixels(frame);
    if (played_ && checks()) {
        seen_.add_and_check(hash_, played_->checkpoints, options_.replay.string());
    }
    if (recorded_) {
        recorded_->input.record(frames_, input);
        recorded_->checkpoints.add(hash_);
    }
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

void RunLog::end_failed_frame(const Input& input) {
    if (!recorded_) return;
    recorded_->input.record(frames_++, input);
    recorded_->checkpoints.add(hash_);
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

void RunLog::finish(ConstImageView frame, const std::map<std::string, std::string>& saves_read) {
    if (recorded_) {
        recorded_->frames = frames_;
        recorded_->saves = played_ ? played_->saves : saves_read;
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
