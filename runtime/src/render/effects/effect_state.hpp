#pragma once
#include <rastile/runtime/effects.hpp>

#include <functional>
#include <span>
#include <vector>

#include "raster/canvas.hpp"
#include "scene/effects/checks.hpp"

namespace rastile {

/// How far effects can move pixels from where they would otherwise be drawn.
struct EffectMargin {
    Rect shifts{0, 0, 1, 1};  ///< Holds every amount by which it is moved, in its own pixels.
    int spread = 0;           ///< After that, in frame pixels.

    /// All that some shift of `area` touches.
    [[nodiscard]] Rect swept(Rect area) const {
        if (area.empty()) return {};
        return {area.x + shifts.x, area.y + shifts.y, area.width + shifts.width - 1,
                area.height + shifts.height - 1};
    }
    /// All that some shift brings into `area`.
    [[nodiscard]] Rect sources(Rect area) const {
        return swept(area).moved({1 - shifts.x - shifts.right(), 1 - shifts.y - shifts.bottom()});
    }
    friend bool operator==(const EffectMargin&, const EffectMargin&) = default;
};

/// How to draw a thing in some rows that its tables treat alike.
struct LineStyle {
    Point shift;
    Paint paint;
    std::size_t palette = 0;  ///< As in `Effects::line_palette`.
};

/// The effects of one thing as they were last drawn, and the way to draw through them. It leaves
/// palettes, outlines, front tiles and sampling to the thing.
class EffectState {
public:
    using Content = std::function<void(const Canvas&, const LineStyle&)>;
    /// Which alphas the unshifted content has in an area, with palette 0 and a plain paint; or
    /// nothing, if it may draw a pixel there twice. Content that does not is *flat*: drawing a copy
    /// of it gives the same pixels as drawing it.
    using FlatCoverage = std::function<std::optional<Coverage>(Rect)>;

    /// It starts with no effects.
    explicit EffectState(Size frame) : frame_(frame) {}

    /// Checks and stores `effects`. Returns true if anything may look different, apart from
    /// `patches` and palettes.
    bool update(const Effects& effects, EffectOwner owner, Size frame);
    /// The parts of the frame in which the last `update` changed a table, the mask or the window.
    [[nodiscard]] std::span<const Rect> patches() const { return patches_; }

    [[nodiscard]] const Effects& effects() const { return effects_; }
    /// Whether it was checked against another frame, or the palettes differ from the noted ones.
    [[nodiscard]] bool outdated(Size frame, std::int64_t time_ms) const;
    /// Notes that the owner's pictures have the colours of this time.
    void note_colors(std::int64_t time_ms) { colored_at_ms_ = time_ms; }
    void forget_colors() { colored_at_ms_.reset(); }
    [[nodiscard]] std::optional<std::int64_t> colored_at_ms() const { return colored_at_ms_; }
    [[nodiscard]] EffectMargin effect_margin() const { return effect_margin_; }
    /// True if `paint` would just call its content once.
    [[nodiscard]] bool idle() const { return only_shears_ && shear_.empty(); }
    /// True if all that it does is to move rows sideways, by little.
    [[nodiscard]] bool only_shears() const { return only_shears_; }
    /// For `Canvas::sheared`. Null without a line scroll.
    [[nodiscard]] const int* shear() const { return shear_.empty() ? nullptr : shear_.data(); }

    /// Draws a layer or an actor. If it `can_shear`, rows that differ only a little in their
    /// sideways shift are drawn together, through a sheared canvas. `flat` is optional, and only
    /// saves time.
    void paint(const Canvas& canvas, Rect viewport, const Paint& paint, bool can_shear,
               const Content& content, const FlatCoverage& flat = {}) const;
    /// Whether `paint` is sure to make all of `area` opaque.
    [[nodiscard]] bool hides(Rect area, Rect viewport, const Paint& paint,
                             const FlatCoverage& flat) const;
    /// Replaces the canvas with what a camera shows. `content` replaces all of its own canvas.
    void paint_view(const Canvas& canvas, Rect viewport,
                    const std::function<void(const Canvas&)>& content) const;

private:
    void note_differences(const Effects& next);
    void measure();
    void paint_lines(const Canvas& canvas, Point shift, const Paint& paint, bool can_shear,
                     const Content& content) const;
    void paint_columns(const Canvas& canvas, const Paint& paint, bool can_shear,
                       const Content& content) const;
    /// Holds every amount by which the tables move a pixel of `area`.
    [[nodiscard]] Rect shifts_in(Rect area) const;
    /// Whether the tables cut `area` into pieces so thin that drawing each has mostly fixed costs.
    [[nodiscard]] bool cuts_finely(Rect area) const;
    void paint_from_copies(const Canvas& canvas, const Paint& paint, bool can_shear,
                           const Content& content, const FlatCoverage& flat) const;

    Effects effects_;
    Size frame_;
    std::optional<std::int64_t> colored_at_ms_;
    std::vector<Rect> patches_;
    EffectMargin effect_margin_;
    bool only_shears_ = true;
    std::vector<int> shear_;
    std::vector<Pixel> nearest_colors_;
};

}  // namespace rastile
