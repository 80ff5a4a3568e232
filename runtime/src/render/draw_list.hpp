#pragma once
#include <vector>

#include "render/damage.hpp"
#include "render/draw_order.hpp"
#include "render/spatial_index.hpp"

namespace rastile {

class LayerDrawable;
struct SortedRow;

/// A scene as it was last drawn. Bringing it up to date says which pixels have to follow.
///
/// An item is *awake* while it is near a camera: only those are animated, sorted and drawn. The
/// rest sleep in a spatial index, and cost nothing until they are edited or a camera comes near.
class DrawList : public Attachment {
public:
    /// What one update works with.
    struct Update {
        SceneState& scene;
        const FrameContext& context;
        const Views& views;
        PictureCache& cache;
        Damage& damage;
        FrameStats& stats;
    };

    /// The list that is attached to a scene, made on first use.
    [[nodiscard]] static DrawList& of(SceneState& scene);

    /// Applies the scene's changes. The cost depends on those, and on the items that are awake.
    void update(const Update& update);

    /// Counts updates, so that a renderer can tell whether another has taken changes from it.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] const PaintOrder& order() const { return order_; }
    [[nodiscard]] const Drawable& drawable(std::uint32_t id) const {
        return *records_[id].drawable;
    }
    /// Null if the id holds something else.
    [[nodiscard]] const LayerDrawable* layer(std::uint32_t id) const { return records_[id].layer; }
    [[nodiscard]] const Anchoring& anchoring(std::uint32_t id) const {
        return records_[id].anchoring;
    }
    [[nodiscard]] EffectMargin effect_margin(std::uint32_t id) const {
        return records_[id].effect_margin;
    }

    /// The rearmost layer of small cells, as a view sees it.
    struct Ground {
        Point anchor;
        int row_height = 0;  ///< 0 if there is no such layer.
    };
    [[nodiscard]] Ground ground(const View& view) const;

    /// Adds the rows of every sorted layer that may show within `pixels`.
    void list_rows(const View& view, Rect pixels, std::vector<SortedRow>& rows) const;
    /// The most blits that the swarms near a camera can have, with two marks for each swarm.
    [[nodiscard]] std::size_t swarm_capacity() const;

private:
    /// By id. It outlasts a removed entry until the next update, which needs to know where it was.
    struct Record {
        Drawable* drawable = nullptr;
        LayerDrawable* layer = nullptr;  ///< The same object, if it is one.
        const Swarm* swarm = nullptr;
        Anchoring anchoring;
        EffectMargin effect_margin;
        Rect reach;          ///< All that it may come to draw by itself, from its position.
        int row_height = 0;  ///< Of a layer's cells.

        bool has_effects = false;
        bool has_frame_effects = false;
        bool animated = false;  ///< And awake.
        bool listed = false;    ///< In `animated_`.
    };

    /// Damages all that an item may show in, or only where that meets some `patches`.
    static void add_damage(const DrawItem& item, const Record& record, const Update& update,
                           const std::span<const Rect>* patches = nullptr);
    void damage_what_does_not_slide(const View& view, Damage& damage) const;
    void apply_moves(const Update& update);
    void update_item(std::uint32_t id, const Update& update);

    /// Puts an item to sleep if it is far from every camera, and returns whether it did.
    bool sleep_if_far(std::uint32_t id, Point position, const Update& update);
    void animate(const Update& update);
    void prepare_awake(PictureCache& cache);

    PaintOrder order_;
    SpatialIndex index_;
    std::vector<Record> records_;
    std::vector<std::uint32_t> animated_;

    Size frame_;
    std::uint64_t cache_epoch_ = 0;
    int updates_with_moves_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace rastile
