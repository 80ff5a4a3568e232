#pragma once
#include "render/drawable.hpp"
#include "render/effects/effect_sprite.hpp"
#include "render/live_block.hpp"

namespace rastile {

class ActorDrawable final : public Drawable {
public:
    bool refresh(const Entry& entry, const FrameContext& context, FrameStats& stats) override;
    void prepare(PictureCache* cache) override;
    [[nodiscard]] bool outdated(const FrameContext& context) const override;
    void paint(const Canvas& canvas, Point anchor, const View& view) const override;

private:
    struct Appearance {
        Flip flip = Flip::none;
        Paint paint;
        Color wash = transparent;  ///< Set if it is the only effect.
        Transform transform;
        Size period;  ///< Between repeats; 0 on an axis that has none.

        friend bool operator==(const Appearance&, const Appearance&) = default;
    };
    /// A picture, and what remains to be done to it while drawing.
    struct Prepared {
        Picture picture;
        Paint paint;
        Color wash = transparent;
        Size period;
    };

    void set_animation(const Actor& actor);
    void set_live(const Actor& actor);
    [[nodiscard]] const Sprite& sprite_of(const Actor& actor, std::size_t frame);
    [[nodiscard]] Prepared prepared_in(PictureCache* cache) const;

    Sprite sprite_;
    Appearance appearance_;
    Picture shape_;                 ///< The sprite's bounds and warp. It has no block.
    bool is_transforming_ = false;  ///< Its scale or rotation has just changed.
    Prepared prepared_;
    std::optional<std::uint64_t> prepared_epoch_;
    std::shared_ptr<const Animation> animation_;
    Size largest_frame_;
    std::size_t frame_ = 0;
    std::unique_ptr<EffectSprite> effect_sprite_;  ///< Null if it has no effect but a wash.
    std::unique_ptr<LiveBlock> live_;
    bool shows_live_block_ = false;  ///< And not `sprite_`.
};

}  // namespace rastile
