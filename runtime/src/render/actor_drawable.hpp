#pragma once
#include "render/drawable.hpp"
#include "render/effects/effect_sprite.hpp"

namespace rastile {

class ActorDrawable final : public Drawable {
public:
    bool refresh(const Entry& entry, const FrameContext& context, FrameStats& stats) override;
    [[nodiscard]] bool outdated(const FrameContext& context) const override;
    void paint(const Canvas& canvas, Point anchor, const View& view) const override;

private:
    struct Appearance {
        Flip flip = Flip::none;
        Paint paint;
        Transform transform;
        Size period;  ///< Between repeats; 0 on an axis that has none.

        friend bool operator==(const Appearance&, const Appearance&) = default;
    };

    void prepare_animation(const Actor& actor);
    void paint_copies(const Canvas& canvas, const Picture& picture, Point anchor,
                      const Paint& paint) const;

    Sprite sprite_;
    Appearance appearance_;
    Picture picture_;
    std::shared_ptr<const Animation> animation_;
    std::size_t frame_ = 0;
    std::unique_ptr<EffectSprite> effect_sprite_;  ///< Null if it has no effects.
};

}  // namespace rastile
