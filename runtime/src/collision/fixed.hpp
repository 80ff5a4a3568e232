#pragma once
#include <rastile/core/geometry.hpp>
#include <rastile/core/vectors.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace rastile::collision {

/// A length in parts of a pixel.
using Fixed = std::int64_t;
using FixedPoint = std::array<Fixed, 2>;

/// An array's own comparison calls `memcmp`, which shows in a step.
[[nodiscard]] constexpr bool differ(FixedPoint a, FixedPoint b) noexcept {
    return ((a[0] ^ b[0]) | (a[1] ^ b[1])) != 0;
}

/// 2^12 × 3^2 × 5^6, so that six decimals, 4096ths and sixtieths all add up without error.
inline constexpr Fixed one_pixel = 576'000'000;
/// No box's top-left corner lies further from the origin.
inline constexpr Fixed world_edge = max_coordinate * one_pixel;

/// Rounds to nearest, alike on both sides of zero. Beyond the world's width it saturates, and
/// not-a-number goes to the negative end, as in `snap`.
[[nodiscard]] inline Fixed to_fixed(double pixels) noexcept {
    if (!(pixels > -2.0 * max_coordinate)) return -2 * world_edge;
    if (pixels > 2.0 * max_coordinate) return 2 * world_edge;
    const auto whole = static_cast<Fixed>(pixels);
    const double rest = (pixels - static_cast<double>(whole)) * one_pixel;
    return whole * one_pixel + static_cast<Fixed>(rest + std::copysign(0.5, rest));
}

[[nodiscard]] inline FixedPoint to_fixed(Vec2 pixels) noexcept {
    return {to_fixed(pixels.x), to_fixed(pixels.y)};
}

[[nodiscard]] constexpr double to_pixels(Fixed length) noexcept {
    return static_cast<double>(length) / one_pixel;
}

[[nodiscard]] constexpr Vec2 to_pixels(FixedPoint point) noexcept {
    return {to_pixels(point[0]), to_pixels(point[1])};
}

/// The pixel that holds a position.
[[nodiscard]] constexpr int pixel_at(Fixed position) noexcept {
    // Made positive, it rounds down in one multiplication.
    constexpr Fixed bias = Fixed{4} * max_coordinate;
    const auto positive = static_cast<std::uint64_t>(position + bias * one_pixel);
    return static_cast<int>(static_cast<Fixed>(positive / one_pixel) - bias);
}

/// One of the four directions.
struct Direction {
    int axis = 0;  ///< 0 is x and 1 is y.
    int sign = 1;

    [[nodiscard]] constexpr Point heading() const {
        return axis == 0 ? Point{sign, 0} : Point{0, sign};
    }
    [[nodiscard]] constexpr Direction opposite() const { return {axis, -sign}; }
    [[nodiscard]] constexpr unsigned bit() const { return 1U << (axis * 2 + (sign > 0 ? 1 : 0)); }
    /// How far `vector` goes this way.
    [[nodiscard]] constexpr int of(Point vector) const {
        return (axis == 0 ? vector.x : vector.y) * sign;
    }
    friend constexpr bool operator==(Direction, Direction) = default;
};

inline constexpr Direction leftward{0, -1};
inline constexpr Direction rightward{0, 1};
inline constexpr Direction upward{1, -1};
inline constexpr Direction downward{1, 1};
inline constexpr std::array all_ways{leftward, rightward, upward, downward};

/// A half-open box.
struct Box {
    FixedPoint low{};
    FixedPoint high{};

    [[nodiscard]] static constexpr Box at(FixedPoint corner, Size size) {
        return {corner, {corner[0] + size.width * one_pixel, corner[1] + size.height * one_pixel}};
    }
    [[nodiscard]] static constexpr Box of(Rect pixels) {
        return at({pixels.x * one_pixel, pixels.y * one_pixel}, pixels.size());
    }

    /// The pixels that it covers, wholly or in part.
    [[nodiscard]] constexpr Rect pixels() const {
        return Rect::from_edges(pixel_at(low[0]), pixel_at(low[1]), pixel_at(high[0] - 1) + 1,
                                pixel_at(high[1] - 1) + 1);
    }
    [[nodiscard]] constexpr bool overlaps_on(int axis, const Box& other) const {
        return low[axis] < other.high[axis] && other.low[axis] < high[axis];
    }
    [[nodiscard]] constexpr bool overlaps(const Box& other) const {
        return overlaps_on(0, other) && overlaps_on(1, other);
    }
    [[nodiscard]] constexpr Box united(const Box& other) const {
        return {{std::min(low[0], other.low[0]), std::min(low[1], other.low[1])},
                {std::max(high[0], other.high[0]), std::max(high[1], other.high[1])}};
    }

    /// The side that leads on a move this way.
    [[nodiscard]] constexpr Fixed side(Direction direction) const {
        return direction.sign > 0 ? high[direction.axis] : low[direction.axis];
    }
    /// How far it can go before it meets `other`'s near side; negative once past it.
    [[nodiscard]] constexpr Fixed gap_to(const Box& other, Direction direction) const {
        return (other.side(direction.opposite()) - side(direction)) * direction.sign;
    }
    [[nodiscard]] constexpr Box moved(Direction direction, Fixed distance) const {
        Box box = *this;
        box.low[direction.axis] += distance * direction.sign;
        box.high[direction.axis] += distance * direction.sign;
        return box;
    }
    /// What lies between two distances in front of it.
    [[nodiscard]] constexpr Box ahead(Direction direction, Fixed from, Fixed to) const {
        Box box = *this;
        box.low[direction.axis] =
            direction.sign > 0 ? side(direction) + from : side(direction) - to;
        box.high[direction.axis] = box.low[direction.axis] + (to - from);
        return box;
    }
};

/// As `Rect::contains`, with one branch for four.
[[nodiscard]] constexpr bool lies_within(Rect area, Rect all) noexcept {
    return ((area.x - all.x) | (area.y - all.y) | (all.right() - area.right()) |
            (all.bottom() - area.bottom())) >= 0;
}

[[nodiscard]] inline Vec2 unit_vector(Point vector) noexcept {
    return normalized(to_vec2(vector));
}

/// When a box that moves in a straight line overlaps one that stands still, as parts of the move.
struct Passage {
    std::array<double, 2> enter_on{};  ///< For each axis alone.
    double enter = -HUGE_VAL;
    double leave = HUGE_VAL;

    /// `mover` can be a point.
    Passage(const Box& mover, FixedPoint delta, const Box& target) {
        for (const int axis : {0, 1}) {
            enter_on[axis] = -HUGE_VAL;
            if (delta[axis] == 0) {
                const Fixed high = std::max(mover.high[axis], mover.low[axis] + 1);
                if (mover.low[axis] >= target.high[axis] || high <= target.low[axis]) {
                    leave = -HUGE_VAL;
                }
                continue;
            }
            const Direction direction{axis, delta[axis] > 0 ? 1 : -1};
            const auto speed = static_cast<double>(delta[axis] * direction.sign);
            enter_on[axis] = static_cast<double>(mover.gap_to(target, direction)) / speed;
            enter = std::max(enter, enter_on[axis]);
            leave = std::min(leave, static_cast<double>(-target.gap_to(mover, direction)) / speed);
        }
    }

    [[nodiscard]] bool overlaps() const { return enter < leave && enter < 1 && leave > 0; }
    [[nodiscard]] bool touches() const { return enter <= leave && enter <= 1 && leave > 0; }
};

}  // namespace rastile::collision
