#pragma once
#include <vector>

#include "render/effects/effect_state.hpp"
#include "render/effects/outline.hpp"
#include "render/effects/recoloring.hpp"

namespace rastile {

/// An actor's effects, and its sprite in each of their palettes, with its outline.
class EffectSprite {
public:
    explicit EffectSprite(Size frame) : effect_state_(frame) {}

    /// Returns true if it may look different, other than by its effects' patches.
    bool refresh(const Sprite& sprite, Flip flip, const Effects& effects, Size frame,
                 std::int64_t time_ms);

    [[nodiscard]] const EffectState& effect_state() const { return effect_state_; }
    /// Valid until the next `refresh`.
    [[nodiscard]] const Block& block(std::size_t palette) const { return *forms_[palette].block; }
    /// By how many pixels a block is larger than the sprite, on each side.
    [[nodiscard]] int margin() const { return outline_.a != 0 && !sprite_.empty() ? 1 : 0; }

private:
    struct Form {
        RecoloredBlock recolored;
        OutlinedBlock outlined;
        const Block* block = nullptr;
    };

    EffectState effect_state_;
    Sprite sprite_;
    Flip flip_ = Flip::none;
    Color outline_ = transparent;
    bool recolored_ = false;
    std::vector<Form> forms_;  ///< By palette.
};

}  // namespace rastile
