#include "coast.hpp"

namespace foxlight {

Coast::Coast(Game& owner) : Stage(owner) {}

void Coast::update() {
    scene.edit(level.layer("clouds").image).position.x -= 1.0 / 16;
    for (Spark& one : sparks_) {
        if (one.falls) one.velocity.y += 0.18;
        scene.edit(one.animator.actor()).position += one.velocity;
        one.animator.play(one.tag);
        if (one.animator.finished()) scene.remove(one.animator.actor());
    }
    std::erase_if(sparks_, [](const Spark& one) { return one.animator.finished(); });
}

void Coast::sound(const std::string& name) {
    game.audio.play(game.assets.sound("sounds/" + name + ".wav"));
}

void Coast::spark(const char* tag, Vec2 place, Vec2 velocity) {
    constexpr Vec2 middle_to_pivot{0, 10};
    const ActorId actor = scene.add(Actor{.position = place + middle_to_pivot, .z = hud_z - 1});
    sparks_.push_back({{*this, actor, sheet}, tag, velocity, velocity != Vec2{}});
    sparks_.back().animator.play(tag);
}

void Coast::spray(const char* tag, Vec2 place, int count) {
    for (int i = 0; i < count; ++i) {
        spark(tag, place, {(i + 0.5) * 2.4 / count - 1.2, -1.2 - 1.8 * game.random.fraction()});
    }
}

ActorId Coast::add_glow(Vec2 place) {
    return scene.add(Actor{.sprite = game.assets.sprite("glow.png"),
                           .position = place,
                           .z = hud_z - 2,
                           .paint = {.blend = BlendMode::add},
                           .pivot = {28, 28}});
}

std::string_view Coast::class_of(Tile tile) const {
    const TileInfo* info = level.map().find_tile_info(tile);
    return info != nullptr ? std::string_view(info->class_name) : "";
}

bool Coast::is_water(Vec2 place) {
    return std::ranges::any_of(world.query_point(place, {.triggers = true}),
                               [&](const Hit& hit) { return class_of(hit.tile) == "water"; });
}

}  // namespace foxlight
