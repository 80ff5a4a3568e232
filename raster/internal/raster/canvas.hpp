#pragma once
#include <span>

#include "raster/kernels.hpp"
#include "raster/picture.hpp"
#include "raster/zoom.hpp"

namespace rastile {

/// Shearing is the faster way while the shifts of a range of rows differ by no more than this.
inline constexpr int widest_shear = 64;

/// Draws into one clipped part of a target, and counts the work. It is cheap to copy.
///
/// Positions are on a *plane*, which is the target itself unless the canvas has a zoom.
class Canvas {
public:
    /// `origin` is the position of the target's top-left pixel, if it is part of something larger.
    Canvas(ImageView target, const Kernels& kernels, DrawCounts& counts, Point origin = {})
        : target_(target),
          origin_(origin),
          clip_(Rect::at(origin, target.size)),
          kernels_(&kernels),
          counts_(&counts) {}

    /// The same canvas, narrowed to some pixels of the target.
    [[nodiscard]] Canvas clipped(Rect pixels) const {
        Canvas narrower = *this;
        narrower.clip_ = clip_.intersected(pixels);
        return narrower;
    }
    /// The same canvas through a zoom, whose viewport must contain the clip. Null removes the zoom.
    [[nodiscard]] Canvas zoomed(const Zoom* zoom) const {
        Canvas other = *this;
        other.zoom_ = zoom;
        return other;
    }

    /// The same canvas, which must have no zoom, with each row shifted right by its entry of
    /// `shifts`. Null removes the shear.
    [[nodiscard]] Canvas sheared(const int* shifts) const {
        Canvas other = *this;
        other.shifts_ = shifts;
        return other;
    }

    /// The same canvas on another target, whose top-left is at `origin`.
    [[nodiscard]] Canvas onto(ImageView target, Point origin) const {
        return Canvas(target, *kernels_, *counts_, origin).zoomed(zoom_);
    }

    // For work that is not a draw op.
    [[nodiscard]] const Kernels& kernels() const { return *kernels_; }
    [[nodiscard]] DrawCounts& counts() const { return *counts_; }
    /// The pixels within the clip.
    [[nodiscard]] ImageView pixels() const { return view_of(clip_); }
    /// Counts one op.
    void count(Rect pixels) const;

    /// Null if it has none.
    [[nodiscard]] const Zoom* zoom() const { return zoom_; }
    [[nodiscard]] Rect clip() const { return clip_; }
    /// The part of the plane that the clip shows.
    [[nodiscard]] Rect area() const;
    /// The pixels within the clip that show a part of the plane, if there is no shear.
    [[nodiscard]] Rect pixels_of(Rect area) const {
        return clip_.intersected(zoom_ != nullptr ? zoom_->to_target(area) : area);
    }

    /// Replaces every pixel of the clip.
    void clear(Pixel pixel) const;
    void fill(Rect area, Color color, BlendMode blend) const;
    void draw(const Picture& picture, Point anchor, const Paint& paint) const;
    /// Stops at a null block, and returns how many blits came before it.
    std::size_t draw(std::span<const Blit> blits) const;
    /// There must be no null block.
    void draw(std::span<const Blit> blits, const Paint& paint) const;
    /// Like `draw`, but faster if the blits overlap heavily. There must be no null block, no zoom
    /// and no shear.
    void draw_crowd(std::span<const Blit> blits) const;
    /// Replaces the clip with a run of cells that covers it. There must be no zoom. The run's
    /// `start` and `shifts` are worked out here.
    void draw_cells(CellRun run, Point corner) const;

private:
    /// `pixels` must be within the clip.
    [[nodiscard]] ImageView view_of(Rect pixels) const {
        return {&target_.at(pixels.x - origin_.x, pixels.y - origin_.y), pixels.size(),
                target_.stride};
    }
    /// The next rows below `pixels`, of the same height, if they are contiguous in memory.
    [[nodiscard]] std::span<const Pixel> rows_below(Rect pixels) const;
    /// Calls `draw(row, shift)` with each row of the clip that `area` spans, as an unsheared
    /// canvas.
    template <class Draw>
    void for_each_sheared_row(Rect area, const Draw& draw) const;
    void draw_zoomed(const Block& block, Point corner, Rect pixels, const Paint& paint) const;
    void draw_warped(const Picture& picture, Point corner, Rect pixels, const Paint& paint) const;

    ImageView target_;
    Point origin_;
    Rect clip_;
    const Zoom* zoom_ = nullptr;
    const int* shifts_ = nullptr;
    const Kernels* kernels_;
    DrawCounts* counts_;
};

}  // namespace rastile
