#include "render/draw_list.hpp"

#include "render/layer_drawable.hpp"

namespace rastile {
namespace {

DrawItem item_of_footprint(const Footprint& footprint, std::uint32_t slot) {
    const bool fixed = footprint.anchoring.fixed_in_world();
    return {.bounds = footprint.bounds.moved(footprint.position),
            .position = footprint.position,
            .block = fixed ? footprint.plain_block : nullptr,
            .slot = slot,
            .groups = footprint.anchoring.groups,
            .fixed_in_world = fixed,
            .has_feet = footprint.feet.has_value()};
}

}  // namespace

void DrawList::add_damage(const DrawItem& item, const Views& views, Damage& damage) const {
    if (damage.whole()) return;
    const Anchoring& anchoring = records_[item.slot].anchoring;
    // Every view shows something on the screen in the same place, so the bare one speaks for all.
    const auto watching =
        anchoring.space == Space::screen ? views.all().first(1) : views.of_cameras();
    for (const View& view : watching) {
        if (!view.changed) damage.add(view.pixels_of(item.bounds, anchoring));
    }
}

Bands DrawList::suitable_bands(const View& view) const {
    const DrawKey* hindmost = nullptr;
    Bands bands;
    for (const std::uint32_t slot : restless_) {
        const int row = records_[slot].row_height;
        if (row == 0 || row > Bands::greatest_height || order_.item(slot).bounds.empty()) continue;
        if (hindmost != nullptr && *hindmost < order_.key(slot)) continue;
        hindmost = &order_.key(slot);
        const int height = ceil_div(Bands::least_height, row) * row;
        const int top = order_.item(slot).position.y + view.shift(records_[slot].anchoring).y;
        bands = Bands(height, floor_mod(-top, height));
    }
    return bands;
}

void DrawList::take_moves(std::span<const Move> moves, const Views& views, Damage& damage) {
    for (const auto [slot, to] : moves) {
        if (!order_.holds(slot)) continue;
        if (damage.whole()) {
            order_.move(slot, to);
        } else if (to != order_.item(slot).position) {
            add_damage(order_.item(slot), views, damage);
            order_.move(slot, to);
            add_damage(order_.item(slot), views, damage);
        }
    }
}

void DrawList::take_entry(std::uint32_t slot, SceneState& scene, const Views& views, Damage& damage,
                          FrameStats& stats) {
    Entry& entry = scene.entries()[slot];
    Record& record = records_[slot];
    if (order_.holds(slot) && order_.key(slot).serial != entry.serial) {
        add_damage(order_.item(slot), views, damage);
        order_.erase(slot);
        record = {.listed = record.listed};
    }
    if (entry.serial == 0) return;

    if (!entry.kept) entry.kept = make_drawable(entry);
    const bool looks_different = entry.kept->refresh(entry, scene.time_ms, stats);
    const Footprint& footprint = entry.kept->footprint();
    const DrawItem item = item_of_footprint(footprint, slot);
    const DrawKey key = DrawKey::of(footprint, entry.serial);

    bool different = true;
    if (order_.holds(slot)) {
        const DrawItem& old = order_.item(slot);
        different = looks_different || item.bounds != old.bounds || item.position != old.position ||
                    key != order_.key(slot) || footprint.anchoring != record.anchoring;
        if (different) add_damage(old, views, damage);
    }
    if (footprint.restless && !record.listed) restless_.push_back(slot);
    const auto* placed = std::get_if<PlacedTilemap>(&entry.thing);
    record = {.drawable = entry.kept.get(),
              .layer = placed != nullptr ? static_cast<LayerDrawable*>(entry.kept.get()) : nullptr,
              .anchoring = footprint.anchoring,
              .row_height = placed != nullptr ? placed->tilemap->projection().cell.height : 0,
              .restless = footprint.restless,
              .listed = record.listed || footprint.restless};
    if (!different) return;
    order_.put(item, key);
    add_damage(item, views, damage);
}

void DrawList::update(SceneState& scene, const Views& views, Damage& damage, FrameStats& stats) {
    ++revision_;
    records_.resize(scene.entries().size());
    take_moves(scene.moves(), views, damage);
    for (const std::uint32_t slot : scene.touched()) take_entry(slot, scene, views, damage, stats);
    scene.forget_changes();

    std::erase_if(restless_, [&](std::uint32_t slot) {
        records_[slot].listed = records_[slot].restless;
        return !records_[slot].listed;
    });
    for (const std::uint32_t slot : restless_) {
        const Record& record = records_[slot];
        if (record.drawable->outdated(scene.time_ms)) take_entry(slot, scene, views, damage, stats);
        if (record.layer != nullptr) {
            record.layer->follow(views.of_cameras(), scene.time_ms, damage, stats.cell_visits);
        }
    }
    order_.settle();
}

}  // namespace rastile
