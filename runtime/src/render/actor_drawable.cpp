#include "render/actor_drawable.hpp"

#include <cmath>

namespace rastile {
namespace {

Size repeat_period(const Actor& actor, Size size) {
    if (actor.rotation != 0) return {};
    const auto scaled = [](int length, double scale) {
        return std::max(1, snap(length * std::abs(scale) + 0.5));
    };
    return {actor.repeat_x ? scaled(size.width, actor.scale.x) : 0,
            actor.repeat_y ? scaled(size.height, actor.scale.y) : 0};
}

Rect repeated_bounds(Rect bounds, Size period) {
    if (bounds.empty()) return {};
    constexpr int endless = 2 * max_coordinate;
    if (period.width > 0) bounds = {-endless, bounds.y, 2 * endless, bounds.height};
    if (period.height > 0) bounds = {bounds.x, -endless, bounds.width, 2 * endless};
    return bounds;
}

/// The first and the last shift, on one axis, at which a repeating picture touches the area.
std::pair<int, int> repeat_shifts(int start, int length, int period, int area_start, int area_end) {
    if (period == 0) return {0, 0};
    return {ceil_div(area_start - start - length + 1, period) * period,
            floor_div(area_end - 1 - start, period) * period};
}

}  // namespace

void ActorDrawable::prepare_animation(const Actor& actor) {
    if (animation_ == actor.animation && appearance_.flip == actor.flip) return;
    animation_ = actor.animation && !actor.animation->empty() ? actor.animation : nullptr;
    if (!animation_) return;
    // Now rather than as each frame comes up, which would allocate in mid-game.
    for (const AnimationFrame& frame : *animation_)
        (void)prepared_for_actors(frame.sprite, actor.flip);
}

bool ActorDrawable::refresh(const Entry& entry, const FrameContext& context,
                            FrameStats& /*stats*/) {
    const auto& actor = std::get<Actor>(entry.thing);
    prepare_animation(actor);
    const std::size_t frame = animation_ ? frame_at(*animation_, context.time_ms) : 0;
    const Sprite& sprite = animation_ ? (*animation_)[frame].sprite : actor.sprite;
    if (actor.effects && !effect_sprite_)
        effect_sprite_ = std::make_unique<EffectSprite>(context.frame);
    bool different = effect_sprite_ && effect_sprite_->refresh(sprite, actor.flip, *actor.effects,
                                                               context.frame, context.time_ms);
    frame_ = frame;  // Only now, so that a frame which is refused stays outdated.

    const int margin = effect_sprite_ ? effect_sprite_->margin() : 0;
    const Appearance appearance{
        actor.flip, actor.paint,
        Transform{actor.pivot + to_vec2({margin, margin}), actor.scale, actor.rotation},
        repeat_period(actor, flipped(sprite.size(), actor.flip))};
    different = different || appearance != appearance_ || sprite != sprite_;
    appearance_ = appearance;
    if (sprite != sprite_) sprite_ = sprite;
    if (different || effect_sprite_) {
        picture_ = make_picture(effect_sprite_ ? effect_sprite_->block(0)
                                               : prepared_for_actors(sprite_, appearance.flip),
                                appearance.transform);
    }

    const EffectState* const effect_state =
        effect_sprite_ ? &effect_sprite_->effect_state() : nullptr;
    const bool shown = actor.visible && !actor.paint.invisible();
    const bool plain = !picture_.warp && actor.paint.plain() && appearance_.period == Size{} &&
                       (!effect_sprite_ || effect_state->idle());
    footprint_ = {.position = snap(actor.position),
                  .bounds = shown ? repeated_bounds(picture_.bounds, appearance_.period) : Rect{},
                  .anchoring = {actor.space, actor.parallax, actor.groups},
                  .z = actor.z,
                  .feet = actor.feet,
                  .plain_block = plain ? picture_.block : nullptr,
                  .animated = shown && (animation_ || effect_sprite_),
                  .effect_state = effect_state};
    return different;
}

bool ActorDrawable::outdated(const FrameContext& context) const {
    return (animation_ && frame_at(*animation_, context.time_ms) != frame_) ||
           (effect_sprite_ &&
            effect_sprite_->effect_state().outdated(context.frame, context.time_ms));
}

void ActorDrawable::paint(const Canvas& canvas, Point anchor, const View& view) const {
    if (!effect_sprite_) return paint_copies(canvas, picture_, anchor, appearance_.paint);
    const auto content = [&](const Canvas& target, const LineStyle& style) {
        Picture picture = picture_;
        picture.block = &effect_sprite_->block(style.palette);
        paint_copies(target, picture, anchor + style.shift, style.paint);
    };
    const Rect bounds = footprint_.bounds.moved(anchor);
    const Canvas near = canvas.clipped(
        view.to_frame(bounds, footprint_.anchoring.space, footprint_.effect_margin()));
    if (!near.clip().empty())
        effect_sprite_->effect_state().paint(near, view.pixels, appearance_.paint, false,
                                             std::ref(content));
}

void ActorDrawable::paint_copies(const Canvas& canvas, const Picture& picture, Point anchor,
                                 const Paint& paint) const {
    const Size period = appearance_.period;
    if (period == Size{}) return canvas.draw(picture, anchor, paint);
    const Rect area = canvas.area();
    const Rect one = picture.bounds.moved(anchor);
    const auto [left, right] = repeat_shifts(one.x, one.width, period.width, area.x, area.right());
    const auto [top, bottom] =
        repeat_shifts(one.y, one.height, period.height, area.y, area.bottom());
    for (int y = top; y <= bottom; y += std::max(period.height, 1)) {
        for (int x = left; x <= right; x += std::max(period.width, 1)) {
            canvas.draw(picture, anchor + Point{x, y}, paint);
        }
    }
}

}  // namespace rastile
