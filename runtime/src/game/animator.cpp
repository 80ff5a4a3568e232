#include <rastile/runtime/game/animator.hpp>
#include <rastile/runtime/game/game.hpp>

#include <utility>

namespace rastile {

Animator::Animator(Stage& stage, ActorId actor, std::shared_ptr<const SpriteSheet> sheet)
    : stage_(&stage), actor_(actor), sheet_(std::move(sheet)) {
    if (!sheet_) throw Error("bad-argument", "an animator has no sheet", "give it one");
    Actor& shown = stage.scene.edit(actor);
    shown.animation = nullptr;
    shown.sprite = sheet_->frames()->front().sprite;
    shown.pivot = sheet_->pivot(shown.flip);
}

void Animator::play(std::string_view tag, Flip flip) {
    const auto newest = stage_->game.assets.newest(sheet_);
    // An artist who renames a tag should not bring the running game down.
    if (newest->has_animation(tag)) sheet_ = newest;
    const Animation& frames = *sheet_->animation(tag);
    Scene& scene = stage_->scene;
    if (tag != tag_) {
        tag_ = tag;
        start_ms_ = scene.time_ms();
    }
    const std::int64_t time_ms = scene.time_ms() - start_ms_;
    std::int64_t length_ms = 0;
    for (const AnimationFrame& each : frames) length_ms += each.duration_ms;
    frame_ = frame_at(frames, time_ms);
    finished_ = time_ms > length_ms;

    Actor& actor = scene.edit(actor_);
    actor.sprite = frames[frame_].sprite;
    actor.flip = flip;
    actor.pivot = sheet_->pivot(flip);
}

}  // namespace rastile
