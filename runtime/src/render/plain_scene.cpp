#include "render/plain_scene.hpp"

#include "render/cell_reading.hpp"
#include "render/layer_drawable.hpp"

namespace rastile {
namespace {

/// Calls `visit(cell, key, corner)`, in the order of drawing, for each tile that may touch `area`.
/// `top` limits them to one `SortedRow`.
template <class Visit>
void for_each_tile(const Tilemap& tilemap, Rect reach, Rect area, std::optional<int> top,
                   std::int64_t& visits, const Visit& visit) {
    const Projection& projection = tilemap.projection();
    const Rect corners = only_row(corners_touching(area, reach), top);
    std::vector<TileKey> keys;
    for_each_in(visible_lines(tilemap, corners), lines_run_backward(projection), [&](int number) {
        const CellLine line = cell_line(projection, number);
        const Interval slots = visible_slots(tilemap, line, corners);
        keys.resize(slots.size());
        visit_cells(tilemap, line, slots, keys.data(), visits);
        for_each_in(slots, slots_run_backward(projection), [&](int slot) {
            const TileKey key = keys[slot - slots.begin];
            if (key != 0)
                visit(line.cell(slot), key, projection.cell_box(line.cell(slot)).origin());
        });
    });
}

void paint_through_effects(const LayerStyle& layer, const View& view, const Canvas& frame,
                           const EffectState::Content& content) {
    const Canvas canvas = view.canvas_for(Space::world, frame);
    if (layer.effect_state() == nullptr) return content(canvas, {.paint = layer.paint()});
    layer.effect_state()->paint(canvas, view.pixels, layer.paint(), false, content);
}

}  // namespace

PlainScene::PlainScene(SceneState& scene, const FrameContext& context, FrameStats& stats)
    : stats_(stats) {
    for (std::uint32_t slot = 0; slot < scene.slot_count(); ++slot) {
        const Entry& entry = scene.entry(slot);
        for (const EntryPart part : entry_parts) {
            if (!has_part(entry, part)) continue;
            Item item{.slot = slot, .drawable = make_drawable(entry, part)};
            item.drawable->refresh(entry, context, stats);
            item.drawable->prepare(nullptr);
            item.key = DrawKey::of(item.drawable->footprint(), entry.serial, part);
            if (const auto* placed = std::get_if<PlacedTilemap>(&entry.thing)) {
                item.tilemap = placed->tilemap.get();
                item.style = &static_cast<LayerDrawable&>(*item.drawable).style();
                item.style->advance(context);
            }
            items_.push_back(std::move(item));
        }
    }
}

void PlainScene::for_each_item(
    const View& view, Rect pixels,
    const std::function<void(const Item&, std::optional<int>)>& visit) const {
    std::vector<SortedRow> parts;
    for (std::uint32_t index = 0; index < items_.size(); ++index) {
        const Item& item = items_[index];
        const Footprint& footprint = item.drawable->footprint();
        if (footprint.sorts_rows) {
            static_cast<LayerDrawable&>(*item.drawable)
                .list_rows(view, pixels, index, item.key, parts);
        } else if (!footprint.bounds.empty() && view.shows(footprint.anchoring)) {
            parts.push_back({item.key, index});
        }
    }
    std::ranges::stable_sort(parts, {}, &SortedRow::key);
    for (const SortedRow& part : parts) {
        const Item& item = items_[part.layer];
        visit(item, item.drawable->footprint().sorts_rows ? std::optional(part.top) : std::nullopt);
    }
}

void PlainScene::paint_item(const Item& item, std::optional<int> top, const View& view,
                            const Canvas& canvas) const {
    const Footprint& footprint = item.drawable->footprint();
    const Point anchor = footprint.position + view.shift(footprint.anchoring);
    if (item.style == nullptr || item.style->sampler() != nullptr) {
        return item.drawable->paint(view.canvas_for(footprint.anchoring.space, canvas), anchor,
                                    view);
    }
    paint_through_effects(
        *item.style, view, canvas, [&](const Canvas& target, const LineStyle& style) {
            const Stamps& stamps = item.style->stamps(style.palette);
            const Point origin = anchor + style.shift;
            for_each_tile(*item.tilemap, stamps.reach(), target.area().moved(-origin), top,
                          stats_.cell_visits.first_frame, [&](Point, TileKey key, Point corner) {
                              stamps.draw(target, key, origin + corner, style.paint);
                          });
        });
}

void PlainScene::paint(const View& view, const Canvas& canvas, Color background) const {
    view.clear(canvas, background);
    for_each_item(view, canvas.clip(), [&](const Item& item, std::optional<int> top) {
        paint_item(item, top, view, canvas);
    });
}

void PlainScene::for_each_piece(const View& view, Rect pixels, const Visit& visit) const {
    for_each_item(view, pixels, [&](const Item& item, std::optional<int> top) {
        const Footprint& footprint = item.drawable->footprint();
        const LayerSampler* const sampler = item.style != nullptr ? item.style->sampler() : nullptr;
        if (item.style != nullptr && sampler == nullptr)
            return for_each_cell(item, top, view, pixels, visit);
        Piece piece{.slot = item.slot,
                    .pixels = view.pixels_of(footprint.bounds.moved(footprint.position),
                                             footprint.anchoring, footprint.effect_margin()),
                    .paint = [&](const Canvas& canvas) { paint_item(item, top, view, canvas); }};
        if (sampler != nullptr) {
            piece.cell =
                sampler->cell_under(view, footprint.position + view.shift(footprint.anchoring),
                                    {pixels.x + pixels.width / 2, pixels.y + pixels.height / 2});
            piece.tile = item.tilemap->get(piece.cell);
        }
        visit(piece);
    });
}

void PlainScene::for_each_cell(const Item& item, std::optional<int> top, const View& view,
                               Rect pixels, const Visit& visit) const {
    const LayerStyle& layer = *item.style;
    const Footprint& footprint = item.drawable->footprint();
    const Point anchor = footprint.position + view.shift(footprint.anchoring);
    const EffectMargin effect_margin = footprint.effect_margin();
    const Rect area =
        effect_margin.sources(view.to_plane(view.widened(pixels, effect_margin.spread)))
            .moved(-anchor);
    const auto visit_tile = [&](Point cell, TileKey key, Point corner) {
        const auto paint = [&](const Canvas& canvas) {
            paint_through_effects(
                layer, view, canvas, [&](const Canvas& target, const LineStyle& style) {
                    layer.stamps(style.palette)
                        .draw(target, key, anchor + style.shift + corner, style.paint);
                });
        };
        const Rect bounds = layer.stamps().bounds(key).moved(anchor + corner);
        visit({item.slot, view.to_frame(bounds, Space::world, effect_margin), cell,
               store_of(*item.tilemap).distinct()[key].tile, std::ref(paint)});
    };
    for_each_tile(*item.tilemap, layer.stamps().reach(), area, top, stats_.cell_visits.first_frame,
                  visit_tile);
}

FrameStats draw_plainly(SceneState& scene, ImageView frame, const Kernels& kernels) {
    FrameStats stats;
    Views views;
    views.update(scene.cameras, frame.size);
    const PlainScene plain(scene, {scene.clock.time_ms, frame.size, kernels}, stats);
    const bool cameras_cover_frame = std::none_of(views.panes().begin(), views.panes().end(),
                                                  [](const Pane& pane) { return pane.view == 0; });
    DrawCounts counts;
    for (const View& view : cameras_cover_frame ? views.of_cameras() : views.all()) {
        if (view.pixels.empty()) continue;
        const Canvas canvas = Canvas(frame, kernels, counts).clipped(view.pixels);
        const auto content = [&](const Canvas& target) {
            plain.paint(view, target, scene.background);
        };
        if (view.effect_state) {
            view.effect_state->paint_view(canvas, view.pixels, content);
        } else {
            content(canvas);
        }
    }
    stats.pixels_written = counts.pixels;
    stats.draw_ops = counts.ops;
    stats.cell_visits.sampled = counts.cells;
    return stats;
}

}  // namespace rastile
