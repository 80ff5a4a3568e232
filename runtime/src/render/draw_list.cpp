#include "render/draw_list.hpp"

#include "render/layer_drawable.hpp"

namespace rastile {
namespace {

constexpr std::uint32_t item_id(std::uint32_t slot, EntryPart part) {
    return 2 * slot + static_cast<std::uint32_t>(part);
}

/// The front part hangs on the main one, which must have been made.
std::unique_ptr<Attachment>& attachment_of(Entry& entry, EntryPart part) {
    return part == EntryPart::main ? entry.attachment
                                   : static_cast<Drawable&>(*entry.attachment).front_part;
}

DrawItem item_of_footprint(const Footprint& footprint, std::uint32_t id) {
    const bool fixed =
        footprint.anchoring.fixed_in_world() && footprint.effect_margin() == EffectMargin{};
    return {.bounds = footprint.bounds.moved(footprint.position),
            .position = footprint.position,
            .block = fixed && !footprint.bounds.empty() ? footprint.plain_block : nullptr,
            .id = id,
            .groups = footprint.anchoring.groups,
            .fixed_in_world = fixed,
            .has_feet = footprint.feet.has_value()};
}

}  // namespace

DrawList& DrawList::of(SceneState& scene) {
    if (!scene.attachment) scene.attachment = std::make_unique<DrawList>();
    return static_cast<DrawList&>(*scene.attachment);
}

void DrawList::add_damage(const DrawItem& item, const Update& update,
                          const std::span<const Rect>* patches) const {
    if (update.damage.whole()) return;
    const Record& record = records_[item.id];
    for (const View& view : update.views.all()) {
        // What is on the screen is in the same place in every view, so the bare one speaks for all
        // that have no effects.
        const bool spoken_for =
            record.anchoring.space == Space::screen && view.sees_world && !view.effect_state;
        if (view.changed || spoken_for) continue;
        const Rect shown = view.pixels_of(item.bounds, record.anchoring, record.effect_margin);
        if (patches == nullptr) {
            update.damage.add(shown);
            continue;
        }
        for (const Rect patch : *patches) {
            update.damage.add(shown.intersected(
                view.widened(view.pixels.intersected(patch), record.effect_margin.spread)));
        }
    }
}

Bands DrawList::suitable_bands(const View& view) const {
    const DrawKey* rearmost = nullptr;
    Bands bands;
    for (const std::uint32_t id : animated_) {
        const int row = records_[id].row_height;
        if (row == 0 || row > Bands::greatest_height || order_.item(id).bounds.empty()) continue;
        if (rearmost != nullptr && *rearmost < order_.key(id)) continue;
        rearmost = &order_.key(id);
        const int height = Bands::height_for(view.pixels.width, row);
        const int top = order_.item(id).position.y + view.shift(records_[id].anchoring).y;
        bands = Bands(height, floor_mod(-top, height));
    }
    return bands;
}

void DrawList::apply_moves(const Update& update) {
    std::span<const Move> moves = update.scene.moves();
    for (; !moves.empty() && !update.damage.whole(); moves = moves.subspan(1)) {
        const auto [slot, to] = moves.front();
        const std::uint32_t id = item_id(slot, EntryPart::main);
        if (!order_.holds(id) || to == order_.item(id).position) continue;
        add_damage(order_.item(id), update);
        order_.move(id, to);
        add_damage(order_.item(id), update);
    }
    for (const Move& move : moves) order_.move(item_id(move.slot, EntryPart::main), move.to);
}

void DrawList::update_item(std::uint32_t id, const Update& update) {
    Entry& entry = update.scene.entry(id / 2);
    const auto part = static_cast<EntryPart>(id % 2);
    const bool exists = has_part(entry, part);
    if (order_.holds(id) &&
        (!exists || order_.key(id).serial != DrawKey::sequence(entry.serial, part))) {
        add_damage(order_.item(id), update);
        order_.erase(id);
        records_[id] = {.listed = records_[id].listed};
    }
    if (entry.serial == 0) return;
    std::unique_ptr<Attachment>& attached = attachment_of(entry, part);
    if (!exists) return attached.reset();
    if (!attached) attached = make_drawable(entry, part);
    auto* const kept = static_cast<Drawable*>(attached.get());
    const bool looks_different = kept->refresh(entry, update.context, update.stats);
    const Footprint& footprint = kept->footprint();
    const DrawItem item = item_of_footprint(footprint, id);
    const DrawKey key = DrawKey::of(footprint, entry.serial, part);
    const auto patches = footprint.effect_state != nullptr ? footprint.effect_state->patches()
                                                           : std::span<const Rect>{};

    Record& record = records_[id];
    bool different = true;
    if (order_.holds(id)) {
        const DrawItem& old = order_.item(id);
        different = looks_different || item.bounds != old.bounds || item.position != old.position ||
                    key != order_.key(id) || footprint.anchoring != record.anchoring;
        if (different || !patches.empty()) add_damage(old, update, different ? nullptr : &patches);
    }
    if (footprint.animated && !record.listed) animated_.push_back(id);
    const auto* placed = std::get_if<PlacedTilemap>(&entry.thing);
    record = {.drawable = kept,
              .layer = placed != nullptr ? static_cast<LayerDrawable*>(kept) : nullptr,
              .anchoring = footprint.anchoring,
              .effect_margin = footprint.effect_margin(),
              .row_height = placed != nullptr ? placed->tilemap->projection().cell.height : 0,
              .animated = footprint.animated,
              .listed = record.listed || footprint.animated};
    order_.put(item, key);
    if (different || !patches.empty()) add_damage(item, update, different ? nullptr : &patches);
}

void DrawList::update(SceneState& scene, const FrameContext& context, const Views& views,
                      Damage& damage, FrameStats& stats) {
    const Update update{scene, context, views, damage, stats};
    ++revision_;
    records_.resize(2 * scene.slot_count());
    apply_moves(update);
    for (const std::uint32_t slot : scene.touched()) {
        for (const EntryPart part : entry_parts) update_item(item_id(slot, part), update);
    }
    scene.forget_changes();

    std::erase_if(animated_, [&](std::uint32_t id) {
        records_[id].listed = records_[id].animated;
        return !records_[id].listed;
    });
    for (const std::uint32_t id : animated_) {
        const Record& record = records_[id];
        if (record.drawable->outdated(update.context)) update_item(id, update);
        if (record.layer != nullptr) {
            record.layer->follow(views.of_cameras(), context, damage, stats.cell_visits);
        }
    }
    order_.settle();
}

}  // namespace rastile
