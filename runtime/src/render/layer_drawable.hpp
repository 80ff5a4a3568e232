#pragma once
#include <vector>

#include "render/cell_grid.hpp"
#include "render/damage.hpp"
#include "render/drawable.hpp"

namespace rastile {

/// A placed tilemap: its stamps, and for each camera, its visible cells.
class LayerDrawable final : public Drawable, private CellWatcher {
public:
    explicit LayerDrawable(std::shared_ptr<const Tilemap> tilemap);
    LayerDrawable(const LayerDrawable&) = delete;
    LayerDrawable& operator=(const LayerDrawable&) = delete;
    ~LayerDrawable() override;

    bool refresh(const Entry& entry, std::int64_t time_ms, FrameStats& stats) override;
    [[nodiscard]] bool outdated(std::int64_t time_ms) const override;

    /// Brings the visible cells up to date with the cameras, the edits and the clock, and reports
    /// the cells that look different.
    void follow(std::span<const View> cameras, std::int64_t time_ms, Damage& damage,
                CellVisits& visits);

    void paint(const Canvas& canvas, Point anchor, const View& view) const override;

    /// As of the last `follow`, if the layer is that simple.
    [[nodiscard]] std::optional<CellGrid> grid(const View& view) const;

    [[nodiscard]] Stamps& stamps() { return stamps_; }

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
    [[nodiscard]] const CellWindow& window_of(const View& view) const;

    std::shared_ptr<const Tilemap> tilemap_;
    Stamps stamps_;
    Paint paint_;
    bool layout_changed_ = true;
    std::vector<Sight> sights_;
};

}  // namespace rastile
