#pragma once
#include "render/drawable.hpp"

namespace rastile {

class ShapeDrawable final : public Drawable {
public:
    bool refresh(const Entry& entry, const FrameContext& /*context*/,
                 FrameStats& /*stats*/) override {
        const auto& shape = std::get<Shape>(entry.thing);
        const bool different =
            shape.color != color_ || shape.blend != blend_ || shape.figure != figure_;
        if (different) figure_ = shape.figure;
        color_ = shape.color;
        blend_ = shape.blend;
        footprint_ = {.position = snap(shape.position),
                      .bounds = shape.visible && color_.a != 0 ? figure_.bounds() : Rect{},
                      .anchoring = {shape.space, shape.parallax, shape.groups},
                      .z = shape.z};
        return different;
    }

    void paint(const Canvas& canvas, Point anchor, const View& /*view*/) const override {
        const int bottom = canvas.area().bottom() - anchor.y;
        for (const Rect part : figure_.parts()) {
            if (part.y >= bottom) break;
            canvas.fill(part.moved(anchor), color_, blend_);
        }
    }

private:
    Figure figure_;
    Color color_;
    BlendMode blend_ = BlendMode::normal;
};

}  // namespace rastile
