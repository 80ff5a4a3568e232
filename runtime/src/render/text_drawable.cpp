#include "render/text_drawable.hpp"

#include <utility>

#include "render/blit_batch.hpp"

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
    const bool recolored = paint != paint_ || shadow != shadow_ || text.spans != spans_;
    paint_ = paint;
    shadow_ = shadow;
    if (recolored) spans_ = text.spans;
    if (reposed || recolored) color_glyphs();

    Rect bounds = paint_.invisible() && (spans_.empty() || paint_.opacity == 0) ? Rect{} : ink_;
    if (shadow_ && paint_.opacity != 0) bounds = bounds.united(ink_.moved(shadow_->offset));
    footprint_ = {.position = snap(text.position),
                  .bounds = text.visible ? bounds : Rect{},
                  .anchoring = {text.space, text.parallax, text.groups},
                  .z = text.z};
    if (reposed || recolored) prepared_epoch_.reset();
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
        const Picture posed = make_picture(prepared(*glyph.sprite, flip_), transform);
        ink_ = ink_.united(posed.bounds);
        glyphs_.push_back({posed, ink_.empty() ? INT32_MIN : ink_.bottom()});
    }
    int highest = INT32_MAX;
    for (auto glyph = glyphs_.rbegin(); glyph != glyphs_.rend(); ++glyph) {
        if (!glyph->picture.bounds.empty()) highest = std::min(highest, glyph->picture.bounds.y);
        glyph->highest_to_come = highest;
    }
}

void TextDrawable::color_glyphs() {
    for (Glyph& glyph : glyphs_) glyph.color = paint_.tint;
    const std::vector<std::size_t>& offsets = layout_.offsets;
    for (const ColorSpan& span : spans_) {
        auto offset = std::lower_bound(offsets.begin(), offsets.end(), span.start);
        for (; offset != offsets.end() && *offset - span.start < span.length; ++offset) {
            glyphs_[offset - offsets.begin()].color = span.color;
        }
    }
}

void TextDrawable::prepare(PictureCache* cache) {
    const std::uint64_t epoch = cache != nullptr ? cache->epoch() : 0;
    if (std::exchange(prepared_epoch_, epoch) == epoch) return;
    for (std::size_t index = 0; index < glyphs_.size(); ++index) {
        Glyph& glyph = glyphs_[index];
        glyph.prepared = {};
        // No two rotated glyphs would share a picture.
        if (cache == nullptr || rotation_ != 0 || glyph.picture.bounds.empty()) continue;
        for (int pass = shadow_ ? 0 : 1; pass < 2; ++pass) {
            glyph.prepared[pass] =
                cache->find(*layout_.glyphs[index].sprite,
                            PictureRecipe::of(glyph.picture, flip_, paint_of(glyph, pass)));
        }
    }
}

void TextDrawable::paint(const Canvas& canvas, Point anchor, const View& /*view*/) const {
    BlitBatch batch(canvas);
    for (int pass = shadow_ ? 0 : 1; pass < 2; ++pass) {
        const Point at = pass == 0 && shadow_ ? anchor + shadow_->offset : anchor;
        const Rect area = canvas.area().moved(-at);
        auto glyph =
            std::upper_bound(glyphs_.begin(), glyphs_.end(), area.y,
                             [](int y, const Glyph& other) { return y < other.lowest_so_far; });
        for (; glyph != glyphs_.end() && glyph->highest_to_come < area.bottom(); ++glyph) {
            const Rect bounds = glyph->picture.bounds;
            if (!bounds.overlaps(area)) continue;
            if (const Block* const block = glyph->prepared[pass]) {
                batch.add({block, at.x + bounds.x, at.y + bounds.y});
            } else {
                batch.flush();
                canvas.draw(glyph->picture, at, paint_of(*glyph, pass));
            }
        }
    }
    batch.flush();
}

}  // namespace rastile
