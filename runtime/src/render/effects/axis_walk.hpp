#pragma once
#include <rastile/runtime/effects.hpp>

#include "raster/kernels.hpp"
#include "tilemap/cell_lines.hpp"

namespace rastile {

/// One axis of a straight walk through a map, in 1/65536 of a pixel. It is cut into *legs*, each
/// within one chunk of cells, or all beyond an edge.
class AxisWalk {
public:
    struct Leg {
        int pixels = 0;
        bool shown = false;
        int chunk = 0;   ///< Its first cell.
        int offset = 0;  ///< Within the chunk.
        int step = 0;
    };

    /// The walk is at `start` in column 0, and begins in `column`. `cells` must not be empty.
    AxisWalk(double start, double step, int column, Interval cells, int cell_side, Edges edges)
        : step_(fixed(step)),
          position_(fixed(start) + step_ * column),
          cell_(std::int64_t{cell_side} << 16),
          low_(cells.begin * cell_),
          high_(cells.end * cell_),
          edges_(edges) {}

    /// What is left of the current leg. `wanted` is at least 1.
    [[nodiscard]] const Leg& leg(int wanted) {
        if (leg_.pixels == 0) begin_leg(wanted);
        return leg_;
    }

    /// By no more than the leg's pixels.
    void advance(int pixels) {
        position_ += step_ * pixels;
        leg_.pixels -= pixels;
        if (leg_.pixels != 0) leg_.offset += leg_.step * pixels;
    }

    /// Whether none of the next `pixels` falls beyond a clear edge.
    [[nodiscard]] bool stays_shown(int pixels) const {
        const std::int64_t last = position_ + step_ * (pixels - 1);
        return edges_ != Edges::clear ||
               (std::min(position_, last) >= low_ && std::max(position_, last) < high_);
    }

    /// False only if none of the next `pixels` shows one of `cells`.
    [[nodiscard]] bool may_cross(int pixels, Interval cells) const {
        const std::int64_t last = position_ + step_ * (pixels - 1);
        std::int64_t least = std::min(position_, last);
        std::int64_t greatest = std::max(position_, last);
        const std::int64_t begin = cells.begin * cell_;
        const std::int64_t end = cells.end * cell_;
        if (edges_ == Edges::wrap) {
            const std::int64_t ahead = floor_mod(begin - least, high_ - low_);
            return ahead <= greatest - least || ahead + (end - begin) > high_ - low_;
        }
        if (edges_ == Edges::clamp) {
            least = std::clamp(least, low_, high_ - 1);
            greatest = std::clamp(greatest, low_, high_ - 1);
        }
        return least < end && greatest >= begin;
    }

private:
    static std::int64_t fixed(double pixels) {
        const double scaled = std::clamp(pixels * 65536 + 0.5, -0x1p61, 0x1p61);
        const auto truncated = static_cast<std::int64_t>(scaled);
        return truncated - (static_cast<double>(truncated) > scaled ? 1 : 0);
    }

    /// How many pixels, up to `wanted`, stay from `begin` up to `end`, where the walk now is.
    [[nodiscard]] int pixels_within(std::int64_t begin, std::int64_t end, int wanted) const {
        const std::int64_t last = position_ + step_ * (wanted - 1);
        if (last >= begin && last < end) return wanted;
        return static_cast<int>((step_ > 0 ? end - 1 - position_ : begin - position_) / step_) + 1;
    }

    void begin_leg(int wanted) {
        if (edges_ == Edges::wrap && (position_ < low_ || position_ >= high_)) {
            position_ = low_ + floor_mod(position_ - low_, high_ - low_);
        }
        const std::int64_t sampled = std::clamp(position_, low_, high_ - 1);
        const std::int64_t chunk_side = cell_ * ChunkWalk::side;
        const std::int64_t chunk = floor_div(sampled, chunk_side);
        const std::int64_t corner = chunk * chunk_side;
        const bool inside = sampled == position_;
        const int pixels = inside             ? pixels_within(std::max(low_, corner),
                                                              std::min(high_, corner + chunk_side), wanted)
                           : position_ < low_ ? pixels_within(INT64_MIN, low_, wanted)
                                              : pixels_within(high_, INT64_MAX, wanted);
        leg_ = {pixels, inside || edges_ == Edges::clamp, static_cast<int>(chunk) * ChunkWalk::side,
                static_cast<int>(sampled - corner),
                inside && pixels > 1 ? static_cast<int>(step_) : 0};
    }

    std::int64_t step_;
    std::int64_t position_;
    std::int64_t cell_;
    std::int64_t low_;
    std::int64_t high_;
    Edges edges_;
    Leg leg_;
};

}  // namespace rastile
