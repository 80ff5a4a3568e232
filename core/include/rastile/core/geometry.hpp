#pragma once
#include <algorithm>
#include <concepts>
#include <cstdint>

namespace rastile {

/// The largest pixel coordinate in either direction. Sums of a few cannot overflow an `int`.
inline constexpr int max_coordinate = 1 << 28;

/// Division that rounds toward minus infinity. `divisor` must be positive.
template <std::signed_integral T>
[[nodiscard]] constexpr T floor_div(T value, T divisor) noexcept {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// Division that rounds toward plus infinity. `divisor` must be positive.
template <std::signed_integral T>
[[nodiscard]] constexpr T ceil_div(T value, T divisor) noexcept {
    return value / divisor + (value % divisor > 0 ? 1 : 0);
}

/// The remainder of `floor_div`, from 0 to `divisor` - 1.
template <std::signed_integral T>
[[nodiscard]] constexpr T floor_mod(T value, T divisor) noexcept {
    const T rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

/// The position of a pixel or a cell. x grows to the right and y downward.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
    friend constexpr Point operator*(Point a, int factor) { return {a.x * factor, a.y * factor}; }
};

/// A width and a height, in pixels or cells.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] constexpr std::int64_t area() const {
        return empty() ? 0 : std::int64_t{width} * height;
    }
    friend constexpr bool operator==(Size, Size) = default;
};

/// An integer rectangle. It is half-open: it covers x to x + width - 1. `right()` and `bottom()`
/// must fit in an `int`.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] static constexpr Rect at(Point origin, Size size) {
        return {origin.x, origin.y, size.width, size.height};
    }
    [[nodiscard]] static constexpr Rect from_edges(int left, int top, int right, int bottom) {
        return {left, top, right - left, bottom - top};
    }

    [[nodiscard]] constexpr int right() const { return x + width; }
    [[nodiscard]] constexpr int bottom() const { return y + height; }
    [[nodiscard]] constexpr Point origin() const { return {x, y}; }
    [[nodiscard]] constexpr Size size() const { return {width, height}; }
    [[nodiscard]] constexpr bool empty() const { return size().empty(); }
    [[nodiscard]] constexpr std::int64_t area() const { return size().area(); }

    [[nodiscard]] constexpr bool contains(Point point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
    [[nodiscard]] constexpr bool contains(Rect other) const {
        return other.x >= x && other.y >= y && std::int64_t{other.x} + other.width <= right() &&
               std::int64_t{other.y} + other.height <= bottom();
    }
    [[nodiscard]] constexpr bool overlaps(Rect other) const { return !intersected(other).empty(); }

    [[nodiscard]] constexpr Rect moved(Point by) const { return at(origin() + by, size()); }

    /// The intersection of the two, or a zeroed rectangle. Safe for any values.
    [[nodiscard]] constexpr Rect intersected(Rect other) const {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        const auto end_x = std::min(std::int64_t{x} + width, std::int64_t{other.x} + other.width);
        const auto end_y = std::min(std::int64_t{y} + height, std::int64_t{other.y} + other.height);
        if (end_x <= left || end_y <= top) return {};
        return {left, top, static_cast<int>(end_x - left), static_cast<int>(end_y - top)};
    }

    /// The smallest rectangle around both. An empty one is ignored.
    [[nodiscard]] constexpr Rect united(Rect other) const {
        if (other.empty()) return *this;
        if (empty()) return other;
        return from_edges(std::min(x, other.x), std::min(y, other.y),
                          std::max(right(), other.right()), std::max(bottom(), other.bottom()));
    }

    friend constexpr bool operator==(Rect, Rect) = default;
};

/// Grows `area` by `margin` on each side. A negative margin shrinks it, and can leave it empty.
[[nodiscard]] constexpr Rect inflated(Rect area, Point margin) noexcept {
    return {area.x - margin.x, area.y - margin.y, area.width + 2 * margin.x,
            area.height + 2 * margin.y};
}

[[nodiscard]] constexpr Rect inflated(Rect area, int margin) noexcept {
    return inflated(area, Point{margin, margin});
}

/// A 2D vector of doubles: a position, a velocity or a scale.
struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

[[nodiscard]] constexpr Vec2 to_vec2(Point point) noexcept {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

/// Rounds a position down to a pixel, clamped to ±`max_coordinate`. NaN becomes `-max_coordinate`,
/// far from any view.
[[nodiscard]] constexpr int snap(double position) noexcept {
    if (!(position > -max_coordinate)) return -max_coordinate;
    if (position > max_coordinate) return max_coordinate;
    const int truncated = static_cast<int>(position);
    return truncated - (truncated > position ? 1 : 0);
}

[[nodiscard]] constexpr Point snap(Vec2 position) noexcept {
    return {snap(position.x), snap(position.y)};
}

/// As `snap`, but to the nearest pixel, with halves going up. Tiled rounds this way.
[[nodiscard]] constexpr Point nearest_pixel(Vec2 position) noexcept {
    return snap(position + Vec2{0.5, 0.5});
}

/// The unit vector (cosine, sine) at an angle clockwise from +x. Unlike `std::cos` and `std::sin`,
/// it is identical on every machine, and exact at right angles. A non-finite angle counts as 0.
[[nodiscard]] Vec2 direction(double degrees) noexcept;

/// `vector` rotated clockwise about the origin. Like `direction`, it is the same on every machine.
[[nodiscard]] Vec2 rotated(Vec2 vector, double degrees) noexcept;

}  // namespace rastile
