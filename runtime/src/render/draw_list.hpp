#pragma once
#include <vector>

#include "render/damage.hpp"
#include "render/draw_order.hpp"

namespace rastile {

class LayerDrawable;

/// A scene as it was last drawn. Bringing it up to date says which pixels have to follow.
class DrawList {
public:
    /// Takes up all that has changed. It costs the changes, the layers and the animated actors.
    void update(SceneState& scene, const Views& views, Damage& damage, FrameStats& stats);

    /// Counts updates, so that a renderer can tell whether another has taken changes from it.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] const PaintOrder& order() const { return order_; }
    [[nodiscard]] const Drawable& drawable(std::uint32_t slot) const {
        return *records_[slot].drawable;
    }
    /// Null if the slot holds something else.
    [[nodiscard]] const LayerDrawable* layer(std::uint32_t slot) const {
        return records_[slot].layer;
    }
    /// Bands that begin where the rows of the hindmost grid do, so that its tiles are drawn whole.
    [[nodiscard]] Bands suitable_bands(const View& view) const;
    [[nodiscard]] const Anchoring& anchoring(std::uint32_t slot) const {
        return records_[slot].anchoring;
    }

private:
    /// By slot. It outlasts a removed entry until the next update, which needs to know where it
    /// was.
    struct Record {
        Drawable* drawable = nullptr;
        LayerDrawable* layer = nullptr;  ///< The same object, if it is one.
        Anchoring anchoring;
        int row_height = 0;  ///< Of a layer's cells.
        bool restless = false;
        bool listed = false;  ///< In `restless_`.
    };

    void add_damage(const DrawItem& item, const Views& views, Damage& damage) const;
    void take_moves(std::span<const Move> moves, const Views& views, Damage& damage);
    void take_entry(std::uint32_t slot, SceneState& scene, const Views& views, Damage& damage,
                    FrameStats& stats);

    PaintOrder order_;
    std::vector<Record> records_;
    std::vector<std::uint32_t> restless_;
    std::uint64_t revision_ = 0;
};

}  // namespace rastile
