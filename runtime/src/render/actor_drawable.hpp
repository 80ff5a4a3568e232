#pragma once
#include "effects/treated_sprite.hpp"
#include "render/drawable.hpp"

namespace rastile {

class ActorDrawable final : public Drawable {
public:
    bool refresh(const Entry& entry, const Moment& moment, FrameStats& stats) override;
    [[nodiscard]] bool outdated(const Moment& moment) const override;
    void paint(const Canvas& canvas, Point anchor, const View& view) const override;

private:
    struct Look {
        Flip flip = Flip::none;
        Paint paint;
        Transform transform;
        Size period;  ///< Between repeats; 0 on an axis that has none.

        friend bool operator==(const Look&, const Look&) = default;
    };

    void take_animation(const Actor& actor);
    void paint_copies(const Canvas& canvas, const Picture& picture, Point anchor,
                      const Paint& paint) const;

    Sprite sprite_;
    Look look_;
    Picture picture_;
    std::shared_ptr<const Animation> animation_;
    std::size_t frame_ = 0;
    std::unique_ptr<TreatedSprite> treated_;  ///< Null if it has no effects.
};

}  // namespace rastile
