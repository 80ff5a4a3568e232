#pragma once
#include <vector>

#include "render/cell_grid.hpp"
#include "render/damage.hpp"
#include "render/draw_key.hpp"
#include "render/layer_style.hpp"

namespace rastile {

/// The cells of a y-sorted layer that stand equally far down, and so are drawn together.
struct SortedRow {
    DrawKey key;
    std::uint32_t layer = 0;  ///< A number that the caller knows it by.
    int top = 0;              ///< Of its cells' boxes, in the map's pixels.
    Rect pixels;              ///< In the frame. It holds all that the row draws.
};

/// A placed tilemap: its style, and the cells that each camera sees.
class LayerDrawable final : public Drawable, private CellWatcher {
public:
    LayerDrawable(std::shared_ptr<const Tilemap> tilemap, EntryPart part);
    LayerDrawable(const LayerDrawable&) = delete;
    LayerDrawable& operator=(const LayerDrawable&) = delete;
    ~LayerDrawable() override;

    bool refresh(const Entry& entry, const FrameContext& context, FrameStats& stats) override;
    void prepare(PictureCache* cache) override { style_.prepare(cache); }
    [[nodiscard]] bool outdated(const FrameContext& context) const override {
        return style_.outdated(context);
    }

    /// Brings the visible cells up to date with the cameras, the edits and the clock, and reports
    /// the cells that look different.
    void follow(std::span<const View> cameras, const FrameContext& context, Damage& damage,
                CellVisits& visits);

    /// Lets go of its cells, being out of every camera's view. Until the next refresh, an edit
    /// touches `slot` of `scene`, since it may bring tiles into view.
    void fall_asleep(SceneState& scene, std::uint32_t slot) noexcept;

    void paint(const Canvas& canvas, Point anchor, const View& view) const override {
        paint_row(canvas, anchor, view, std::nullopt);
    }
    /// Draws the `SortedRow` with this `top`, or else all the cells.
    void paint_row(const Canvas& canvas, Point anchor, const View& view,
                   std::optional<int> top) const;
    /// If it is y-sorted, adds its rows that may show within `pixels`. `key` is the whole layer's.
    void list_rows(const View& view, Rect pixels, std::uint32_t number, const DrawKey& key,
                   std::vector<SortedRow>& rows) const;
    /// The layer as a grid, if it is that simple in a strip of the view's plane.
    [[nodiscard]] std::optional<CellGrid> grid(const View& view, Rect strip) const;

    /// True only if it is sampled or has effects, and is opaque all over the strip.
    [[nodiscard]] bool hides(const View& view, Rect strip) const;

    [[nodiscard]] LayerStyle& style() { return style_; }

private:
    struct CameraCells {
        std::uint32_t camera = 0;
        CellWindow window;
        bool first_frame = true;
        Rect area;  ///< The pixels of the map that the camera last saw.
    };

    void cells_changed(Rect area) noexcept override;
    void layout_changed() noexcept override;

    void match_cameras(std::span<const View> cameras);
    void follow_cells(const View& view, CameraCells& cells, bool advancing, Damage& damage,
                      CellVisits& visits);
    void follow_samples(const View& view, bool advancing, Damage& damage) const;
    [[nodiscard]] bool is_shown(const View& view) const;
    [[nodiscard]] Point anchor_in(const View& view) const;
    [[nodiscard]] const CellWindow& window_of(const View& view) const;
    [[nodiscard]] CellGrid grid_at(const View& view, Point anchor) const;
    /// See `EffectState::FlatCoverage`.
    [[nodiscard]] std::optional<Coverage> flat_coverage(const View& view, Point anchor,
                                                        Rect area) const;

    std::shared_ptr<const Tilemap> tilemap_;
    EntryPart part_;
    LayerStyle style_;
    std::optional<int> feet_;

    std::vector<CameraCells> camera_cells_;
    SceneState* asleep_in_ = nullptr;
    std::uint32_t slot_ = 0;
    Rect edited_;  ///< Holds the cells that were set since the last `follow`.
};

}  // namespace rastile
