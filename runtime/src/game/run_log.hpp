#pragma once
#include <rastile/raster/gif_writer.hpp>
#include <rastile/runtime/game/game_options.hpp>

#include <optional>

#include "core/file.hpp"
#include "game/journal.hpp"

namespace rastile {

/// The files of one run: the replay that it follows, and those that it leaves.
class RunLog {
public:
    /// It records `input` and `window`, or sets them from the replay. They must outlive it.
    RunLog(std::string game, RunOptions options, Input& input, WindowMode& window);

    [[nodiscard]] const std::optional<Replay>& replay() const noexcept { return played_; }
    [[nodiscard]] std::uint32_t seed() const noexcept {
        return played_ ? played_->seed : options_.seed;
    }
    [[nodiscard]] std::int64_t frames() const noexcept { return frames_; }
    /// True once the replay or the limit on frames is used up.
    [[nodiscard]] bool over() const noexcept;

    /// Replaces the tick's input with the replay's, if there is one.
    void begin_frame();
    void end_frame(ConstImageView frame, bool changed, const FrameStats& stats);
    /// A stage or its drawing threw. The tick is recorded, so that the replay meets the same fault.
    void end_failed_frame();
    /// The game has read a save from the disk.
    void note_save(const std::string& slot, const std::string& text);
    /// The game itself has ended, which it must not do before its replay does.
    void check_ending() const;

    void finish(ConstImageView frame);

private:
    void check_outputs() const;
    void record_frame();
    /// A frame of another size than the first is cropped or padded to it.
    void add_to_gif(ConstImageView frame);
    [[nodiscard]] bool checks() const noexcept {
        return played_ && !played_->checkpoints.empty() && !options_.ignore_checkpoints &&
               !recorded_;
    }

    std::string game_;
    RunOptions options_;
    Input& input_;
    WindowMode& window_;
    WindowMode window_after_tick_;
    std::string window_change_;  ///< As a member of this tick's event, if it changed between ticks.
    std::int64_t frames_ = 0;
    std::uint64_t hash_ = 0;
    std::optional<Replay> played_;
    std::optional<Replay> recorded_;
    std::optional<Journal> journal_;
    Checkpoints seen_;
    std::optional<OutputFile> stats_;
    std::optional<GifWriter> gif_;
    Size gif_size_;
};

}  // namespace rastile
