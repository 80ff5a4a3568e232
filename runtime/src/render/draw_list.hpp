#pragma once
#include <vector>

#include "render/damage.hpp"
#include "render/draw_order.hpp"

namespace rastile {

class LayerDrawable;

/// A scene as it was last drawn. Bringing it up to date says which pixels have to follow.
class DrawList : public Attachment {
public:
    /// The list that is attached to a scene, made on first use.
    [[nodiscard]] static DrawList& of(SceneState& scene);

    /// Applies the scene's changes. The cost depends on those, the layers and the animated actors.
    void update(SceneState& scene, const FrameContext& context, const Views& views, Damage& damage,
                FrameStats& stats);

    /// Counts updates, so that a renderer can tell whether another has taken changes from it.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] const PaintOrder& order() const { return order_; }
    [[nodiscard]] const Drawable& drawable(std::uint32_t id) const {
        return *records_[id].drawable;
    }
    /// Null if the id holds something else.
    [[nodiscard]] const LayerDrawable* layer(std::uint32_t id) const { return records_[id].layer; }
    /// Bands that begin where the rows of the rearmost grid do, so that its tiles are drawn whole.
    [[nodiscard]] Bands suitable_bands(const View& view) const;
    [[nodiscard]] const Anchoring& anchoring(std::uint32_t id) const {
        return records_[id].anchoring;
    }

    [[nodiscard]] EffectMargin effect_margin(std::uint32_t id) const {
        return records_[id].effect_margin;
    }

private:
    /// By id. It outlasts a removed entry until the next update, which needs to know where it
    /// was.
    struct Record {
        Drawable* drawable = nullptr;
        LayerDrawable* layer = nullptr;  ///< The same object, if it is one.
        Anchoring anchoring;
        EffectMargin effect_margin;
        int row_height = 0;  ///< Of a layer's cells.
        bool animated = false;
        bool listed = false;  ///< In `animated_`.
    };

    /// What one update works with.
    struct Update {
        SceneState& scene;
        const FrameContext& context;
        const Views& views;
        Damage& damage;
        FrameStats& stats;
    };

    /// Damages all that an item may show in, or only where that meets some `patches`.
    void add_damage(const DrawItem& item, const Update& update,
                    const std::span<const Rect>* patches = nullptr) const;
    void apply_moves(const Update& update);
    void update_item(std::uint32_t id, const Update& update);

    PaintOrder order_;
    std::vector<Record> records_;
    std::vector<std::uint32_t> animated_;
    std::uint64_t revision_ = 0;
};

}  // namespace rastile
