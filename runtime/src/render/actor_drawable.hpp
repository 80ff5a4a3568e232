#pragma once
#include "render/drawable.hpp"

namespace rastile {

class ActorDrawable final : public Drawable {
public:
    bool refresh(const Entry& entry, std::int64_t time_ms, FrameStats& stats) override;
    [[nodiscard]] bool outdated(std::int64_t time_ms) const override;
    void paint(const Canvas& canvas, Point anchor, const View& view) const override;

private:
    struct Look {
        Sprite sprite;
        Flip flip = Flip::none;
        Paint paint;
        Transform transform;
        Size period;  ///< Between repeats; 0 on an axis that has none.

        friend bool operator==(const Look&, const Look&) = default;
    };

    void take_animation(const Actor& actor);

    Look look_;
    Picture picture_;
    std::shared_ptr<const Animation> animation_;
    std::size_t frame_ = 0;
};

}  // namespace rastile
