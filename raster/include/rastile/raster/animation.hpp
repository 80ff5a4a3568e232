#pragma once
#include <rastile/raster/sprite.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace rastile {

struct AnimationFrame {
    Sprite sprite;
    int duration_ms = 100;  ///< 0 stops the animation on this frame.
};

/// A looping sequence of frames.
using Animation = std::vector<AnimationFrame>;

/// The index of the frame shown at `time_ms`. As in Tiled, the animation advances once the time
/// exceeds a frame's duration, and stops on a frame of duration 0. `frames` must not be empty. The
/// cost is linear in the number of frames.
template <class Frames>
[[nodiscard]] std::size_t frame_at(const Frames& frames, std::int64_t time_ms) noexcept {
    std::int64_t period = 0;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        period += frames[index].duration_ms;
        if (frames[index].duration_ms <= 0 || time_ms <= period) return index;
    }
    std::int64_t left = (time_ms - 1) % period + 1;
    std::size_t index = 0;
    while (left > frames[index].duration_ms) left -= frames[index++].duration_ms;
    return index;
}

}  // namespace rastile
