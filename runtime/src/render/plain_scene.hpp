#pragma once
#include <functional>
#include <vector>

#include "render/draw_key.hpp"
#include "render/stamps.hpp"

namespace rastile {

/// A scene read from nothing, for one frame. It keeps nothing and skips nothing, which makes it
/// the judge of every optimisation in the retained renderer.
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

    PlainScene(SceneState& scene, FrameStats& stats);

    /// Visits what a view shows within `pixels`, from back to front.
    void for_each_piece(const View& view, Rect pixels, const Visit& visit) const;

private:
    struct Item {
        std::uint32_t slot = 0;
        DrawKey key;
        std::unique_ptr<Drawable> drawable;
    };

    void for_each_cell(const Item& item, const View& view, Rect pixels, const Visit& visit) const;

    SceneState& scene_;
    FrameStats& stats_;
    std::vector<Item> items_;
};

/// Draws every pixel of the frame.
FrameStats draw_plainly(SceneState& scene, ImageView frame, const Kernels& kernels);

}  // namespace rastile
