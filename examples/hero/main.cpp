#include <rastile/rastile.hpp>

using namespace rastile;

const FrameGrid hero_frames{
    .frame = {16, 16},
    .pivot = {8, 16},
    .tags = {{"down", 0, 3}, {"up", 4, 7}, {"side", 8, 11}, {"idle", 0, 0}}};

class Meadow : public Stage {
public:
    explicit Meadow(Game& owner) : Stage(owner) {
        world.add(hero, {.box = {-4, -6, 8, 6}, .movement = {.top_down = true}});
    }

    void update() override {
        const Vec2 way = game.input.direction();
        world.move_and_slide(hero, way * 1.5);
        world.step();

        const char* pose = way.x != 0 ? "side" : way.y < 0 ? "up" : way.y > 0 ? "down" : "idle";
        animator.play(pose, way.x < 0 ? Flip::horizontal : Flip::none);
        camera.follow(scene.get(hero).position);
    }

private:
    Level level{*this, "meadow.tmx"};
    ActorId hero = scene.add(level.find("start").actor);
    Animator animator{*this, hero, game.assets.sprite_sheet("hero.png", hero_frames)};
    FollowCamera camera{scene, {.view = game.size(), .bounds = level.bounds()}};
};

int main(int argc, char** argv) {
    return run_game<Meadow>(argc, argv, {.name = "hero"});
}
