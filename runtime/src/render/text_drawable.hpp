#pragma once
#include <string>
#include <vector>

#include "render/drawable.hpp"

namespace rastile {

class TextDrawable final : public Drawable {
public:
    bool refresh(const Entry& entry, const FrameContext& context, FrameStats& stats) override;
    void paint(const Canvas& canvas, Point anchor, const View& view) const override;

private:
    void pose_glyphs();

    // The layout, and what it was made from.
    bool laid_out_ = false;
    std::string value_;
    TextStyle style_;
    TextLayout layout_;

    // The same glyphs, flipped and rotated.
    Flip flip_ = Flip::none;
    double rotation_ = 0;
    std::vector<Picture> glyphs_;
    Rect ink_;

    Paint paint_;
    std::optional<Shadow> shadow_;
};

}  // namespace rastile
