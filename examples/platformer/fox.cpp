#include "fox.hpp"

#include <cmath>

namespace foxlight {
namespace {

constexpr double run_speed = 1.75;
constexpr double swim_speed = 1.125;
constexpr double jump_speed = 5.25;  // A little over three cells high.
constexpr double gravity = 0.25;
constexpr double fastest_fall = 5;
/// A jump still counts this many ticks before a landing, or after leaving a ledge.
constexpr int jump_grace = 6;

}  // namespace

Fox::Fox(Coast& coast)
    : coast_(coast),
      animator_(coast, coast.scene.add(coast.level.take("fox").at(0).actor), coast.sheet),
      home_(position()) {
    coast.scene.edit(actor()).z += 0.5;
    coast.world.add(actor(), {.box = {-5, -15, 10, 15}, .movement = {.corner_nudge = 4}});
}

void Fox::update() {
    for (int* ticks : {&jump_wanted_, &jump_allowed_, &safe_, &dazed_}) {
        *ticks = std::max(*ticks - 1, 0);
    }
    if (hearts_ == 0 && dazed_ == 0) {
        coast_.world.teleport(actor(), home_);
        coast_.spark("puff", home_ - Vec2{0, 8});
        velocity_ = {};
        hearts_ = most_hearts;
    }
    swimming_ = coast_.is_water(position() - Vec2{0, 6});
    const Input& input = coast_.game.input;
    if (dazed_ == 0) steer(input);
    rise_or_sink(input);
    move(input.held("down"));
    animate();
}

void Fox::steer(const Input& input) {
    const double push = input.axis("left", "right");
    const double grip = last_move_.grounded ? 0.25 : 0.125;
    velocity_.x +=
        std::clamp(push * (swimming_ ? swim_speed : run_speed) - velocity_.x, -grip, grip);
    if (push != 0) facing_ = push > 0 ? 1 : -1;

    if (input.pressed("jump") || input.pressed("up")) jump_wanted_ = jump_grace;
    if (last_move_.grounded || swimming_) jump_allowed_ = jump_grace;
    if (jump_wanted_ > 0 && jump_allowed_ > 0) {
        bounce(jump_speed);
        jumping_ = true;
        coast_.sound("jump");
    }
}

void Fox::rise_or_sink(const Input& input) {
    if (jumping_ && !input.held("jump") && !input.held("up")) {
        velocity_.y = std::max(velocity_.y, -2.0);
    }
    jumping_ = jumping_ && velocity_.y < 0;
    if (swimming_ && !jumping_) {
        velocity_.y = velocity_.y * 0.875 + (input.held("down") ? 0.16 : -0.1);
    } else {
        velocity_.y = std::min(velocity_.y + gravity, fastest_fall);
    }
}

void Fox::move(bool drop_through) {
    last_move_ = coast_.world.move_and_slide(actor(), velocity_, {.drop_through = drop_through});
    if (!swimming_ && velocity_.y > 2 && coast_.is_water(position() - Vec2{0, 6})) {
        coast_.sound("splash");
        coast_.spray("drop", position() - Vec2{0, 10}, 8);
    }
    if (last_move_.grounded && velocity_.y > 3) {
        coast_.sound("land");
        for (const double side : {-6, 6}) coast_.spark("dust", position() + Vec2{side, -2});
    }
    if (last_move_.normal.x != 0) velocity_.x = 0;
    if (last_move_.normal.y != 0 || last_move_.grounded) velocity_.y = 0;
}

void Fox::animate() {
    const bool runs = std::abs(velocity_.x) > 0.25;
    const char* tag = is_falling() ? "fox-fall" : "fox-jump";
    if (!jumping_ && coast_.is_water(position())) tag = "fox-swim";
    if (last_move_.grounded) tag = runs ? "fox-run" : "fox";
    animator_.play(dazed_ > 0 ? "fox-hurt" : tag, facing_ < 0 ? Flip::horizontal : Flip::none);

    Actor& shown = coast_.scene.edit(actor());
    shown.pivot.y -= last_move_.foot_gap;
    shown.paint.opacity = safe_ % 8 < 4 ? 255 : 96;
    if (last_move_.grounded && runs && !swimming_ && coast_.game.ticks() % 14 == 0) {
        coast_.spark("dust", position() + to_vec2({-6 * facing_, last_move_.foot_gap - 2}));
    }
}

void Fox::bounce(double speed) {
    velocity_.y = -speed;
    jumping_ = false;
    jump_wanted_ = jump_allowed_ = 0;
}

void Fox::hurt(Vec2 from) {
    if (safe_ > 0) return;
    --hearts_;
    dazed_ = hearts_ > 0 ? 16 : 50;
    safe_ = dazed_ + 80;
    velocity_.x = position().x < from.x ? -1 : 1;
    bounce(3);
    coast_.sound("hurt");
    coast_.camera.shake(3, 14);
}

void Fox::rest_at(Vec2 place) {
    home_ = place;
    hearts_ = most_hearts;
}

}  // namespace foxlight
