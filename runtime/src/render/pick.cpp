#include <rastile/runtime/pick.hpp>

#include "render/plain_scene.hpp"

namespace rastile {
namespace {

/// A new kind of entry does not compile until `Picked` can hold its id.
void set_picked_id(Picked& picked, SceneState& scene, std::uint32_t slot) {
    const auto set = [&]<class Thing>(const Thing&) {
        if constexpr (std::is_same_v<Thing, PlacedTilemap>) {
            picked.id = scene.id_of<Placement>(slot);
        } else if constexpr (std::is_same_v<Thing, Particles>) {
            picked.id = ActorId{};
            picked.emitter = scene.id_of<Emitter>(slot);
        } else if constexpr (!std::is_same_v<Thing, std::monostate>) {
            picked.id = scene.id_of<Thing>(slot);
        }
    };
    std::visit(set, scene.entry(slot).thing);
}

bool has_ink(ConstImageView image) {
    for (int y = 0; y < image.size.height; ++y) {
        const Pixel* row = image.row(y);
        if (std::any_of(row, row + image.size.width, [](Pixel pixel) { return pixel != 0; }))
            return true;
    }
    return false;
}

}  // namespace

void pick(Scene& scene, Size frame, Rect region, const std::function<void(const Picked&)>& visit) {
    Views views;
    views.update(SceneState::of(scene).cameras, frame);
    FrameStats stats;
    const Kernels& kernels = kernels_for(SimdLevel::automatic);
    const PlainScene plain(SceneState::of(scene), {scene.time_ms(), frame, kernels}, stats);
    region = region.intersected(Rect::at({}, frame));
    Image scratch(region.size());
    DrawCounts counts;
    const Canvas canvas(scratch, kernels, counts, region.origin());

    for (const Pane& pane : views.panes()) {
        const Rect pixels = pane.pixels.intersected(region);
        if (pixels.empty()) continue;
        plain.for_each_piece(views.all()[pane.view], pixels, [&](const PlainScene::Piece& piece) {
            const Rect area = piece.pixels.intersected(pixels);
            if (area.empty()) return;
            canvas.clipped(area).clear(0);
            piece.paint(canvas.clipped(area));
            const ImageView alone = scratch.view().cropped(area.moved(-region.origin()));
            if (!has_ink(alone)) return;
            Picked picked{.cell = piece.cell, .tile = piece.tile, .area = area, .pixels = alone};
            set_picked_id(picked, SceneState::of(scene), piece.slot);
            visit(picked);
        });
    }
}

}  // namespace rastile
