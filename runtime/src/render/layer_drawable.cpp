#include "render/layer_drawable.hpp"

#include <numeric>
#include <utility>

#include "render/cell_painter.hpp"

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

/// The tops of any two cells differ by a multiple of this.
int distance_between_rows(const Projection& projection) {
    const CellLine first = cell_line(projection, 0);
    const auto below_first = [&](int line) {
        return cell_line(projection, line).first_corner.y - first.first_corner.y;
    };
    return std::max(1, std::gcd(std::gcd(below_first(1), below_first(2)), first.corner_step.y));
}

}  // namespace

LayerDrawable::LayerDrawable(std::shared_ptr<const Tilemap> tilemap, EntryPart part)
    : tilemap_(std::move(tilemap)), part_(part), style_(*tilemap_, part) {
    store_of(*tilemap_).add_watcher(*this);
}

LayerDrawable::~LayerDrawable() {
    store_of(*tilemap_).remove_watcher(*this);
}

void LayerDrawable::cells_changed(Rect area) noexcept {
    if (asleep_in_ != nullptr) return asleep_in_->touch(slot_);
    edited_ = edited_.united(area);
    for (CameraCells& cells : camera_cells_) cells.window.mark_edited(tilemap_->projection(), area);
}

void LayerDrawable::layout_changed() noexcept {
    style_.discard();
    if (asleep_in_ != nullptr) asleep_in_->touch(slot_);
}

void LayerDrawable::fall_asleep(SceneState& scene, std::uint32_t slot) noexcept {
    asleep_in_ = &scene;
    slot_ = slot;
    for (CameraCells& cells : camera_cells_) {
        cells.window.clear();
        cells.area = {};
    }
}

bool LayerDrawable::refresh(const Entry& entry, const FrameContext& context,
                            FrameStats& /*stats*/) {
    const Placement& placement = std::get<PlacedTilemap>(entry.thing).placement;
    const bool restyled = style_.refresh(placement, context);
    const bool sorts_rows =
        part_ == EntryPart::main && placement.feet && style_.sampler() == nullptr;
    const std::optional<int> feet = sorts_rows ? placement.feet : std::nullopt;
    const bool different = std::exchange(feet_, feet) != feet || restyled;

    asleep_in_ = nullptr;
    if (different) {
        for (CameraCells& cells : camera_cells_) cells.window.invalidate();
    }

    constexpr int endless = 3 * max_coordinate;
    Rect bounds;
    if (placement.visible && !placement.paint.invisible() && !tilemap_->bounds().empty()) {
        bounds = style_.sampler() != nullptr
                     ? Rect::from_edges(-endless, -endless, endless, endless)
                     : layer_pixel_bounds(*tilemap_, style_.stamps().reach());
    }
    footprint_ = {.position = snap(to_vec2(placement.position)),
                  .bounds = bounds,
                  .anchoring = {Space::world, placement.parallax, placement.groups},
                  .z = part_ == EntryPart::front ? placement.effects->front_z : placement.z,
                  .animated = true,
                  .effect_state = style_.effect_state(),
                  .has_frame_effects = style_.has_frame_effects(),
                  .sorts_rows = sorts_rows};
    return different;
}

void LayerDrawable::match_cameras(std::span<const View> cameras) {
    // Both lists are in the order of the cameras' serials, and new cameras come last.
    std::size_t index = 0;
    for (const View& view : cameras) {
        while (index < camera_cells_.size() && camera_cells_[index].camera != view.camera) {
            camera_cells_.erase(camera_cells_.begin() + static_cast<std::ptrdiff_t>(index));
        }
        if (index == camera_cells_.size()) camera_cells_.push_back({view.camera});
        ++index;
    }
    camera_cells_.resize(index);
}

bool LayerDrawable::is_shown(const View& view) const {
    return !footprint_.bounds.empty() && view.shows(footprint_.anchoring);
}

Point LayerDrawable::anchor_in(const View& view) const {
    return footprint_.position + view.shift(footprint_.anchoring);
}

void LayerDrawable::follow_cells(const View& view, CameraCells& cells, bool advancing,
                                 Damage& damage, CellVisits& visits) {
    const Point anchor = anchor_in(view);
    const EffectMargin effect_margin = footprint_.effect_margin();
    const bool keeps_cells = is_shown(view) && style_.sampler() == nullptr;
    const Rect area =
        keeps_cells ? effect_margin.sources(view.to_plane(view.pixels)).moved(-anchor) : Rect{};

    std::int64_t& reason = cells.first_frame    ? visits.first_frame
                           : area != cells.area ? visits.scroll
                                                : visits.edit;
    reason += cells.window.show(*tilemap_, corners_touching(area, style_.stamps().reach()));
    // Cells that were only just read already show the current animation frame.
    const bool jumped = !area.overlaps(cells.area);
    cells.first_frame &= area.empty();
    cells.area = area;
    cells.window.read_changes(
        *tilemap_, style_.stamps(), advancing && !jumped, visits, [&](Rect pixels) {
            damage.add(view.to_frame(pixels.moved(anchor), Space::world, effect_margin));
        });
}

void LayerDrawable::follow_samples(const View& view, bool advancing, Damage& damage) const {
    if (!is_shown(view) || (!advancing && edited_.empty())) return;
    const EffectMargin effect_margin = footprint_.effect_margin();
    if (advancing || effect_margin.shifts != EffectMargin{}.shifts) return damage.add(view.pixels);
    for (int row = view.pixels.y; row < view.pixels.bottom(); ++row) {
        if (!style_.sampler()->row_may_show(view, anchor_in(view), row, edited_)) continue;
        damage.add(view.widened({view.pixels.x, row, view.pixels.width, 1}, effect_margin.spread));
    }
}

void LayerDrawable::follow(std::span<const View> cameras, const FrameContext& context,
                           Damage& damage, CellVisits& visits) {
    match_cameras(cameras);
    const bool advancing = style_.advance(context);
    for (std::size_t index = 0; index < cameras.size(); ++index) {
        follow_cells(cameras[index], camera_cells_[index], advancing, damage, visits);
        if (style_.sampler() != nullptr) follow_samples(cameras[index], advancing, damage);
    }

    style_.pack();
    style_.forget_changes();
    edited_ = {};
}

const CellWindow& LayerDrawable::window_of(const View& view) const {
    return std::find_if(camera_cells_.begin(), camera_cells_.end(),
                        [&](const CameraCells& cells) { return cells.camera == view.camera; })
        ->window;
}

CellGrid LayerDrawable::grid_at(const View& view, Point anchor) const {
    return {&window_of(view), &style_.stamps(), &style_.packed(), tilemap_->projection().cell,
            anchor};
}

std::optional<CellGrid> LayerDrawable::grid(const View& view, Rect strip) const {
    const EffectState* const effects = style_.effect_state();
    if (feet_ || !style_.paint().plain() || !style_.stamps().has_grid() ||
        style_.sampler() != nullptr || (effects != nullptr && !effects->only_shears())) {
        return std::nullopt;
    }
    CellGrid cells = grid_at(view, anchor_in(view));
    if (effects != nullptr) cells.shifts = effects->shear();
    return cells.holds_in(strip) ? std::optional(cells) : std::nullopt;
}

std::optional<Coverage> LayerDrawable::flat_coverage(const View& view, Point anchor,
                                                     Rect area) const {
    if (feet_ || view.zoomed() || !style_.stamps().has_grid() || style_.sampler() != nullptr)
        return std::nullopt;
    const CellGrid cells = grid_at(view, anchor);
    if (!cells.holds_in(area)) return std::nullopt;
    if (cells.first_solid_run(area, area.width) == Interval{area.x, area.right()})
        return Coverage::opaque;
    return style_.stamps().any_blended() ? Coverage::translucent : Coverage::cutout;
}

bool LayerDrawable::hides(const View& view, Rect strip) const {
    const Point anchor = anchor_in(view);
    if (const LayerSampler* const sampler = style_.sampler()) {
        return style_.effect_state()->idle() && style_.paint().plain() &&
               sampler->hides(view, anchor, strip);
    }
    const auto flat = [&](Rect area) { return flat_coverage(view, anchor, area); };
    return footprint_.has_frame_effects &&
           style_.effect_state()->hides(strip, view.pixels, style_.paint(), std::ref(flat));
}

void LayerDrawable::list_rows(const View& view, Rect pixels, std::uint32_t number,
                              const DrawKey& key, std::vector<SortedRow>& rows) const {
    if (!feet_ || !is_shown(view)) return;
    const Projection& projection = tilemap_->projection();
    const Point anchor = anchor_in(view);
    const EffectMargin margin = footprint_.effect_margin();
    const Rect reach = style_.stamps().reach();
    const Rect area = margin.sources(view.to_plane(view.widened(pixels, margin.spread)))
                          .moved(-anchor)
                          .intersected(footprint_.bounds);
    const Rect tops = corners_touching(area, reach);
    const int step = distance_between_rows(projection);
    const int first = tops.y + floor_mod(cell_line(projection, 0).first_corner.y - tops.y, step);
    // Room for as many as the view can hold, so that scrolling does not allocate.
    const int tallest = std::min(view.to_plane(view.pixels).height, footprint_.bounds.height);
    const std::size_t most = rows.size() + (tallest + reach.height) / step + 2;
    if (most > rows.capacity()) rows.reserve(2 * most);
    const std::int64_t to_feet = std::int64_t{*feet_} + projection.cell.height / 2;
    for (int top = first; top < tops.bottom(); top += step) {
        const Rect band{area.x, top + reach.y, area.width, reach.height};
        const Rect shown =
            view.to_frame(band.moved(anchor), Space::world, margin).intersected(pixels);
        if (shown.empty()) continue;
        rows.push_back({key.with_feet(footprint_.position.y, top + to_feet), number, top, shown});
    }
}

void LayerDrawable::paint_row(const Canvas& canvas, Point anchor, const View& view,
                              std::optional<int> top) const {
    const LayerSampler* const sampler = style_.sampler();
    const CellWindow& window = window_of(view);
    const auto paint_each = [&](const Canvas& target, const LineStyle& line) {
        if (sampler != nullptr) return sampler->paint(target, anchor, view, line);
        paint_cells(target, tilemap_->projection(), window, style_.stamps(line.palette),
                    anchor + line.shift, line.paint, top);
    };
    if (!footprint_.has_frame_effects) return paint_each(canvas, {.paint = style_.paint()});

    const auto content = [&](const Canvas& target, const LineStyle& line) {
        const Rect area = target.clip();
        const bool solid = line.palette == 0 && line.paint.plain() && target.area() == area &&
                           flat_coverage(view, anchor + line.shift, area) == Coverage::opaque;
        if (!solid) return paint_each(target, line);
        grid_at(view, anchor + line.shift).paint_solid(target, nullptr);
    };
    const auto flat = [&](Rect area) { return flat_coverage(view, anchor, area); };
    style_.effect_state()->paint(canvas, view.pixels, style_.paint(),
                                 sampler == nullptr && !view.zoomed(), std::ref(content),
                                 std::ref(flat));
}

}  // namespace rastile
