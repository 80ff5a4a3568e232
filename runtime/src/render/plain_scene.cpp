#include "render/plain_scene.hpp"

#include "render/cell_reading.hpp"
#include "render/layer_drawable.hpp"

namespace rastile {

PlainScene::PlainScene(SceneState& scene, FrameStats& stats) : scene_(scene), stats_(stats) {
    for (std::uint32_t slot = 0; slot < scene.entries().size(); ++slot) {
        const Entry& entry = scene.entries()[slot];
        if (entry.serial == 0) continue;
        std::unique_ptr<Drawable> drawable = make_drawable(entry);
        drawable->refresh(entry, scene.time_ms, stats);
        if (std::holds_alternative<PlacedTilemap>(entry.thing)) {
            static_cast<LayerDrawable&>(*drawable).stamps().set_time(scene.time_ms);
        }
        items_.push_back(
            {slot, DrawKey::of(drawable->footprint(), entry.serial), std::move(drawable)});
    }
    std::sort(items_.begin(), items_.end(),
              [](const Item& a, const Item& b) { return a.key < b.key; });
}

void PlainScene::for_each_piece(const View& view, Rect pixels, const Visit& visit) const {
    for (const Item& item : items_) {
        const Footprint& footprint = item.drawable->footprint();
        if (footprint.bounds.empty() || !view.shows(footprint.anchoring)) continue;
        if (std::holds_alternative<PlacedTilemap>(scene_.entries()[item.slot].thing)) {
            for_each_cell(item, view, pixels, visit);
            continue;
        }
        const auto paint = [&](const Canvas& canvas) {
            item.drawable->paint(view.canvas_for(footprint.anchoring.space, canvas),
                                 footprint.position + view.shift(footprint.anchoring), view);
        };
        const Rect shown =
            view.pixels_of(footprint.bounds.moved(footprint.position), footprint.anchoring);
        visit({.slot = item.slot, .pixels = shown, .paint = std::ref(paint)});
    }
}

void PlainScene::for_each_cell(const Item& item, const View& view, Rect pixels,
                               const Visit& visit) const {
    const auto& placed = std::get<PlacedTilemap>(scene_.entries()[item.slot].thing);
    const Tilemap& tilemap = *placed.tilemap;
    const Projection& projection = tilemap.projection();
    const Stamps& stamps = static_cast<LayerDrawable&>(*item.drawable).stamps();
    const Footprint& footprint = item.drawable->footprint();
    const Point anchor = footprint.position + view.shift(footprint.anchoring);
    const Rect corners = corners_touching(view.to_plane(pixels).moved(-anchor), stamps.reach());

    std::vector<TileKey> keys;
    for_each_in(visible_lanes(tilemap, corners), lanes_run_backward(projection), [&](int number) {
        const Lane lane = lane_of(projection, number);
        const Interval slots = visible_slots(tilemap, lane, corners);
        keys.resize(slots.size());
        visit_cells(tilemap, lane, slots, keys.data(), stats_.cell_visits.first_frame);
        for_each_in(slots, slots_run_backward(projection), [&](int slot) {
            const TileKey key = keys[slot - slots.begin];
            if (key == 0) return;
            const Point corner = projection.cell_box(lane.cell(slot)).origin() + anchor;
            const auto paint = [&](const Canvas& canvas) {
                stamps.draw(view.canvas_for(Space::world, canvas), key, corner,
                            placed.placement.paint);
            };
            visit({item.slot, view.to_frame(stamps.bounds(key).moved(corner)), lane.cell(slot),
                   tilemap.store().distinct()[key].tile, std::ref(paint)});
        });
    });
}

FrameStats draw_plainly(SceneState& scene, ImageView frame, const Kernels& kernels) {
    FrameStats stats;
    Views views;
    views.update(scene.cameras, frame.size);
    const PlainScene plain(scene, stats);
    const bool cameras_cover_frame = std::none_of(views.panes().begin(), views.panes().end(),
                                                  [](const Pane& pane) { return pane.view == 0; });
    DrawCounts counts;
    for (const View& view : cameras_cover_frame ? views.of_cameras() : views.all()) {
        if (view.pixels.empty()) continue;
        const Canvas canvas = Canvas(frame, kernels, counts).clipped(view.pixels);
        canvas.clear(premultiply(scene.background));
        plain.for_each_piece(view, view.pixels,
                             [&](const PlainScene::Piece& piece) { piece.paint(canvas); });
    }
    stats.pixels_written = counts.pixels;
    stats.draw_ops = counts.ops;
    return stats;
}

}  // namespace rastile
