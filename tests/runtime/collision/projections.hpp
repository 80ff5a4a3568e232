#pragma once
#include <rastile/runtime/collision.hpp>

#include <vector>

#include "support/support.hpp"

namespace rastile::test {

/// Every orientation, with each way of staggering, and with odd sizes.
inline std::vector<Projection> all_projections() {
    std::vector<Projection> all{
        {.cell = {16, 12}},
        {.cell = {32, 16}, .orientation = Orientation::isometric, .isometric_rows = 9},
        {.cell = {31, 17}, .orientation = Orientation::isometric, .isometric_rows = 7},
        {.cell = {16, 16}, .orientation = Orientation::oblique, .skew = {8, 0}},
        {.cell = {20, 16}, .orientation = Orientation::oblique, .skew = {-6, 4}}};
    for (const StaggerAxis axis : {StaggerAxis::x, StaggerAxis::y}) {
        for (const StaggerIndex index : {StaggerIndex::odd, StaggerIndex::even}) {
            Projection one{.cell = index == StaggerIndex::odd ? Size{32, 20} : Size{29, 21},
                           .orientation = Orientation::staggered,
                           .stagger_axis = axis,
                           .stagger_index = index};
            all.push_back(one);
            one.orientation = Orientation::hexagonal;
            one.hex_side = 10;
            all.push_back(one);
        }
    }
    return all;
}

/// A scene with one empty placement, in which tile 1 is solid and tiles 2 to 4 do not collide.
struct Field {
    Field(const Projection& projection, Rect bounds, Point position = {})
        : placement(
              scene.place(Tilemap({{sheet(projection.cell)}}, bounds, projection), {position})),
          tiles(*scene.tilemap(placement)) {
        world.add(placement, {.by_tile = {{1, {Response::solid}}}});
    }

    static std::shared_ptr<const Sheet> sheet(Size tile) {
        const auto image = std::make_shared<const Image>(Size{tile.width * 4, tile.height});
        return std::make_shared<const Sheet>(image, SheetGrid{tile});
    }

    ActorId spawn(Vec2 position, Size size) {
        const ActorId actor = scene.add(Actor{.position = position});
        world.add(actor, {.box = Rect::at({}, size), .movement = {.top_down = true}});
        return actor;
    }

    Scene scene;
    CollisionWorld world{scene};
    PlacementId placement;
    Tilemap& tiles;
};

inline Point random_cell(Random& random, Rect bounds) {
    return {random.between(bounds.x, bounds.right() - 1),
            random.between(bounds.y, bounds.bottom() - 1)};
}

}  // namespace rastile::test
