#pragma once
#include <functional>
#include <vector>

#include "render/draw_key.hpp"
#include "render/layer_style.hpp"

namespace rastile {

/// The renderer behind `--no-cache`: it reads the whole scene for each frame, and draws it back to
/// front. It is the reference for the retained renderer's caching, culling and damage.
class PlainScene {
public:
    /// One thing to draw: a whole entry, or one cell of a placed tilemap.
    struct Piece {
        std::uint32_t slot = 0;
        Rect pixels;  ///< Holds all that it draws.
        Point cell;
        Tile tile = no_tile;
        std::function<void(const Canvas&)> paint;
    };
    using Visit = std::function<void(const Piece&)>;

    PlainScene(SceneState& scene, const FrameContext& context, FrameStats& stats);

    /// Replaces the canvas with what a view shows, before its camera's filters.
    void paint(const View& view, const Canvas& canvas, Color background) const;

    /// Visits what a view shows within `pixels`, from back to front.
    void for_each_piece(const View& view, Rect pixels, const Visit& visit) const;

private:
    struct Item {
        std::uint32_t slot = 0;
        DrawKey key;
        std::unique_ptr<Drawable> drawable;
        // Set for a layer.
        const Tilemap* tilemap = nullptr;
        LayerStyle* style = nullptr;
    };

    /// Calls `visit(item, top)` from back to front for what a view shows: once for each item, or
    /// for each `SortedRow` of it within `pixels`.
    void for_each_item(const View& view, Rect pixels,
                       const std::function<void(const Item&, std::optional<int>)>& visit) const;
    void paint_item(const Item& item, std::optional<int> top, const View& view,
                    const Canvas& canvas) const;
    void for_each_cell(const Item& item, std::optional<int> top, const View& view, Rect pixels,
                       const Visit& visit) const;

    FrameStats& stats_;
    std::vector<Item> items_;
};

/// Draws every pixel of the frame.
FrameStats draw_plainly(SceneState& scene, ImageView frame, const Kernels& kernels);

}  // namespace rastile
