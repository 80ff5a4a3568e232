#include "render/effects/layer_sampler.hpp"

#include <fmt/core.h>

#include <array>

#include "render/cell_reading.hpp"

namespace rastile {

void LayerSampler::flatten(const Stamps& stamps, TileKey key, Atlas& atlas,
                           const Kernels& kernels) const {
    const Size cell = tilemap_.projection().cell;
    const ImageView picture{&atlas.texels[key * cell.area()], cell, cell.width};
    DrawCounts uncounted;
    const Canvas canvas(picture, kernels, uncounted);
    canvas.clear(0);
    stamps.draw(canvas, key, {}, {});
    atlas.coverages[key] = classify(picture).coverage;
    atlas.translucent |= atlas.coverages[key] == Coverage::translucent;
}

void LayerSampler::update(std::span<const Stamps> stamps, const Kernels& kernels) {
    const Size cell = tilemap_.projection().cell;
    const auto distinct = store_of(tilemap_).distinct();
    const std::int64_t texels = cell.area() * std::ssize(distinct);
    if (!stamps.front().fit_their_cells()) {
        fail_on_effect(
            "a layer with a matrix, line_walks or edges is not orthogonal, or has a tile that "
            "reaches outside its cell",
            "use an orthogonal map, and make actors of larger tiles");
    }
    if (std::max(cell.width, cell.height) > CellAtlas::longest_side ||
        texels * std::ssize(stamps) > 1 << 28) {
        fail_on_effect(
            fmt::format("the tiles of {} x {} pixels are too large, or too many, to be sampled",
                        cell.width, cell.height),
            "keep a cell within 1024 pixels each way, and all the tiles within 2^28");
    }
    inverse_ = inverse_of(effects_.matrix.value_or(Matrix{})).value_or(Matrix{});
    atlases_.resize(stamps.size());
    for (std::size_t palette = 0; palette < stamps.size(); ++palette) {
        Atlas& atlas = atlases_[palette];
        auto key = static_cast<TileKey>(atlas.texels.size() / cell.area());
        atlas.texels.resize(texels);
        atlas.coverages.resize(distinct.size());
        for (; key * cell.area() < texels; ++key) flatten(stamps[palette], key, atlas, kernels);
        for (const TileKey changed : stamps[palette].changed_keys())
            flatten(stamps[palette], changed, atlas, kernels);
    }
    std::int64_t opaque_cells = 0;
    for (std::size_t key = 1; key < distinct.size(); ++key) {
        if (atlases_.front().coverages[key] == Coverage::opaque) opaque_cells += distinct[key].uses;
    }
    solid_ = opaque_cells == tilemap_.bounds().area();
}

LineWalk LayerSampler::walk_of(const View& view, Point anchor, Point shift, int row) const {
    if (!effects_.line_walks.empty()) {
        LineWalk walk = effects_.line_walks[row];
        walk.start -= to_vec2(shift);
        return walk;
    }
    const Vec2 corner = to_vec2(view.viewport.origin());
    const Vec2 first =
        corner + (Vec2{0.5, row + 0.5} - corner) * (1 / view.factor) - to_vec2(anchor + shift);
    return {inverse_.x_axis * first.x + inverse_.y_axis * first.y + inverse_.offset,
            inverse_.x_axis * (1 / view.factor)};
}

std::pair<AxisWalk, AxisWalk> LayerSampler::axes_of(const LineWalk& walk, int column) const {
    const Rect cells = tilemap_.bounds();
    const Size cell = tilemap_.projection().cell;
    return {
        {walk.start.x, walk.step.x, column, {cells.x, cells.right()}, cell.width, effects_.edges},
        {walk.start.y,
         walk.step.y,
         column,
         {cells.y, cells.bottom()},
         cell.height,
         effects_.edges}};
}

void LayerSampler::lay_span(const Canvas& canvas, Pixel* to, int count, AxisWalk& across,
                            AxisWalk& down, const Atlas& atlas) const {
    const CellAtlas tiles{atlas.texels.data(), tilemap_.projection().cell, atlas.translucent};
    for (int left = count; left > 0;) {
        const AxisWalk::Leg& x = across.leg(left);
        const AxisWalk::Leg& y = down.leg(left);
        const int pixels = std::min(x.pixels, y.pixels);
        if (x.shown && y.shown) {
            ChunkWalk walk{nullptr, x.offset, y.offset, x.step, y.step};
            walk.keys =
                visit_chunk(tilemap_, {x.chunk, y.chunk}, walk, pixels, canvas.counts().cells);
            if (walk.keys != nullptr) {
                canvas.kernels().chunk(to, pixels, tiles, walk);
                canvas.counts().pixels += pixels;
            }
        }
        across.advance(pixels);
        down.advance(pixels);
        to += pixels;
        left -= pixels;
    }
}

void LayerSampler::paint(const Canvas& canvas, Point anchor, const View& view,
                         const LineStyle& style) const {
    const Rect area = canvas.clip();

    const Atlas& atlas = atlases_[style.palette];
    ++canvas.counts().ops;
    for (int y = 0; y < area.height; ++y) {
        const LineWalk walk = walk_of(view, anchor, style.shift, area.y + y);
        if (!walk.shown) continue;
        auto [across, down] = axes_of(walk, area.x);
        Pixel* const row = canvas.pixels().row(y);
        if (style.paint.plain()) {
            lay_span(canvas, row, area.width, across, down, atlas);
            continue;
        }
        constexpr int longest = 512;
        for (int x = 0; x < area.width; x += longest) {
            const int count = std::min(longest, area.width - x);
            std::array<Pixel, longest> aside{};
            lay_span(canvas, aside.data(), count, across, down, atlas);
            canvas.kernels().paint({row + x, {count, 1}, count}, aside.data(), 0, style.paint);
            canvas.counts().pixels += count;
        }
    }
}

bool LayerSampler::hides(const View& view, Point anchor, Rect strip) const {
    if (!solid_) return false;
    for (int row = strip.y; row < strip.bottom(); ++row) {
        const LineWalk walk = walk_of(view, anchor, {}, row);
        if (!walk.shown) return false;
        const auto [across, down] = axes_of(walk, strip.x);
        if (!across.stays_shown(strip.width) || !down.stays_shown(strip.width)) return false;
    }
    return true;
}

bool LayerSampler::row_may_show(const View& view, Point anchor, int row, Rect cells) const {
    const LineWalk walk = walk_of(view, anchor, {}, row);
    if (!walk.shown) return false;
    const auto [across, down] = axes_of(walk, view.pixels.x);
    return across.may_cross(view.pixels.width, {cells.x, cells.right()}) &&
           down.may_cross(view.pixels.width, {cells.y, cells.bottom()});
}

Point LayerSampler::cell_under(const View& view, Point anchor, Point pixel) const {
    Point shift = effects_.line_scroll.empty() ? Point{} : effects_.line_scroll[pixel.y];
    if (!effects_.column_scroll.empty())
        shift.y += effects_.column_scroll[pixel.x / effects_.column_width];
    const LineWalk walk = walk_of(view, anchor, shift, pixel.y);
    if (!walk.shown) return {};
    auto [across, down] = axes_of(walk, pixel.x);
    const Size cell = tilemap_.projection().cell;
    const auto cell_of = [](const AxisWalk::Leg& leg, int side) {
        return leg.chunk + (leg.offset >> 16) / side;
    };
    return {cell_of(across.leg(1), cell.width), cell_of(down.leg(1), cell.height)};
}

}  // namespace rastile
