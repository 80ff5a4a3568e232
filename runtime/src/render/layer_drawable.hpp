#pragma once
#include <vector>

#include "render/cell_grid.hpp"
#include "render/damage.hpp"
#include "render/layer_look.hpp"

namespace rastile {

/// A placed tilemap: its look, and for each camera, its visible cells.
class LayerDrawable final : public Drawable, private CellWatcher {
public:
    LayerDrawable(std::shared_ptr<const Tilemap> tilemap, EntryPart part);
    LayerDrawable(const LayerDrawable&) = delete;
    LayerDrawable& operator=(const LayerDrawable&) = delete;
    ~LayerDrawable() override;

    bool refresh(const Entry& entry, const Moment& moment, FrameStats& stats) override;
    [[nodiscard]] bool outdated(const Moment& moment) const override {
        return look_.outdated(moment);
    }

    /// Brings the visible cells up to date with the cameras, the edits and the clock, and reports
    /// the cells that look different.
    void follow(std::span<const View> cameras, std::int64_t time_ms, Damage& damage,
                CellVisits& visits);

    void paint(const Canvas& canvas, Point anchor, const View& view) const override;
    /// As of the last `follow`, if the layer is that simple.
    [[nodiscard]] std::optional<CellGrid> grid(const View& view) const;

    /// True only if it is sampled, and opaque all over the strip.
    [[nodiscard]] bool samples_hide(const View& view, Rect strip) const;

    [[nodiscard]] LayerLook& look() { return look_; }

private:
    struct Sight {
        std::uint32_t camera = 0;
        CellWindow window;
        bool first_frame = true;
        Rect area;  ///< The pixels of the map that the camera last saw.
    };

    void cells_changed(Rect area) noexcept override;
    void layout_changed() noexcept override;

    void match_cameras(std::span<const View> cameras);
    void follow_cells(const View& view, Sight& sight, bool turning, Damage& damage,
                      CellVisits& visits);
    void follow_samples(const View& view, bool turning, Damage& damage) const;
    [[nodiscard]] bool is_shown(const View& view) const;
    [[nodiscard]] Point anchor_in(const View& view) const;
    [[nodiscard]] const CellWindow& window_of(const View& view) const;
    void paint_cells(const Canvas& canvas, Point anchor, const View& view,
                     const LineStyle& style) const;

    std::shared_ptr<const Tilemap> tilemap_;
    EntryPart part_;
    LayerLook look_;

    std::vector<Sight> sights_;
    Rect edited_;  ///< Holds the cells that were set since the last `follow`.
};

}  // namespace rastile
