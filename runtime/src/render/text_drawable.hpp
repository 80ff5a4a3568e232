#pragma once
#include <array>
#include <string>
#include <vector>

#include "render/drawable.hpp"

namespace rastile {

class TextDrawable final : public Drawable {
public:
    bool refresh(const Entry& entry, const FrameContext& context, FrameStats& stats) override;
    void prepare(PictureCache* cache) override;
    void paint(const Canvas& canvas, Point anchor, const View& view) const override;

private:
    struct Glyph {
        Picture picture;
        // Neither falls from one glyph to the next, so a binary search finds those in some rows.
        int lowest_so_far = 0;
        int highest_to_come = 0;
        /// Its shadow and itself, scaled and coloured. Null if the cache does not have them.
        std::array<const Block*, 2> prepared{};
        Color color;
    };

    void pose_glyphs();
    void color_glyphs();
    /// Of the shadow (0), or of the text itself (1).
    [[nodiscard]] Paint paint_of(const Glyph& glyph, int pass) const {
        return {pass == 0 && shadow_ ? shadow_->color : glyph.color, paint_.opacity};
    }

    // The layout, and what it was made from.
    bool laid_out_ = false;
    std::string value_;
    TextStyle style_;
    TextLayout layout_;

    // The same glyphs, flipped and rotated.
    Flip flip_ = Flip::none;
    double rotation_ = 0;
    std::vector<Glyph> glyphs_;
    Rect ink_;

    Paint paint_;
    std::vector<ColorSpan> spans_;
    std::optional<Shadow> shadow_;
    std::optional<std::uint64_t> prepared_epoch_;
};

}  // namespace rastile
