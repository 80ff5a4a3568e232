#pragma once
#include <span>
#include <vector>

#include "render/effects/axis_walk.hpp"
#include "render/effects/effect_state.hpp"
#include "render/stamps.hpp"
#include "render/views.hpp"

namespace rastile {

/// Draws a layer by finding the texel under each pixel, so that its cost follows the pixels and
/// nothing else. Each row of the frame is one straight walk through the map, in fixed point from
/// the frame's left edge: a pixel's texel does not depend on where painting begins.
class LayerSampler {
public:
    LayerSampler(const Tilemap& tilemap, const Effects& effects)
        : tilemap_(tilemap), effects_(effects) {}

    /// Copies the stamps that are new or changed; `stamps` is by palette. Throws `bad-effect`
    /// unless each fits in its cell.
    void update(std::span<const Stamps> stamps, const Kernels& kernels);

    void paint(const Canvas& canvas, Point anchor, const View& view, const LineStyle& style) const;

    /// True only if, unshifted and in palette 0, it is opaque all over the strip.
    [[nodiscard]] bool hides(const View& view, Point anchor, Rect strip) const;
    /// False only if a row of the view, unshifted, shows none of `cells`.
    [[nodiscard]] bool row_may_show(const View& view, Point anchor, int row, Rect cells) const;
    /// The cell under a pixel of the frame.
    [[nodiscard]] Point cell_under(const View& view, Point anchor, Point pixel) const;

private:
    struct Atlas {
        std::vector<Pixel> texels;
        std::vector<Coverage> coverages;  ///< By key.
        bool translucent = false;
    };

    void flatten(const Stamps& stamps, TileKey key, Atlas& atlas, const Kernels& kernels) const;
    [[nodiscard]] LineWalk walk_of(const View& view, Point anchor, Point shift, int row) const;
    [[nodiscard]] std::pair<AxisWalk, AxisWalk> axes_of(const LineWalk& walk, int column) const;
    void lay_span(const Canvas& canvas, Pixel* to, int count, AxisWalk& across, AxisWalk& down,
                  const Atlas& atlas) const;

    const Tilemap& tilemap_;
    const Effects& effects_;
    Matrix inverse_;
    bool solid_ = false;          ///< Every cell is opaque.
    std::vector<Atlas> atlases_;  ///< By palette.
};

}  // namespace rastile
