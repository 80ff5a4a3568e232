#pragma once
#include <rastile/runtime/collision.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "support/support.hpp"

namespace rastile::test {

/// A scene with 16-pixel tiles and a collision world, drawn in characters:
///
///     #  solid         =  solid too       -  one-way            ~  trigger
///     /  45° up        \  45° down        r  one-way, 45° up    _  the lower half
///     a  b  up by 8 and then by 8 more    ^  up by 16 in 8      .  empty
struct Arena {
    static constexpr std::string_view legend = ".#=-~/\\r_ab^";

    explicit Arena(const std::vector<std::string>& rows, Point position = {}) {
        walls = place(rows, position);
    }

    [[nodiscard]] static Tile tile(char symbol) { return static_cast<Tile>(legend.find(symbol)); }

    [[nodiscard]] static TilePolicies policies() {
        const auto shaped = [](Polygon polygon, bool one_way = false) {
            return TilePolicy{Response::solid, one_way, {}, {std::move(polygon)}};
        };
        return {{Response::solid},
                {{tile('-'), {Response::solid, true}},
                 {tile('~'), {Response::trigger}},
                 {tile('/'), shaped({{0, 16}, {16, 0}, {16, 16}})},
                 {tile('\\'), shaped({{0, 0}, {16, 16}, {0, 16}})},
                 {tile('r'), shaped({{0, 16}, {16, 0}, {16, 16}}, true)},
                 {tile('_'), shaped({{0, 8}, {16, 8}, {16, 16}, {0, 16}})},
                 {tile('a'), shaped({{0, 16}, {16, 8}, {16, 16}})},
                 {tile('b'), shaped({{0, 8}, {16, 0}, {16, 16}, {0, 16}})},
                 {tile('^'), shaped({{0, 16}, {8, 0}, {16, 0}, {16, 16}})}}};
    }

    PlacementId place(const std::vector<std::string>& rows, Point position) {
        std::vector<std::vector<Tile>> tiles;
        for (const std::string& row : rows) {
            tiles.emplace_back();
            for (const char symbol : row) tiles.back().push_back(tile(symbol));
        }
        const auto image = std::make_shared<const Image>(Size{256, 16}, 0xFF808080);
        const auto sheet = std::make_shared<const Sheet>(image, SheetGrid{{16, 16}});
        const PlacementId placed = scene.place(Tilemap::from_rows(sheet, tiles), {position});
        world.add(placed, policies());
        return placed;
    }

    ActorId spawn(Vec2 position, const Collider& collider = {{0, 0, 12, 12}}) {
        const ActorId actor = scene.add(Actor{.position = position});
        world.add(actor, collider);
        return actor;
    }

    ActorId spawn_platform(Vec2 position, Size size, bool one_way = false) {
        return spawn(position, {.box = Rect::at({}, size),
                                .response = Response::solid,
                                .one_way = one_way,
                                .movement = {.unstoppable = true}});
    }

    [[nodiscard]] Vec2 position(ActorId actor) const { return scene.get(actor).position; }
    [[nodiscard]] Tilemap& tiles() const { return *scene.tilemap(walls); }

    /// Steps, and gives the tile events, such as `+1,2 =2,2 -3,2` for an enter, a stay and an exit.
    std::string step() {
        world.step();
        std::string events;
        for (const TileContact& contact : world.tile_contacts()) {
            if (!events.empty()) events += ' ';
            events += "+=-"[static_cast<int>(contact.phase)];
            events += std::to_string(contact.cell.x) + ',' + std::to_string(contact.cell.y);
        }
        return events;
    }

    /// Steps, and gives the phases of the contacts between actors.
    std::string step_pairs() {
        world.step();
        std::string phases;
        for (const Contact& contact : world.contacts()) {
            phases += "+=-"[static_cast<int>(contact.phase)];
        }
        return phases;
    }

    Scene scene;
    CollisionWorld world{scene};
    PlacementId walls;
};

}  // namespace rastile::test
