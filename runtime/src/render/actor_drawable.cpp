#include "render/actor_drawable.hpp"

#include <cmath>

#include "render/effects/filters.hpp"
#include "render/repeated_picture.hpp"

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

/// Where a picture of this size lies once it is transformed.
Picture shape_of(Size size, const Transform& transform) {
    const Block block{.width = size.width,
                      .height = size.height,
                      .coverage = size.empty() ? Coverage::empty : Coverage::translucent};
    Picture shape = make_picture(block, transform);
    shape.block = nullptr;
    return shape;
}

/// One that is too large for the cache keeps a form of its own. That is made now, since making it
/// as it comes into view, or as its frame comes up, would allocate in mid-game.
void prepare_if_large(const Sprite& sprite, Flip flip) {
    if (sprite.size().area() > PictureCache::largest_area) (void)prepared(sprite, flip);
}

}  // namespace

void ActorDrawable::set_animation(const Actor& actor) {
    if (actor.live) return animation_.reset();
    if (animation_ == actor.animation && appearance_.flip == actor.flip) return;
    animation_ = actor.animation && !actor.animation->empty() ? actor.animation : nullptr;
    if (!animation_) return;
    Rect largest;
    for (const AnimationFrame& frame : *animation_) {
        largest = largest.united(Rect::at({}, flipped(frame.sprite.size(), actor.flip)));
        prepare_if_large(frame.sprite, actor.flip);
        if (actor.effects) (void)prepared(frame.sprite, actor.flip);
    }
    largest_frame_ = largest.size();
}

void ActorDrawable::set_live(const Actor& actor) {
    if (actor.live.get() == (live_ ? live_->picture() : nullptr)) return;
    live_ = actor.live ? std::make_unique<LiveBlock>(actor.live) : nullptr;
    // So that the new one is shaped and prepared, even if this refresh throws.
    appearance_.period = {-1, -1};
}

const Sprite& ActorDrawable::sprite_of(const Actor& actor, std::size_t frame) {
    static const Sprite none;
    shows_live_block_ = live_ && actor.flip == Flip::none && !effect_sprite_;
    if (live_) return shows_live_block_ ? none : live_->snapshot();
    return animation_ ? (*animation_)[frame].sprite : actor.sprite;
}

bool ActorDrawable::refresh(const Entry& entry, const FrameContext& context,
                            FrameStats& /*stats*/) {
    const auto& actor = std::get<Actor>(entry.thing);
    set_animation(actor);
    set_live(actor);
    const std::size_t frame = animation_ ? frame_at(*animation_, context.time_ms) : 0;
    if (actor.effects && !effect_sprite_ && *actor.effects != Effects{.wash = actor.effects->wash})
        effect_sprite_ = std::make_unique<EffectSprite>(context.frame);
    const Sprite& sprite = sprite_of(actor, frame);
    bool different = effect_sprite_ && effect_sprite_->refresh(sprite, actor.flip, *actor.effects,
                                                               context.frame, context.time_ms);
    frame_ = frame;  // Only now, so that a frame which is refused stays outdated.

    const int margin = effect_sprite_ ? effect_sprite_->margin() : 0;
    const Size size = flipped(live_ ? actor.live->size() : sprite.size(), actor.flip);
    const Appearance appearance{
        actor.flip, actor.paint,
        actor.effects && !effect_sprite_ ? actor.effects->wash : transparent,
        Transform{actor.pivot + to_vec2({margin, margin}), actor.scale, actor.rotation},
        repeat_period(actor, size)};
    const auto shape_with_margin = [&](Size inner) {
        return shape_of({inner.width + 2 * margin, inner.height + 2 * margin},
                        appearance.transform);
    };
    different = different || appearance != appearance_ || sprite != sprite_;
    if (different) {
        const bool is_transformed_anew = appearance.transform != appearance_.transform;
        is_transforming_ = is_transformed_anew && !sprite_.empty();
        if (is_transformed_anew || appearance.flip != appearance_.flip || sprite != sprite_ ||
            appearance.period != appearance_.period || effect_sprite_) {
            sprite_ = sprite;
            prepare_if_large(sprite_, actor.flip);
            shape_ = shape_with_margin(size);
        }
        appearance_ = appearance;
    }
    if (different || effect_sprite_) prepared_epoch_.reset();

    const EffectState* const effects = effect_sprite_ ? &effect_sprite_->effect_state() : nullptr;
    const bool shown = actor.visible && !actor.paint.invisible();
    footprint_ = {.position = snap(actor.position),
                  .bounds = shown ? repeated_bounds(shape_.bounds, appearance.period) : Rect{},
                  .anchoring = {actor.space, actor.parallax, actor.groups},
                  .z = actor.z,
                  .feet = actor.feet,
                  .animated = shown && (animation_ || effect_sprite_ || live_),
                  .effect_state = effects,
                  .has_frame_effects = effects != nullptr && !effects->idle()};
    if (shown && animation_) {
        // An empty frame has no outline, and the next may have one.
        const double outline = 2 + std::abs(actor.scale.x) + std::abs(actor.scale.y);
        footprint_.animated_bounds = repeated_bounds(
            inflated(shape_with_margin(largest_frame_).bounds, std::min(snap(outline), 1 << 20)),
            appearance.period);
    }
    if (live_) footprint_.changed_parts = live_->take_changes(shape_, appearance.transform);
    return different || (!footprint_.changed_parts.empty() && appearance.period != Size{});
}

ActorDrawable::Prepared ActorDrawable::prepared_in(PictureCache* cache) const {
    const auto& [flip, paint, wash, transform, period] = appearance_;
    Prepared result{shape_, paint, wash, period};
    if (shows_live_block_) {
        result.picture.block = &live_->block();
        return result;
    }
    // Each copy is washed apart, which differs from washing them together if they overlap.
    const bool copies_may_overlap = period != Size{} && shape_.warp;
    if (cache != nullptr && !effect_sprite_ && !live_ && !(copies_may_overlap && wash.a != 0)) {
        // A warp that changes on every frame would be used once, so it is left to the drawing.
        PictureRecipe recipe =
            PictureRecipe::of(is_transforming_ ? Picture{} : shape_, flip, paint);
        recipe.wash = wash;
        recipe.for_crowds = recipe == PictureRecipe{flip} && !shape_.warp && period == Size{};
        if (const Block* const block = cache->find(sprite_, recipe)) {
            result = {{block, shape_.bounds, recipe.warp ? std::nullopt : shape_.warp},
                      {.blend = paint.blend},
                      transparent,
                      period};
            const bool is_narrow = period.width > 0 && period.width < 128;
            if (!is_narrow || result.picture.warp || block->ink_right > period.width) return result;
            recipe.repeat_period = period.width;
            if (const Block* const wide = cache->find(sprite_, recipe)) {
                result.picture.block = wide;
                result.picture.bounds.width = result.period.width = wide->width;
            }
            return result;
        }
    }
    result.picture.block = effect_sprite_ ? &effect_sprite_->block(0) : &prepared(sprite_, flip);
    return result;
}

void ActorDrawable::prepare(PictureCache* cache) {
    if (footprint_.bounds.empty()) return;
    const std::uint64_t epoch = cache != nullptr ? cache->epoch() : 0;
    if (prepared_epoch_ != epoch) prepared_ = prepared_in(cache);
    prepared_epoch_ = epoch;
    const auto& [picture, paint, wash, period] = prepared_;
    const bool has_other_palettes = effect_sprite_ && footprint_.has_frame_effects;
    if (picture.block->coverage == Coverage::empty && !has_other_palettes) footprint_.bounds = {};
    const bool plain = !picture.warp && paint.plain() && wash.a == 0 && period == Size{} &&
                       !footprint_.has_frame_effects && !live_;
    footprint_.plain_block = plain ? picture.block : nullptr;
}

bool ActorDrawable::outdated(const FrameContext& context) const {
    return (animation_ && frame_at(*animation_, context.time_ms) != frame_) ||
           (live_ && live_->outdated()) ||
           (effect_sprite_ &&
            effect_sprite_->effect_state().outdated(context.frame, context.time_ms));
}

void ActorDrawable::paint(const Canvas& canvas, Point anchor, const View& view) const {
    const Size period = prepared_.period;
    if (footprint_.has_frame_effects) {
        const auto content = [&](const Canvas& target, const LineStyle& style) {
            Picture picture = prepared_.picture;
            picture.block = &effect_sprite_->block(style.palette);
            draw_repeated(target, picture, anchor + style.shift, period, style.paint);
        };
        const Canvas near =
            canvas.clipped(view.to_frame(footprint_.bounds.moved(anchor),
                                         footprint_.anchoring.space, footprint_.effect_margin()));
        if (near.clip().empty()) return;
        return footprint_.effect_state->paint(near, view.pixels, prepared_.paint, false,
                                              std::ref(content));
    }
    if (prepared_.wash.a == 0)
        return draw_repeated(canvas, prepared_.picture, anchor, period, prepared_.paint);
    const auto content = [&](const Canvas& target) {
        Paint unblended = prepared_.paint;
        unblended.blend = BlendMode::normal;
        draw_repeated(target, prepared_.picture, anchor, period, unblended);
    };
    Filters{{.wash = prepared_.wash}, nullptr, view.pixels, std::ref(content)}.paint(
        canvas.clipped(canvas.pixels_of(footprint_.bounds.moved(anchor))), prepared_.paint.blend);
}

}  // namespace rastile
