#include "render/draw_list.hpp"

#include <utility>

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
    const bool fixed = footprint.anchoring.fixed_in_world() && !footprint.has_frame_effects;
    return {.bounds = footprint.bounds.moved(footprint.position),
            .position = footprint.position,
            .block = fixed && !footprint.bounds.empty() ? footprint.plain_block : nullptr,
            .id = id,
            .groups = footprint.anchoring.groups,
            .fixed_in_world = fixed,
            .has_feet = footprint.feet.has_value(),
            .in_pieces = footprint.sorts_rows || footprint.swarm != nullptr};
}

}  // namespace

DrawList& DrawList::of(SceneState& scene) {
    if (!scene.attachment) scene.attachment = std::make_unique<DrawList>();
    return static_cast<DrawList&>(*scene.attachment);
}

void DrawList::add_damage(const DrawItem& item, const Record& record, const Update& update,
                          const std::span<const Rect>* patches) {
    if (update.damage.whole()) return;
    for (const View& view : update.views.all()) {
        // What is on the screen is in the same place in every view, so the bare one speaks for all
        // that have no effects.
        const bool spoken_for =
            record.anchoring.space == Space::screen && view.sees_world && !view.has_frame_effects();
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

/// Such an item's old pixels have slid along with the rest, to the wrong place.
void DrawList::damage_what_does_not_slide(const View& view, Damage& damage) const {
    for (const DrawItem& item : order_.items()) {
        if (item.fixed_in_world || !view.shows(records_[item.id].anchoring)) continue;
        const Record& record = records_[item.id];
        const Point before = view.shift_from(view.previous_eye, record.anchoring);
        const bool keeps_pace =
            view.shift(record.anchoring) - before == view.previous_eye - view.eye;
        if (keeps_pace && !record.has_frame_effects) continue;
        const Rect was =
            view.to_frame(item.bounds.moved(before), record.anchoring.space, record.effect_margin);
        damage.add(was.moved(view.slide).intersected(view.pixels));
        damage.add(view.pixels_of(item.bounds, record.anchoring, record.effect_margin));
        if (damage.whole()) return;
    }
}

DrawList::Ground DrawList::ground(const View& view) const {
    const DrawKey* rearmost = nullptr;
    Ground found;
    for (const std::uint32_t id : animated_) {
        const Record& record = records_[id];
        if (!record.animated || record.row_height == 0 ||
            record.row_height > Bands::greatest_height)
            continue;
        if (rearmost != nullptr && *rearmost < order_.key(id)) continue;
        rearmost = &order_.key(id);
        found = {order_.item(id).position + view.shift(record.anchoring), record.row_height};
    }
    return found;
}

void DrawList::list_rows(const View& view, Rect pixels, std::vector<SortedRow>& rows) const {
    for (const std::uint32_t id : animated_) {
        const Record& record = records_[id];
        if (record.animated && record.layer != nullptr)
            record.layer->list_rows(view, pixels, id, order_.key(id), rows);
    }
}

std::size_t DrawList::swarm_capacity() const {
    std::size_t capacity = 0;
    for (const std::uint32_t id : animated_) {
        const Swarm* const swarm = records_[id].swarm;
        if (swarm != nullptr && records_[id].animated) capacity += swarm->capacity + 2;
    }
    return capacity;
}

void DrawList::apply_moves(const Update& update) {
    const std::span<const Move> moves = update.scene.moves();

    for (const auto [slot, to] : moves) {
        const std::uint32_t id = item_id(slot, EntryPart::main);
        if (!order_.holds(id)) {
            if (index_.move(id, to)) update.scene.touch(slot);
        } else if (update.damage.whole()) {
            order_.move(id, to);
        } else if (to != order_.item(id).position) {
            add_damage(order_.item(id), records_[id], update);
            order_.move(id, to);
            add_damage(order_.item(id), records_[id], update);
        }
    }
    updates_with_moves_ += moves.empty() ? 0 : 1;
}

bool DrawList::sleep_if_far(std::uint32_t id, Point position, const Update& update) {
    Record& record = records_[id];
    if (!index_.insert_if_far(id, record.reach.moved(position), position, record.anchoring))
        return false;
    if (order_.holds(id)) order_.erase(id);
    record.animated = false;
    if (record.layer != nullptr) {
        record.layer->prepare(nullptr);
        // This also makes room for its cells, so that waking allocates nothing.
        record.layer->follow(update.views.of_cameras(), update.context, update.damage,
                             update.stats.cell_visits);
        record.layer->fall_asleep(update.scene, id / 2);
    }
    return true;
}

void DrawList::update_item(std::uint32_t id, const Update& update) {
    Entry& entry = update.scene.entry(id / 2);
    const auto part = static_cast<EntryPart>(id % 2);
    const bool exists = has_part(entry, part);
    Record& record = records_[id];
    if (!exists && record.drawable == nullptr) return;
    if (!exists ||
        (order_.holds(id) && order_.key(id).serial != DrawKey::sequence(entry.serial, part))) {
        if (order_.holds(id)) {
            add_damage(order_.item(id), records_[id], update);
            order_.erase(id);
        }
        index_.erase(id);

        record = {.listed = record.listed};
    }
    if (entry.serial == 0) return;
    std::unique_ptr<Attachment>& attached = attachment_of(entry, part);
    if (!exists) return attached.reset();
    if (!attached) attached = make_drawable(entry, part);
    auto* const drawable = static_cast<Drawable*>(attached.get());
    const bool looks_different = drawable->refresh(entry, update.context, update.stats);

    const Footprint& footprint = drawable->footprint();
    const EffectMargin margin = footprint.effect_margin();

    const auto* placed = std::get_if<PlacedTilemap>(&entry.thing);
    const Record before = record;

    record = {.drawable = drawable,
              .layer = placed != nullptr ? static_cast<LayerDrawable*>(drawable) : nullptr,
              .swarm = footprint.swarm,
              .anchoring = footprint.anchoring,
              .effect_margin = margin,
              .reach = margin.swept(footprint.bounds.united(footprint.animated_bounds)),
              .row_height = placed != nullptr ? placed->tilemap->projection().cell.height : 0,

              .has_effects = footprint.effect_state != nullptr,
              .has_frame_effects = footprint.has_frame_effects,
              .listed = record.listed};
    index_.erase(id);
    const std::optional<DrawItem> old =
        order_.holds(id) ? std::optional(order_.item(id)) : std::nullopt;
    if (sleep_if_far(id, footprint.position, update)) {
        if (old) add_damage(*old, before, update);
        return;
    }

    drawable->prepare(&update.cache);
    const DrawItem item = item_of_footprint(footprint, id);
    const DrawKey key = DrawKey::of(footprint, entry.serial, part);
    const bool different = !old || looks_different ||
                           (item.bounds != old->bounds && footprint.swarm == nullptr) ||
                           item.position != old->position || key != order_.key(id) ||
                           record.anchoring != before.anchoring;
    order_.put(item, key);
    const auto patches = footprint.effect_state != nullptr ? footprint.effect_state->patches()
                                                           : std::span<const Rect>{};
    if (different || !patches.empty()) {
        if (old) add_damage(*old, before, update, different ? nullptr : &patches);
        add_damage(item, record, update, different ? nullptr : &patches);
    }
    for (const Rect changed : footprint.changed_parts) {
        if (!different) add_damage({.bounds = changed.moved(item.position)}, record, update);
    }
    record.animated = footprint.animated;
    if (record.animated && !std::exchange(record.listed, true)) animated_.push_back(id);
}

void DrawList::animate(const Update& update) {
    std::erase_if(animated_, [&](std::uint32_t id) {
        records_[id].listed = records_[id].animated;
        return !records_[id].listed;
    });
    for (const std::uint32_t id : animated_) {
        if (records_[id].drawable->outdated(update.context)) update_item(id, update);
    }
}

void DrawList::prepare_awake(PictureCache& cache) {
    for (const DrawItem& item : order_.items()) {
        if (item.id == PaintOrder::nowhere) continue;
        Drawable& drawable = *records_[item.id].drawable;
        drawable.prepare(&cache);
        order_.set_block(item.id, item.fixed_in_world && !item.bounds.empty()
                                      ? drawable.footprint().plain_block
                                      : nullptr);
    }
    cache_epoch_ = cache.epoch();
}

void DrawList::update(const Update& update) {
    SceneState& scene = update.scene;
    ++revision_;
    records_.resize(2 * scene.slot_count());
    animated_.reserve(records_.capacity());
    order_.reserve(records_.size());
    index_.reserve(records_.size());
    if (frame_ != update.context.frame) {
        frame_ = update.context.frame;
        // Their effects' tables must fit the new frame, even out of view.
        for (std::uint32_t id = 0; id < records_.size(); ++id) {
            if (records_[id].has_effects) scene.touch(id / 2);
        }
    }
    for (const View& view : update.views.of_cameras()) {
        if (view.slide != Point{} && !update.damage.whole())
            damage_what_does_not_slide(view, update.damage);
    }

    // An item wakes by being touched, so one that then throws is tried again.
    const auto wake = [&](std::uint32_t id) { scene.touch(id / 2); };
    const bool looks_elsewhere = index_.follow(update.views.of_cameras(), std::ref(wake));
    apply_moves(update);
    for (const std::uint32_t slot : scene.touched()) {
        for (const EntryPart part : entry_parts) update_item(item_id(slot, part), update);
    }
    scene.forget_changes();
    animate(update);
    if (cache_epoch_ != update.cache.epoch()) prepare_awake(update.cache);

    // Actors that walk out of view are looked for only now and then, which keeps a move cheap.
    constexpr int updates_between_sweeps = 32;
    if (looks_elsewhere || updates_with_moves_ >= updates_between_sweeps) {
        updates_with_moves_ = 0;
        for (const DrawItem& item : order_.items()) {
            if (item.id != PaintOrder::nowhere) sleep_if_far(item.id, item.position, update);
        }
    }
    for (const std::uint32_t id : animated_) {
        const Record& record = records_[id];
        if (record.layer == nullptr || !record.animated) continue;
        record.layer->follow(update.views.of_cameras(), update.context, update.damage,
                             update.stats.cell_visits);
    }
    update.cache.end_frame([&] { prepare_awake(update.cache); });
    order_.settle();
}

}  // namespace rastile
