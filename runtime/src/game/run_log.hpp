#pragma once
#include <rastile/raster/gif_writer.hpp>
#include <rastile/runtime/game/game_options.hpp>

#include <optional>

#include "core/file.hpp"
#include "game/replay.hpp"

namespace rastile {

/// The files of one run: the replay that it follows, and those that it leaves.
class RunLog {
public:
    RunLog(std::string game, RunOptions options, const Input& input);

    [[nodiscard]] const std::optional<Replay>& replay() const noexcept { return played_; }
    [[nodiscard]] std::uint32_t seed() const noexcept {
        return played_ ? played_->seed : options_.seed;
    }
    [[nodiscard]] std::int64_t frames() const noexcept { return frames_; }
    /// True once the replay or the limit on frames is used up.
    [[nodiscard]] bool over() const noexcept;

    /// Replaces the tick's input with the replay's, if there is one.
    void begin_frame(Input& input);
    void end_frame(const Input& input, ConstImageView frame, bool changed, const FrameStats& stats);
    /// A stage threw. The tick is recorded all the same, so that the replay meets the same fault.
    void end_failed_frame(const Input& input);
    /// The game itself has ended, which it must not do before its replay does.
    void check_ending() const;

    void finish(ConstImageView frame, const std::map<std::string, std::string>& saves_read);

private:
    /// A frame of another size than the first is cropped or padded to it.
    void add_to_gif(ConstImageView frame);
    [[nodiscard]] bool checks() const noexcept {
        return played_ && !played_->checkpoints.empty() && !options_.ignore_checkpoints &&
               !recorded_;
    }

    std::string game_;
    RunOptions options_;
    std::int64_t frames_ = 0;
    std::uint64_t hash_ = 0;
    std::optional<Replay> played_;
    std::optional<Replay> recorded_;
    Checkpoints seen_;
    std::optional<OutputFile> stats_;
    std::optional<GifWriter> gif_;
    Size gif_size_;
};

}  // namespace rastile
