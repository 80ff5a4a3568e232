#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <vector>

namespace rastile {

enum class Fill : std::uint8_t { solid, outline };

/// A line, rectangle, ellipse or polygon, rasterized without anti-aliasing. No pixel is drawn
/// twice, so a translucent figure blends evenly. The cost of making one depends on its outline, not
/// its area. Throws `bad-argument` if a coordinate is more than 65536 from the origin.
class Figure {
public:
    Figure() = default;

    [[nodiscard]] static Figure pixel(Point at);
    /// Includes both end points.
    [[nodiscard]] static Figure line(Point from, Point to);
    [[nodiscard]] static Figure polyline(const std::vector<Point>& points);
    [[nodiscard]] static Figure rectangle(Rect box, Fill fill = Fill::solid);
    [[nodiscard]] static Figure ellipse(Rect box, Fill fill = Fill::solid);
    /// The diameter is 2 × `radius` + 1 pixels.
    [[nodiscard]] static Figure circle(Point center, int radius, Fill fill = Fill::solid);
    /// A solid polygon includes its outline, and is filled by the even-odd rule.
    [[nodiscard]] static Figure polygon(const std::vector<Point>& corners, Fill fill = Fill::solid);

    /// The figure's pixels as non-overlapping rectangles, from top to bottom.
    [[nodiscard]] const std::vector<Rect>& parts() const noexcept { return parts_; }
    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }

    friend bool operator==(const Figure&, const Figure&) = default;

private:
    explicit Figure(std::vector<Rect> rows);

    std::vector<Rect> parts_;
    Rect bounds_;
};

}  // namespace rastile
