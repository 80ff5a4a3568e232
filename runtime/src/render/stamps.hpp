#pragma once
#include <rastile/tilemap/tilemap.hpp>

#include <span>
#include <vector>

#include "raster/canvas.hpp"
#include "render/effects/recoloring.hpp"
#include "render/picture_cache.hpp"
#include "tilemap/cell_store.hpp"

namespace rastile {

struct StampOptions {
    std::vector<std::uint32_t> front_tiles;
    bool front = false;  ///< Only those tiles draw. Otherwise, only the others do.
    bool recolored = false;
};

/// How each distinct tile of a tilemap is drawn: its *stamp*, a short list of pictures relative to
/// the corner of its cell. Plain, flipped, oversized, stacked and animated tiles are all stamps.
class Stamps {
public:
    explicit Stamps(StampOptions options);

    /// Prepares the tiles that the map has gained, every frame of them, so that scrolling and
    /// animating never have to.
    void extend(const Tilemap& tilemap);
    [[nodiscard]] bool covers(const Tilemap& tilemap) const {
        return stamps_.size() == store_of(tilemap).distinct().size();
    }

    /// Shows each animated tile's frame for this time.
    void set_time(std::int64_t time_ms);
    void recolor(const Recoloring& recoloring);
    /// Replaces each picture with one that has the tint and opacity of `paint` already. With a
    /// null cache, or if not all can be, it puts the plain ones back and returns false.
    bool apply_paint(PictureCache* cache, const Paint& paint);
    /// The pixels of all the pictures together.
    [[nodiscard]] std::int64_t area() const { return area_; }
    /// True if there are pictures, and none can be recoloured.
    [[nodiscard]] bool are_all_true_color() const { return any_true_color_ && recolored_.empty(); }

    // A stamp changes when its animation or a palette cycle advances.
    [[nodiscard]] bool may_animate(TileKey key) const { return stamps_[key].may_animate; }
    [[nodiscard]] bool changed(TileKey key) const { return stamps_[key].changed; }
    [[nodiscard]] std::span<const TileKey> changed_keys() const { return changed_keys_; }
    void note_change(TileKey key);
    void forget_changes();

    /// Holds every stamp, and any other tile of the same sheets, so that edits seldom change it.
    [[nodiscard]] Rect reach() const { return reach_; }
    /// Holds every frame of one stamp.
    [[nodiscard]] Rect bounds(TileKey key) const { return stamps_[key].bounds; }

    void draw(const Canvas& canvas, TileKey key, Point corner, const Paint& paint) const;

    //// Whether `cutout_pixels` is all that there is to draw.
    [[nodiscard]] bool are_whole_cells() const {
        return has_grid() && all_suit_grid() && !any_blended_ && reach_ == Rect::at({}, cell_);
    }

    // By key: the stamp as one plain blit. The block is null for an empty or a complex stamp.
    [[nodiscard]] std::span<const Blit> blits() const { return blits_; }
    /// Whether some stamp needs more than its blit.
    [[nodiscard]] bool any_complex() const { return any_complex_; }

    /// Whether the map is orthogonal, and each stamp keeps within its cell.
    [[nodiscard]] bool fit_their_cells() const { return fit_; }
    /// Whether the map is orthogonal, with small cells that some stamp fills exactly. The rest has
    /// a meaning only if so.
    [[nodiscard]] bool has_grid() const { return !clear_cell_.empty() && any_cell_sized_; }
    /// Whether a stamp is at most one blit, within its cell, in every frame.
    [[nodiscard]] bool suits_grid(TileKey key) const { return stamps_[key].suits_grid; }
    [[nodiscard]] bool all_suit_grid() const { return fit_ && !any_complex_; }

    // By key:
    /// Set for a stamp that fills its cell with opaque pixels.
    [[nodiscard]] std::span<const Pixel* const> solid_pixels() const { return solid_pixels_; }
    /// For a stamp that fills its cell with opaque and clear pixels, those; else a clear cell.
    [[nodiscard]] std::span<const Pixel* const> cutout_pixels() const { return cutout_pixels_; }
    /// The blits that `cutout_pixels` leaves out.
    [[nodiscard]] std::span<const Blit> blended_blits() const { return blended_blits_; }
    [[nodiscard]] bool any_blended() const { return any_blended_; }

private:
    struct Part {
        Picture picture;
        std::uint8_t opacity = 255;
        const Sprite* sprite = nullptr;
        Flip flip = Flip::none;
    };
    /// A range of `parts_`.
    struct Frame {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    struct Stamp {
        Frame shown;
        Rect bounds;
        bool may_animate = false;
        bool changed = false;
        bool suits_grid = true;
    };
    struct TileAnimation {
        TileKey key = 0;
        std::span<const TileFrame> timing;
        std::vector<Frame> frames;
        std::size_t current = 0;
    };

    struct Recolored {
        TileKey key = 0;
        std::uint32_t part = 0;
        RecoloredBlock picture;
    };

    void add_stamp(const Tilemap& tilemap, Tile tile);
    Frame add_frame(const Projection& projection, const Sheet& sheet, std::uint32_t index,
                    Tile flags);
    [[nodiscard]] Blit as_blit(Frame frame) const;
    void show(TileKey key, Frame frame);

    StampOptions options_;
    std::vector<Stamp> stamps_;
    std::vector<Blit> blits_;
    std::vector<Part> parts_;
    std::vector<TileAnimation> animations_;
    std::vector<std::unique_ptr<Recolored>> recolored_;
    bool any_true_color_ = false;
    bool has_paint_ = false;
    std::int64_t area_ = 0;
    std::vector<TileKey> changed_keys_;
    Rect reach_;
    bool any_complex_ = false;

    Size cell_;
    bool fit_ = false;
    bool any_cell_sized_ = false;
    bool any_blended_ = false;
    std::vector<Pixel> clear_cell_;
    std::vector<const Pixel*> solid_pixels_;
    std::vector<const Pixel*> cutout_pixels_;
    std::vector<Blit> blended_blits_;
};

}  // namespace rastile
