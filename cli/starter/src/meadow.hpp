#pragma once
#include <rastile/rastile.hpp>

using namespace rastile;

inline const FrameGrid hero_frames{
    .frame = {16, 16},
    .pivot = {8, 16},
    .tags = {{"down", 0, 3}, {"up", 4, 7}, {"side", 8, 11}, {"idle", 0, 0}}};

/// The ending, over the meadow.
class Victory : public Stage {
public:
    explicit Victory(Game& owner) : Stage(owner) {
        see_through = true;
        scene.add(Shape{.figure = Figure::rectangle({0, 24, 320, 40}),
                        .color = Color::rgb(0x2B2137, 220)});
        scene.add(Text{.value = "You found every gem!\nPress Space to play again.",
                       .position = {0, 33},
                       .style = {.align = Align::center, .box = {320, 0}}});
    }

    void update() override;
};

class Meadow : public Stage {
public:
    explicit Meadow(Game& owner) : Stage(owner) {
        world.add(hero, {.box = {-4, -6, 8, 6}, .movement = {.top_down = true, .corner_nudge = 4}});
        spawn();
    }

    void update() override {
        const Vec2 way = game.input.direction();
        world.move_and_slide(hero, way * 1.5);
        world.step();
        pick_up_gems();

        const char* pose = way.x != 0 ? "side" : way.y < 0 ? "up" : way.y > 0 ? "down" : "idle";
        animator.play(pose, way.x < 0 ? Flip::horizontal : Flip::none);
        camera.follow(scene.get(hero).position);
        scene.edit(score).value = "Gems left: " + std::to_string(gems.size());
    }

    /// The map was saved. Its tiles are new already; what was spawned from it is ours to renew.
    void reloaded() override {
        for (const ActorId tree : std::exchange(trees, {})) scene.remove(tree);
        for (const ActorId gem : std::exchange(gems, {})) scene.remove(gem);
        spawn();
        camera.options.bounds = level.bounds();
    }

    Level level{*this, "meadow.tmx"};
    ActorId hero = scene.add(level.find("start").actor);
    std::vector<ActorId> gems;

private:
    void spawn() {
        for (const Spawn& tree : level.take("tree")) {
            trees.push_back(scene.add(tree.actor));
            world.add(trees.back(), {.box = {12, -7, 8, 6}, .response = Response::solid});
        }
        for (const Spawn& gem : level.take("gem")) {
            gems.push_back(scene.add(gem.actor));
            world.add(gems.back(), {.box = gem.own_box()});
        }
    }

    void pick_up_gems() {
        for (const Contact& contact : world.contacts()) {
            const ActorId touched = contact.other(hero);
            if (std::erase(gems, touched) == 0) continue;
            scene.remove(touched);
            game.audio.play(game.assets.sound("chime.wav"));
            if (gems.empty()) game.push<Victory>();
        }
    }

    std::vector<ActorId> trees;
    Animator animator{*this, hero, game.assets.sprite_sheet("hero.png", hero_frames)};
    FollowCamera camera{scene, {.view = game.size(), .bounds = level.bounds(), .smoothing = 0.85}};
    TextId score = scene.add(Text{.position = {4, 3}, .z = 100, .shadow = Shadow{}});
};

inline void Victory::update() {
    if (game.input.pressed("jump")) game.restart<Meadow>(Fade{20});
}
