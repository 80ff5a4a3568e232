#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <vector>

namespace rastile {

enum class Fill : std::uint8_t { solid, outline };

/// A set of whole pixels, with hard edges. No pixel is in it twice, so a translucent figure is
/// even. Coordinates must be within 65536 of the origin, or `bad-argument` is thrown. Making one
/// costs the length of its outline, not its area.
class Figure {
public:
    Figure() = default;

    [[nodiscard]] static Figure pixel(Point at);
    /// Both ends are drawn.
    [[nodiscard]] static Figure line(Point from, Point to);
    [[nodiscard]] static Figure polyline(const std::vector<Point>& points);
    [[nodiscard]] static Figure rectangle(Rect box, Fill fill = Fill::solid);
    [[nodiscard]] static Figure ellipse(Rect box, Fill fill = Fill::solid);
    /// 2 × `radius` + 1 pixels across.
    [[nodiscard]] static Figure circle(Point center, int radius, Fill fill = Fill::solid);
    /// A solid one is its outline and, by the even-odd rule, what that encloses.
    [[nodiscard]] static Figure polygon(const std::vector<Point>& corners, Fill fill = Fill::solid);

    /// Rectangles that do not overlap, from top to bottom.
    [[nodiscard]] const std::vector<Rect>& parts() const noexcept { return parts_; }
    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }

    friend bool operator==(const Figure&, const Figure&) = default;

private:
    explicit Figure(std::vector<Rect> rows);

    std::vector<Rect> parts_;
    Rect bounds_;
};

}  // namespace rastile
