#include "raster/zoom.hpp"

namespace rastile {
namespace {

void tabulate_zoom(std::vector<int>& table, int start, int length, double factor) {
    table.resize(length);
    for (int i = 0; i < length; ++i) table[i] = start + snap((i + 0.5) / factor);
}

int first_pixel_showing(const std::vector<int>& table, int plane) {
    return static_cast<int>(std::lower_bound(table.begin(), table.end(), plane) - table.begin());
}

}  // namespace

void Zoom::set(Rect viewport, double factor) {
    if (viewport == viewport_ && factor == factor_) return;
    tabulate_zoom(columns_, viewport.x, viewport.width, factor);
    tabulate_zoom(rows_, viewport.y, viewport.height, factor);
    viewport_ = viewport;
    factor_ = factor;
}

Rect Zoom::to_plane(Rect pixels) const noexcept {
    if (pixels.empty()) return {};
    return Rect::from_edges(*columns(pixels.x), row(pixels.y), *columns(pixels.right() - 1) + 1,
                            row(pixels.bottom() - 1) + 1);
}

Rect Zoom::to_target(Rect plane) const noexcept {
    return Rect::from_edges(first_pixel_showing(columns_, plane.x),
                            first_pixel_showing(rows_, plane.y),
                            first_pixel_showing(columns_, plane.right()),
                            first_pixel_showing(rows_, plane.bottom()))
        .moved(viewport_.origin());
}

}  // namespace rastile
