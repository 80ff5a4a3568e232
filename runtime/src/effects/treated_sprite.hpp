#pragma once
#include <vector>

#include "effects/outline.hpp"
#include "effects/recoloring.hpp"
#include "effects/treatment.hpp"

namespace rastile {

/// An actor's effects, and its sprite in each of their palettes, with its outline.
class TreatedSprite {
public:
    explicit TreatedSprite(Size frame) : treatment_(frame) {}

    /// Gives true if it may look different, other than by the treatment's patches.
    bool refresh(const Sprite& sprite, Flip flip, const Effects& effects, Size frame,
                 std::int64_t time_ms);

    [[nodiscard]] const Treatment& treatment() const { return treatment_; }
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

    Treatment treatment_;
    Sprite sprite_;
    Flip flip_ = Flip::none;
    Color outline_ = transparent;
    bool recolored_ = false;
    std::vector<Form> forms_;  ///< By palette.
};

}  // namespace rastile
