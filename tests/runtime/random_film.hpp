#pragma once
#include <rastile/runtime/scene.hpp>

#include <vector>

#include "support/support.hpp"

namespace rastile::test {

/// Fills a scene at random, and then changes it at random, in every way that a game can.
class RandomFilm {
public:
    RandomFilm(std::uint64_t seed, Scene& scene, Size frame, bool with_effects);

    /// Makes the changes of one frame.
    void advance();

private:
    [[nodiscard]] std::shared_ptr<const Sheet> make_sheet(Size cell, bool regular);
    [[nodiscard]] Sprite make_sprite(Size size, Alphas alphas);
    [[nodiscard]] Projection make_projection();
    [[nodiscard]] Tile make_cell(Size cell);
    [[nodiscard]] Paint make_paint();
    [[nodiscard]] Vec2 make_position();
    [[nodiscard]] Rect make_cell_area(const Tilemap& map);

    void add_layer();
    void add_actor();
    void add_text();
    void add_emitter();
    void add_camera();
    void change_layer(PlacementId id);
    void change_actor(ActorId id);
    void change_text(TextId id);
    void change_emitter(EmitterId id);
    void change_camera(CameraId id);
    /// Changes one of them, or now and then removes it.
    template <class Thing>
    void change_one(std::vector<Id<Thing>>& ids, void (RandomFilm::*change)(Id<Thing>));

    void change_some_effects();

    Random random_;
    Scene& scene_;
    Size frame_;
    Vec2 pan_;
    bool with_effects_;
    bool few_colors_;   ///< Most pictures can be packed.
    Size shared_cell_;  ///< Most layers have this grid, as in a real map.
    std::vector<PlacementId> layers_;
    std::vector<ActorId> actors_;
    std::vector<TextId> texts_;
    std::vector<EmitterId> emitters_;
    std::vector<CameraId> cameras_;
};

}  // namespace rastile::test
