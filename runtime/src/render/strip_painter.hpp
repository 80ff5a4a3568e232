#pragma once
#include <array>
#include <span>

#include "render/cell_grid.hpp"
#include "render/draw_list.hpp"

namespace rastile {

/// Paints strips of one band of one view, and leaves out all that opaque cells hide.
///
/// Source-over of an opaque pixel gives that pixel, whatever was beneath. So where a layer is
/// opaque, painting can begin with it: the background and every item behind it change nothing.
class StripPainter {
public:
    /// `bin` is as `BandBins` gives it.
    StripPainter(const DrawList& list, const View& view, std::span<const Blit> bin,
                 Color background);

    /// Replaces every pixel of the canvas, which must be within the band.
    void paint(const Canvas& strip) const { paint_behind(strip, cover_count_); }

private:
    /// A layer that may hide what is behind it.
    struct Cover {
        CellGrid grid;
        std::size_t place = 0;  ///< In the bin.
    };

    /// Paints a strip in which no cover from `covers` on has a run worth using.
    void paint_behind(const Canvas& strip, std::size_t covers) const;
    void paint_on_cover(const Canvas& strip, std::size_t cover) const;
    void paint_items(const Canvas& strip, std::size_t first) const;
    /// Draws up to the first null block, and returns how many blits that is.
    [[nodiscard]] std::size_t paint_blits(const Canvas& world, std::span<const Blit> rest) const;

    const DrawList& list_;
    const View& view_;
    std::span<const Blit> bin_;
    Color background_;
    std::array<Cover, 12> covers_;  ///< The rearmost; any others are simply drawn.
    std::size_t cover_count_ = 0;
    const LayerDrawable* rearmost_layer_ = nullptr;
    std::size_t rearmost_place_ = 0;
};

}  // namespace rastile
