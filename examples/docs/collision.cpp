#include <rastile/runtime/collision.hpp>

using namespace rastile;

int main() {
    const auto image = std::make_shared<const Image>(Size{32, 16}, 0xFF808080);
    const auto sheet = std::make_shared<const Sheet>(image, SheetGrid{{16, 16}});
    Scene scene;
    const PlacementId ground = scene.place(Tilemap::from_rows(sheet, {{0, 0, 2}, {1, 1, 1}}));
    const ActorId hero = scene.add(Actor{});
    int coins = 0;

    CollisionWorld world(scene);
    world.add(ground, TilePolicies::all(Response::solid));
    world.set_tile_policy(ground, 2, {Response::trigger});  // Tile 2 is a coin.
    world.add(hero, {.box = {2, 4, 12, 12}});

    Vec2 velocity{1.5, 0};
    for (int tick = 0; tick < 20; ++tick) {
        velocity.y += 0.25;
        if (world.move_and_slide(hero, velocity).grounded) velocity.y = 0;
        world.step();
        for (const TileContact& contact : world.tile_contacts()) {
            if (contact.response == Response::trigger && contact.phase == Phase::enter) {
                world.cells(contact.placement).set(contact.cell, no_tile);
                ++coins;
            }
        }
    }
    return coins == 1 && scene.get(hero).position == Vec2{30, 0} ? 0 : 1;
}
