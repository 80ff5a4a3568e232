#pragma once
#include <rastile/core/geometry.hpp>

#include <vector>

namespace rastile {

/// Magnifies a plane onto a viewport, about the viewport's top-left. Each pixel shows the plane's
/// pixel under its centre. That commutes with blending, so pictures drawn one by one through a zoom
/// are exactly the zoomed composite, and have no seams.
class Zoom {
public:
    /// Reuses its memory.
    void set(Rect viewport, double factor);

    /// The plane's x for each target column from `x` on, which must be in the viewport.
    [[nodiscard]] const int* columns(int x) const { return &columns_[x - viewport_.x]; }
    [[nodiscard]] const int* rows(int y) const { return &rows_[y - viewport_.y]; }
    [[nodiscard]] double factor() const { return factor_; }
    [[nodiscard]] int row(int y) const { return rows_[y - viewport_.y]; }

    /// The part of the plane that some pixels of the viewport show.
    [[nodiscard]] Rect to_plane(Rect pixels) const noexcept;
    /// The pixels of the viewport that show some part of the plane.
    [[nodiscard]] Rect to_target(Rect plane) const noexcept;

private:
    Rect viewport_;
    double factor_ = 0;
    std::vector<int> columns_;
    std::vector<int> rows_;
};

}  // namespace rastile
