#include "render/views.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "scene/camera_limits.hpp"
#include "scene/scene_state.hpp"

namespace rastile {
namespace {

void check_camera(const Camera& camera) {
    if (!(camera.zoom >= 1 / greatest_zoom && camera.zoom <= greatest_zoom)) {
        throw Error("bad-argument", fmt::format("a camera's zoom is {}", camera.zoom),
                    "give a zoom from 1/256 to 256");
    }
    if (!std::isfinite(camera.position.x) || !std::isfinite(camera.position.y)) {
        throw Error("bad-argument", "a camera's position is not a finite number",
                    "look for a division by zero in the code that moves it");
    }
    const Rect viewport = camera.viewport;
    if (viewport.width < 0 || viewport.height < 0 || !is_within_reach(viewport)) {
        throw Error(
            "bad-argument",
            fmt::format("a camera's viewport is [{}, {}, {}, {}]", viewport.x, viewport.y,
                        viewport.width, viewport.height),
            fmt::format("give a size of 0 or more, within {} pixels of the frame", viewport_reach));
    }
}

/// Zero if no pixel can be kept. At a zoom that is not whole, pixels do not move as one.
Point slide_of(const View& view) {
    const Vec2 moved = to_vec2(view.previous_eye - view.eye) * view.factor;
    const bool keeps_some =
        std::abs(moved.x) < view.pixels.width && std::abs(moved.y) < view.pixels.height;
    return keeps_some && view.factor == snap(view.factor) && !view.has_frame_effects() ? snap(moved)
                                                                                       : Point{};
}

/// Returns true if the view covers other pixels than before.
bool aim_view(View& view, const CameraEntry& entry, Rect frame) {
    const Camera& camera = entry.camera;
    const Rect viewport = camera.viewport == Rect{} ? frame : camera.viewport;
    const Rect pixels = viewport.intersected(frame);
    const Point eye = snap(camera.position);
    const bool moved_on_screen = pixels != view.pixels;
    view.changed = moved_on_screen || entry.serial != view.camera || viewport != view.viewport ||
                   camera.zoom != view.factor || camera.sees != view.sees;
    view.camera = entry.serial;
    view.viewport = viewport;
    view.pixels = pixels;
    view.previous_eye = std::exchange(view.eye, eye);
    view.factor = camera.zoom;
    view.sees = camera.sees;
    if (view.zoomed()) view.zoom.set(viewport, view.factor);
    const bool had_frame_effects = view.has_frame_effects();
    if (camera.effects && !view.effect_state)
        view.effect_state = std::make_unique<EffectState>(frame.size());
    if (view.effect_state)
        view.changed |=
            view.effect_state->update(*camera.effects, EffectOwner::camera, frame.size());
    view.slide = had_frame_effects || view.changed ? Point{} : slide_of(view);
    view.changed |= view.eye != view.previous_eye && view.slide == Point{};
    return moved_on_screen;
}

/// Adds the parts of `pane` that are outside `hole`.
void add_pane_around(std::vector<Pane>& panes, Pane pane, Rect hole) {
    const Rect all = pane.pixels;
    hole = all.intersected(hole);
    if (hole.empty()) return panes.push_back(pane);
    for (const Rect part : parts_around(all, hole)) {
        if (!part.empty()) panes.push_back({part, pane.view});
    }
}

}  // namespace

Point View::shift_from(Point any_eye, const Anchoring& anchoring) const {
    if (anchoring.space == Space::screen) return {};
    const Point scroll = viewport.origin() - any_eye;
    if (anchoring.fixed_in_world()) return scroll;
    const auto [parallax_factor, origin] = anchoring.parallax;
    const Vec2 center =
        to_vec2(any_eye) + Vec2{viewport.width / (2 * factor), viewport.height / (2 * factor)};
    return scroll + snap(Vec2{(1 - parallax_factor.x) * (center.x + origin.x),
                              (1 - parallax_factor.y) * (center.y + origin.y)});
}

Rect View::to_frame(Rect area, Space space, EffectMargin effect_margin) const {
    area = effect_margin.swept(area);
    if (zoomed() && space == Space::world && !area.empty()) area = zoom.to_target(area);
    return widened(pixels.intersected(area), effect_margin.spread);
}

Rect View::widened(Rect frame_pixels, int spread) const {
    if (effect_state) spread += effect_state->effect_margin().spread;
    if (spread == 0 || frame_pixels.empty()) return frame_pixels;
    return pixels.intersected(inflated(frame_pixels, spread));
}

void View::clear(const Canvas& canvas, Color background) const {
    if (!effect_state || effect_state->effects().line_background.empty())
        return canvas.clear(premultiply(background));
    const Rect area = canvas.clip();
    for (int row = area.y; row < area.bottom(); ++row) {
        canvas.clipped({area.x, row, area.width, 1})
            .clear(premultiply(effect_state->effects().line_background[row]));
    }
}

bool Views::update(std::span<const CameraEntry> cameras, Size frame) {
    // Checked first, so that a bad camera leaves every view as it was.
    for (const CameraEntry& entry : cameras) {
        check_camera(entry.camera);
        if (entry.camera.effects) check_effects(*entry.camera.effects, EffectOwner::camera, frame);
    }
    const CameraEntry standard;
    if (cameras.empty()) cameras = {&standard, 1};

    bool rearranged = views_.size() != cameras.size() + 1;
    views_.resize(cameras.size() + 1);
    views_.front().sees_world = false;
    for (std::size_t index = 0; index < views_.size(); ++index) {
        rearranged |= aim_view(views_[index], index == 0 ? standard : cameras[index - 1],
                               Rect::at({}, frame));
    }
    // Moving a view's pixels takes along those of the views in front of it.
    for (auto behind = views_.begin(); behind != views_.end(); ++behind) {
        for (auto view = behind + 1; behind->slide != Point{} && view != views_.end(); ++view) {
            if (!view->pixels.overlaps(behind->pixels)) continue;
            view->changed = true;
            view->slide = {};
        }
    }
    if (rearranged) divide_frame();
    return rearranged;
}

void Views::divide_frame() {
    panes_.clear();
    for (int index = 0; index < std::ssize(views_); ++index) {
        const Rect pixels = views_[index].pixels;
        if (pixels.empty()) continue;
        previous_panes_.assign(panes_.begin(), panes_.end());
        panes_.clear();
        for (const Pane pane : previous_panes_) add_pane_around(panes_, pane, pixels);
        panes_.push_back({pixels, index});
    }
}

}  // namespace rastile
