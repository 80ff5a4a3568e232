#pragma once
#include <rastile/runtime/camera.hpp>

#include <array>
#include <span>
#include <vector>

#include "raster/canvas.hpp"
#include "render/effects/effect_state.hpp"

namespace rastile {

struct CameraEntry;

/// Which cameras show a thing, and how they move it.
struct Anchoring {
    Space space = Space::world;
    Parallax parallax;
    std::uint32_t groups = 1;

    /// True if its world position is all that there is to it.
    [[nodiscard]] bool fixed_in_world() const {
        return space == Space::world && parallax.factor == Vec2{1, 1};
    }
    friend bool operator==(const Anchoring&, const Anchoring&) = default;
};

/// A camera as one frame sees it. Its *plane* has world pixels, with the eye at the viewport's
/// top-left; without a zoom, that is the frame itself.
struct View {
    std::uint32_t camera = 0;  ///< Its serial; 0 for the default camera and the bare view.
    Rect viewport;
    Rect pixels;  ///< The viewport's part within the frame.
    Point eye;
    double factor = 1;
    std::uint32_t sees = ~0U;
    bool sees_world = true;  ///< False for the bare view, which is what no viewport covers.
    bool changed = true;     ///< None of its pixels can be kept from the frame before.
    /// If it has only scrolled since then, how far its pixels have moved in the frame.
    Point slide;
    Point previous_eye;
    Zoom zoom;                                  ///< Set only if `factor` is not 1.
    std::unique_ptr<EffectState> effect_state;  ///< Null if the camera has no effects.

    [[nodiscard]] bool zoomed() const { return factor != 1; }
    [[nodiscard]] bool shows(const Anchoring& anchoring) const {
        return (anchoring.groups & sees) != 0 && (sees_world || anchoring.space == Space::screen);
    }

    /// What to add to a thing's position to have it on the canvas that `canvas_for` gives.
    [[nodiscard]] Point shift(const Anchoring& anchoring) const {
        return shift_from(eye, anchoring);
    }
    [[nodiscard]] Point shift_from(Point any_eye, const Anchoring& anchoring) const;
    /// Whether it has effects that are tied to the frame's rows or pixels.
    [[nodiscard]] bool has_frame_effects() const {
        return effect_state &&
               (!effect_state->idle() || !effect_state->effects().line_background.empty());
    }
    [[nodiscard]] Canvas canvas_for(Space space, const Canvas& frame) const {
        return frame.zoomed(zoomed() && space == Space::world ? &zoom : nullptr);
    }

    [[nodiscard]] Rect to_plane(Rect frame_pixels) const {
        return zoomed() ? zoom.to_plane(frame_pixels) : frame_pixels;
    }
    /// The frame pixels that may show some part of an area of the canvas that `canvas_for` gives.
    [[nodiscard]] Rect to_frame(Rect area, Space space, EffectMargin effect_margin) const;
    /// The same, for bounds in the world or on the screen.
    [[nodiscard]] Rect pixels_of(Rect bounds, const Anchoring& anchoring,
                                 EffectMargin effect_margin) const {
        return shows(anchoring)
                   ? to_frame(bounds.moved(shift(anchoring)), anchoring.space, effect_margin)
                   : Rect{};
    }
    /// Some of its pixels, with those around them that its own effects, and `spread`, connect to
    /// them.
    [[nodiscard]] Rect widened(Rect frame_pixels, int spread = 0) const;

    /// Replaces the canvas with the scene's background, or the camera's own.
    void clear(const Canvas& canvas, Color background) const;
};

/// The parts of `all` that are outside `hole`, which is within it. Some may be empty.
[[nodiscard]] inline std::array<Rect, 4> parts_around(Rect all, Rect hole) {
    return {Rect::from_edges(all.x, all.y, all.right(), hole.y),
            Rect::from_edges(all.x, hole.y, hole.x, hole.bottom()),
            Rect::from_edges(hole.right(), hole.y, all.right(), hole.bottom()),
            Rect::from_edges(all.x, hole.bottom(), all.right(), all.bottom())};
}

/// A rectangle of the frame that one view has to itself.
struct Pane {
    Rect pixels;
    int view = 0;
};

/// The views of a frame: the bare one first, then each camera's.
class Views {
public:
    /// Returns true if the frame is divided differently than before. Throws `bad-argument`.
    bool update(std::span<const CameraEntry> cameras, Size frame);

    [[nodiscard]] std::span<const View> all() const { return views_; }
    [[nodiscard]] std::span<const View> of_cameras() const { return all().subspan(1); }
    /// They cover the frame, and do not overlap.
    [[nodiscard]] std::span<const Pane> panes() const { return panes_; }

private:
    void divide_frame();

    std::vector<View> views_;
    std::vector<Pane> panes_;
    std::vector<Pane> previous_panes_;
};

}  // namespace rastile
