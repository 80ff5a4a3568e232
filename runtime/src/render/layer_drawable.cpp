#include "render/layer_drawable.hpp"

#include <utility>

#include "render/blit_batch.hpp"

namespace rastile {
namespace {

/// Holds all that the map can draw, with a cell to spare for staggered rows.
Rect layer_pixel_bounds(const Tilemap& tilemap, Rect reach) {
    const Rect cells = tilemap.bounds();
    if (cells.empty()) return {};
    Rect bounds;
    for (const int y : {cells.y, cells.y + 1, cells.bottom() - 1}) {
        for (const int x : {cells.x, cells.x + 1, cells.right() - 1}) {
            bounds = bounds.united(reach.moved(tilemap.projection().cell_box({x, y}).origin()));
        }
    }
    return bounds;
}

}  // namespace

LayerDrawable::LayerDrawable(std::shared_ptr<const Tilemap> tilemap, EntryPart part)
    : tilemap_(std::move(tilemap)), part_(part), look_(*tilemap_, part) {
    store_of(*tilemap_).add_watcher(*this);
}

LayerDrawable::~LayerDrawable() {
    store_of(*tilemap_).remove_watcher(*this);
}

void LayerDrawable::cells_changed(Rect area) noexcept {
    edited_ = edited_.united(area);
    for (Sight& sight : sights_) sight.window.mark_edited(tilemap_->projection(), area);
}

void LayerDrawable::layout_changed() noexcept {
    look_.discard();
}

bool LayerDrawable::refresh(const Entry& entry, const Moment& moment, FrameStats& /*stats*/) {
    const Placement& placement = std::get<PlacedTilemap>(entry.thing).placement;
    const bool different = look_.refresh(placement, moment);

    if (different) {
        for (Sight& sight : sights_) sight.window.reconsider();
    }

    constexpr int endless = 3 * max_coordinate;
    Rect bounds;
    if (placement.visible && !placement.paint.invisible() && !tilemap_->bounds().empty()) {
        bounds = look_.sampler() != nullptr ? Rect::from_edges(-endless, -endless, endless, endless)
                                            : layer_pixel_bounds(*tilemap_, look_.stamps().reach());
    }
    footprint_ = {.position = snap(to_vec2(placement.position)),
                  .bounds = bounds,
                  .anchoring = {Space::world, placement.parallax, placement.groups},
                  .z = part_ == EntryPart::front ? placement.effects->front_z : placement.z,
                  .restless = true,
                  .treatment = look_.treatment()};
    return different;
}

void LayerDrawable::match_cameras(std::span<const View> cameras) {
    // Both lists are in the order of the cameras' serials, and new cameras come last.
    std::size_t index = 0;
    for (const View& view : cameras) {
        while (index < sights_.size() && sights_[index].camera != view.camera) {
            sights_.erase(sights_.begin() + static_cast<std::ptrdiff_t>(index));
        }
        if (index == sights_.size()) sights_.push_back({view.camera});
        ++index;
    }
    sights_.resize(index);
}

bool LayerDrawable::is_shown(const View& view) const {
    return !footprint_.bounds.empty() && view.shows(footprint_.anchoring);
}

Point LayerDrawable::anchor_in(const View& view) const {
    return footprint_.position + view.shift(footprint_.anchoring);
}

void LayerDrawable::follow_cells(const View& view, Sight& sight, bool turning, Damage& damage,
                                 CellVisits& visits) {
    const Point anchor = anchor_in(view);
    const Overreach overreach = footprint_.overreach();
    const bool keeps_cells = is_shown(view) && look_.sampler() == nullptr;
    const Rect area =
        keeps_cells ? overreach.sources(view.to_plane(view.pixels)).moved(-anchor) : Rect{};

    std::int64_t& reason = sight.first_frame    ? visits.first_frame
                           : area != sight.area ? visits.scroll
                                                : visits.edit;
    reason += sight.window.show(*tilemap_, corners_touching(area, look_.stamps().reach()));
    // Cells that have only just been read have no earlier frame to turn from.
    const bool jumped = !area.overlaps(sight.area);
    sight.first_frame &= area.empty();
    sight.area = area;
    sight.window.take_changes(
        *tilemap_, look_.stamps(), turning && !jumped, visits, [&](Rect pixels) {
            damage.add(view.to_frame(pixels.moved(anchor), Space::world, overreach));
        });
}

void LayerDrawable::follow_samples(const View& view, bool turning, Damage& damage) const {
    if (!is_shown(view) || (!turning && edited_.empty())) return;
    const Overreach overreach = footprint_.overreach();
    if (turning || overreach.shifts != Overreach{}.shifts) return damage.add(view.pixels);
    for (int row = view.pixels.y; row < view.pixels.bottom(); ++row) {
        if (!look_.sampler()->row_may_show(view, anchor_in(view), row, edited_)) continue;
        damage.add(view.widened({view.pixels.x, row, view.pixels.width, 1}, overreach.spread));
    }
}

void LayerDrawable::follow(std::span<const View> cameras, std::int64_t time_ms, Damage& damage,
                           CellVisits& visits) {
    match_cameras(cameras);
    const bool turning = look_.turn(time_ms);
    for (std::size_t index = 0; index < cameras.size(); ++index) {
        follow_cells(cameras[index], sights_[index], turning, damage, visits);
        if (look_.sampler() != nullptr) follow_samples(cameras[index], turning, damage);
    }
    look_.pack();
    look_.forget_turns();
    edited_ = {};
}

const CellWindow& LayerDrawable::window_of(const View& view) const {
    return std::find_if(sights_.begin(), sights_.end(),
                        [&](const Sight& sight) { return sight.camera == view.camera; })
        ->window;
}

std::optional<CellGrid> LayerDrawable::grid(const View& view) const {
    const Treatment* const treatment = look_.treatment();
    if (view.zoomed() || !look_.paint().plain() || !look_.stamps().form_a_grid())
        return std::nullopt;
    if (treatment != nullptr && (!treatment->only_shears() || look_.sampler() != nullptr))
        return std::nullopt;
    return CellGrid{&window_of(view), &look_.stamps(),
                    &look_.packed(),  tilemap_->projection().cell,
                    anchor_in(view),  treatment != nullptr ? treatment->shear() : nullptr};
}

bool LayerDrawable::samples_hide(const View& view, Rect strip) const {
    return look_.sampler() != nullptr && look_.treatment()->idle() && look_.paint().plain() &&
           look_.sampler()->hides(view, anchor_in(view), strip);
}

void LayerDrawable::paint(const Canvas& canvas, Point anchor, const View& view) const {
    if (look_.treatment() == nullptr)
        return paint_cells(canvas, anchor, view, {.paint = look_.paint()});
    const LayerSampler* const sampler = look_.sampler();
    const auto content = [&](const Canvas& target, const LineStyle& style) {
        if (sampler != nullptr) return sampler->paint(target, anchor, view, style);
        paint_cells(target, anchor + style.shift, view, style);
    };
    look_.treatment()->paint(canvas, view.pixels, look_.paint(),
                             sampler == nullptr && !view.zoomed(), std::ref(content));
}

void LayerDrawable::paint_cells(const Canvas& canvas, Point anchor, const View& view,
                                const LineStyle& style) const {
    const Projection& projection = tilemap_->projection();
    const CellWindow& window = window_of(view);
    const Stamps& stamps = look_.stamps(style.palette);
    const Rect corners = corners_touching(canvas.area().moved(-anchor), stamps.reach());
    const bool plain = style.paint.plain();
    const bool all_blits = plain && !stamps.any_intricate();
    const std::span<const Blit> blits = stamps.blits();

    BlitBatch batch(canvas);
    const Interval lanes = lanes_at(projection, corners).intersected(window.lanes());
    for_each_in(lanes, lanes_run_backward(projection), [&](int lane) {
        const CellWindow::Row& row = window.row(lane);
        const Interval slots = row.lane.slots_at(corners).intersected(row.slots);
        for_each_in(slots, slots_run_backward(projection), [&](int slot) {
            const TileKey key = row.key(slot);
            const Point corner = row.lane.corner(slot) + anchor;
            const Blit blit = blits[key];
            if (all_blits || (blit.block != nullptr && plain)) {
                batch.add({blit.block, corner.x + blit.x, corner.y + blit.y});
            } else if (key != 0) {
                batch.flush();
                stamps.draw(canvas, key, corner, style.paint);
            }
        });
    });
    batch.flush();
}

}  // namespace rastile
