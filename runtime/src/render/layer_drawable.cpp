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

LayerDrawable::LayerDrawable(std::shared_ptr<const Tilemap> tilemap)
    : tilemap_(std::move(tilemap)) {
    tilemap_->store().add_watcher(*this);
}

LayerDrawable::~LayerDrawable() {
    tilemap_->store().remove_watcher(*this);
}

void LayerDrawable::cells_changed(Rect area) noexcept {
    for (Sight& sight : sights_) sight.window.mark_edited(tilemap_->projection(), area);
}

void LayerDrawable::layout_changed() noexcept {
    layout_changed_ = true;
    for (Sight& sight : sights_) sight.window.reconsider();
}

bool LayerDrawable::outdated(std::int64_t /*time_ms*/) const {
    return layout_changed_ || !stamps_.covers(*tilemap_);
}

bool LayerDrawable::refresh(const Entry& entry, std::int64_t /*time_ms*/, FrameStats& /*stats*/) {
    const Placement& placement = std::get<PlacedTilemap>(entry.thing).placement;
    const Rect old_reach = stamps_.reach();
    if (layout_changed_) stamps_ = {};
    stamps_.extend(*tilemap_);
    const bool different =
        layout_changed_ || stamps_.reach() != old_reach || placement.paint != paint_;
    layout_changed_ = false;
    paint_ = placement.paint;

    const bool shown = placement.visible && !paint_.invisible();
    footprint_ = {.position = snap(to_vec2(placement.position)),
                  .bounds = shown ? layer_pixel_bounds(*tilemap_, stamps_.reach()) : Rect{},
                  .anchoring = {Space::world, placement.parallax, placement.groups},
                  .z = placement.z,
                  .restless = true};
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

void LayerDrawable::follow(std::span<const View> cameras, std::int64_t time_ms, Damage& damage,
                           CellVisits& visits) {
    match_cameras(cameras);
    const bool turning = stamps_.set_time(time_ms);
    for (std::size_t index = 0; index < cameras.size(); ++index) {
        const View& view = cameras[index];
        Sight& sight = sights_[index];
        const Point anchor = footprint_.position + view.shift(footprint_.anchoring);
        const bool shown = !footprint_.bounds.empty() && view.shows(footprint_.anchoring);
        const Rect area = shown ? view.to_plane(view.pixels).moved(-anchor) : Rect{};

        std::int64_t& reason = sight.first_frame    ? visits.first_frame
                               : area != sight.area ? visits.scroll
                                                    : visits.edit;
        reason += sight.window.show(*tilemap_, corners_touching(area, stamps_.reach()));
        // Cells that have only just been read have no earlier frame to turn from.
        const bool had_cells = area.overlaps(sight.area) || area.empty();
        sight.first_frame &= area.empty();
        sight.area = area;
        sight.window.take_changes(
            *tilemap_, stamps_, turning && had_cells, visits,
            [&](Rect pixels) { damage.add(view.to_frame(pixels.moved(anchor))); });
    }
}

const CellWindow& LayerDrawable::window_of(const View& view) const {
    return std::find_if(sights_.begin(), sights_.end(),
                        [&](const Sight& sight) { return sight.camera == view.camera; })
        ->window;
}

std::optional<CellGrid> LayerDrawable::grid(const View& view) const {
    if (view.zoomed() || !paint_.plain() || !stamps_.form_a_grid()) return std::nullopt;
    return CellGrid{&window_of(view), &stamps_, tilemap_->projection().cell,
                    footprint_.position + view.shift(footprint_.anchoring)};
}

void LayerDrawable::paint(const Canvas& canvas, Point anchor, const View& view) const {
    const Projection& projection = tilemap_->projection();
    const CellWindow& window = window_of(view);
    const Rect corners = corners_touching(canvas.area().moved(-anchor), stamps_.reach());
    const bool all_blits = paint_.plain() && !stamps_.any_intricate();
    const std::span<const Blit> blits = stamps_.blits();

    BlitBatch batch(canvas);
    const Interval lanes = lanes_at(projection, corners).intersected(window.lanes());
    for_each_in(lanes, lanes_run_backward(projection), [&](int lane) {
        const CellWindow::Row& row = window.row(lane);
        const Interval slots = row.lane.slots_at(corners).intersected(row.slots);
        for_each_in(slots, slots_run_backward(projection), [&](int slot) {
            const TileKey key = row.key(slot);
            const Point corner = row.lane.corner(slot) + anchor;
            const Blit blit = blits[key];
            if (all_blits || (blit.block != nullptr && paint_.plain())) {
                batch.add({blit.block, corner.x + blit.x, corner.y + blit.y});
            } else if (key != 0) {
                batch.flush();
                stamps_.draw(canvas, key, corner, paint_);
            }
        });
    });
    batch.flush();
}

}  // namespace rastile
