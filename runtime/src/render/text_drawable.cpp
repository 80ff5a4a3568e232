#include "render/text_drawable.hpp"

namespace rastile {

bool TextDrawable::refresh(const Entry& entry, const FrameContext& /*context*/, FrameStats& stats) {
    const auto& text = std::get<Text>(entry.thing);
    const bool reworded = !laid_out_ || text.value != value_ || !(text.style == style_);
    if (reworded) {
        laid_out_ = false;
        value_ = text.value;
        style_ = text.style;
        lay_out_text(value_, style_, layout_);
        laid_out_ = true;
        ++stats.text_layouts;
    }
    const bool reposed = reworded || text.flip != flip_ || text.rotation != rotation_;
    if (reposed) {
        flip_ = text.flip;
        rotation_ = text.rotation;
        pose_glyphs();
    }
    const Paint paint{.tint = text.color, .opacity = text.opacity};
    std::optional<Shadow> shadow = text.shadow;
    if (shadow) shadow->offset = snap(to_vec2(shadow->offset));  // Within the world.
    const bool recolored = paint != paint_ || shadow != shadow_;
    paint_ = paint;
    shadow_ = shadow;

    Rect bounds = paint_.invisible() ? Rect{} : ink_;
    if (shadow_ && paint_.opacity != 0) bounds = bounds.united(ink_.moved(shadow_->offset));
    footprint_ = {.position = snap(text.position),
                  .bounds = text.visible ? bounds : Rect{},
                  .anchoring = {text.space, text.parallax, text.groups},
                  .z = text.z};
    return reposed || recolored;
}

void TextDrawable::pose_glyphs() {
    const int size = style_.size;
    glyphs_.clear();
    glyphs_.reserve(layout_.glyphs.capacity());
    ink_ = {};
    for (const PlacedGlyph& glyph : layout_.glyphs) {
        const Size picture = glyph.sprite->size();
        const Rect box = Rect::at(glyph.position, {picture.width * size, picture.height * size});
        const Vec2 corner = to_vec2(flipped(box, layout_.size, flip_).origin());
        const Transform transform{.scale = to_vec2({size, size}),
                                  .rotation = rotation_,
                                  .offset = rotation_ == 0 ? corner : rotated(corner, rotation_)};
        glyphs_.push_back(make_picture(prepared(*glyph.sprite, flip_), transform));
        ink_ = ink_.united(glyphs_.back().bounds);
    }
}

void TextDrawable::paint(const Canvas& canvas, Point anchor, const View& /*view*/) const {
    const auto draw_glyphs = [&](Point at, const Paint& paint) {
        const Rect area = canvas.area().moved(-at);
        for (const Picture& glyph : glyphs_) {
            if (glyph.bounds.overlaps(area)) canvas.draw(glyph, at, paint);
        }
    };
    if (shadow_) draw_glyphs(anchor + shadow_->offset, {shadow_->color, paint_.opacity});
    draw_glyphs(anchor, paint_);
}

}  // namespace rastile
