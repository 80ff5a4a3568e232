#include "hero.hpp"

#include <cmath>

#include "area.hpp"

namespace rainbell {
namespace {

constexpr double walking_speed = 1.4;
constexpr int swing_length = 14;

}  // namespace

Hero::Hero(Area& area, Vec2 position)
    : area_(area),
      actor_(
          area.scene.add(Actor{.position = position, .z = standing_z, .feet = 0, .name = "Pip"})),
      animator_(area, actor_, cast(area.game)),
      umbrella_(area.scene.add(picture(area.game, "Umbrella", position, standing_z))),
      swish_(area.scene.add(
          Actor{.sprite = area.game.assets.sprite("swish.png"), .z = air_z, .pivot = {28, 28}})),
      prompt_(area.scene.add(picture(area.game, "prompt", position, air_z))) {
    area.world.add(actor_,
                   {.box = {-5, -8, 10, 8}, .movement = {.top_down = true, .corner_nudge = 5}});
    area.scene.edit(umbrella_).pivot = {3, 24.5};  // Just short of its handle.
    for (const ActorId hidden : {umbrella_, swish_, prompt_})
        area.scene.edit(hidden).visible = false;
}

Vec2 Hero::position() const {
    return area_.scene.get(actor_).position;
}

Rect Hero::reach(int distance, int side) const {
    return Rect::at(snap(position() + facing() * distance) - Point{side / 2, side / 2 + 5},
                    {side, side});
}

void Hero::update() {
    if (safe_ticks_ > 0) --safe_ticks_;
    area_.scene.edit(actor_).visible = safe_ticks_ % 8 < 5;
    walk();
    if (swing_ticks_ == 0) act();
    if (swing_ticks_ > 0) swing();
}

void Hero::walk() {
    const Vec2 wish = swing_ticks_ > 0 ? Vec2{} : area_.game.input.direction();
    // On a diagonal, Pip goes on facing the same way if that is one of the two.
    if (wish != Vec2{} && dot(wish, facing()) < 0.7 * length(wish)) {
        heading_ =
            std::abs(wish.x) >= std::abs(wish.y) ? (wish.x > 0 ? 0 : 180) : (wish.y > 0 ? 90 : 270);
    }
    area_.world.move_and_slide(actor_, wish * walking_speed + knock_);
    knock_ = length(knock_) > 0.3 ? knock_ * 0.82 : Vec2{};

    const std::string view = heading_ == 90 ? "down" : heading_ == 270 ? "up" : "side";
    animator_.play((wish != Vec2{} ? "walk-" : "idle-") + view,
                   heading_ == 180 ? Flip::horizontal : Flip::none);
}

void Hero::act() {
    Thing* offer = nullptr;
    for (Thing* thing : area_.things_in(reach(10, 12))) {
        if (thing->usable()) offer = thing;
    }
    const bool pressed = area_.game.input.pressed("act");
    area_.scene.edit(prompt_).visible = offer != nullptr && !pressed;
    if (offer != nullptr) area_.scene.move(prompt_, offer->position() - Vec2{0, 21});
    if (!pressed) return;
    if (offer != nullptr) return offer->used();
    if (!area_.progress.has("Umbrella")) return;
    swing_ticks_ = swing_length;
    play(area_.game, "swing");
}

void Hero::swing() {
    const int age = swing_length - swing_ticks_--;
    const Vec2 hand = position() - Vec2{0, 6};
    Actor& umbrella = area_.scene.edit(umbrella_);
    umbrella.visible = swing_ticks_ > 2;
    umbrella.position = hand;
    umbrella.feet = heading_ == 270 ? 0 : 7;
    umbrella.rotation = heading_ - 75 + 150 * eased(Ease::out, age / 8.0);
    Actor& swish = area_.scene.edit(swish_);
    swish.visible = age >= 2 && age < 8;
    swish.position = hand;
    swish.rotation = heading_;
    if (!swish.visible) return;
    for (Thing* thing : area_.things_in(reach(12, 26))) thing->struck(facing());
}

void Hero::hurt(Vec2 from) {
    if (safe_ticks_ > 0) return;
    safe_ticks_ = 80;
    knock_ = normalized(position() - from) * 4;
    --area_.progress.hearts;
    area_.camera.shake(3, 12);
    play(area_.game, "hurt");
}

}  // namespace rainbell
