#include "fighter.hpp"

namespace emberkeep {

Fighter::Fighter(Stage& stage, const Breed& kind, Vec2 place)
    : breed(&kind),
      health(kind.health),
      stage_(&stage),
      animator_(stage, stage.scene.add(Actor{.position = place, .z = standing_z, .feet = 0}),
                stage.game.assets.sprite_sheet(kind.sheet)) {
    stage.world.add(actor(), {.box = {-5, -3, 10, 6},
                              .response = Response::solid,
                              .filter = kind.filter,
                              .movement = {.top_down = true, .corner_nudge = 4}});
    animator_.play("idle-90");
}

bool Fighter::act(Vec2 way, bool strike) {
    const bool reeling = ++ticks_since_hurt < 12 && breed->flinches;
    if (reeling || animator_.finished()) striking_ = false;
    for (int heading = 0; heading < 360 && !striking_; heading += 45) {
        if (dot(way, direction(heading)) > dot(way, direction(heading_))) heading_ = heading;
    }
    if (strike && !striking_ && !reeling) {
        striking_ = true;
        animator_.rewind();
    }
    const double pace = reeling ? 0 : striking_ ? breed->speed / 2 : breed->speed;
    stage_->world.move_and_slide(actor(), on_screen(way * pace + knock_));
    knock_ = reeling ? knock_ * 0.8 : Vec2{};

    const bool winding_up = animator_.frame() == 0;
    const std::string move = striking_ ? "strike-" : way == Vec2{} ? "idle-" : "walk-";
    animator_.play(move + std::to_string(heading_));
    stage_->scene.edit(actor()).effects->wash = ticks_since_hurt < 4 ? white : transparent;
    return striking_ && winding_up && animator_.frame() == 1;
}

bool Fighter::reaches(const Fighter& other) const {
    const Vec2 way = way_to(other.position());
    return length(way) < breed->reach && dot(way, direction(heading_)) > -4;
}

void Fighter::take_blow(const Fighter& from) {
    --health;
    ticks_since_hurt = 0;
    if (breed->flinches) knock_ = normalized(from.way_to(position())) * 4.5;
    stage_->scene.edit(actor()).effects->wash = white;
}

}  // namespace emberkeep
