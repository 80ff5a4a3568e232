#pragma once
#include <rastile/raster/sprite_sheet.hpp>
#include <rastile/runtime/game/stage.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace rastile {

/// Plays a sprite sheet's named animations on an actor, each from its first frame. For a simple
/// loop on the scene's clock, use `Actor::animation` instead. The stage must outlive it.
class Animator {
public:
    /// Shows the sheet's first frame. Throws `bad-argument` on a null sheet, or `stale-id`.
    Animator(Stage& stage, ActorId actor, std::shared_ptr<const SpriteSheet> sheet);

    /// Shows the animation `tag`; call it on every tick. It sets the actor's sprite, flip and
    /// pivot, and restarts only when the tag changes. Throws `unknown-animation`.
    void play(std::string_view tag, Flip flip = Flip::none);
    /// Makes the next `play` restart, even with the same tag.
    void rewind() noexcept { tag_.clear(); }

    [[nodiscard]] ActorId actor() const noexcept { return actor_; }
    [[nodiscard]] const std::string& tag() const noexcept { return tag_; }
    /// The current frame's index within the animation.
    [[nodiscard]] std::size_t frame() const noexcept { return frame_; }
    /// True once the animation has played through, whether it then loops or stays.
    [[nodiscard]] bool finished() const noexcept { return finished_; }

private:
    Stage* stage_;
    ActorId actor_;
    std::shared_ptr<const SpriteSheet> sheet_;
    std::string tag_;
    std::int64_t start_ms_ = 0;
    std::size_t frame_ = 0;
    bool finished_ = false;
};

}  // namespace rastile
