#include <rastile/runtime/game/follow_camera.hpp>
#include <rastile/runtime/game/panel.hpp>

#include <set>
#include <unordered_set>
#include "runtime/game/game_support.hpp"

namespace rastile::test {

TEST_CASE("only the top stage runs, and the game ends with its last") {
    Game game({.size = {4, 4}});
    Scripted& first = start_scripted(game);
    game.push<Scripted>({}, pure_red);
    CHECK(game.top() == &first);
    REQUIRE(game.step());
    CHECK(color_at(game) == pure_red);
    CHECK(first.updates == 1);

    game.replace<Scripted>({}, pure_green);
    game.step();
    CHECK(color_at(game) == pure_green);
    game.pop();
    game.step();
    CHECK(game.top() == &first);
    CHECK(first.entries == 2);
    CHECK(first.scene.time_ms() == 17);

    game.push<Scripted>({}, pure_red);
    game.restart<Scripted>({}, pure_blue);
    game.step();
    CHECK(color_at(game) == pure_blue);
    game.pop();
    CHECK_FALSE(game.step());
    CHECK(game.ticks() == 5);
}

TEST_CASE("what a stage asks for in its constructor comes after it") {
    struct Cave : Scripted {
        explicit Cave(Game& owner) : Scripted(owner, pure_green) {
            game.push<Scripted>({}, pure_red);
        }
    };
    Game game({.size = {4, 4}});
    start_scripted(game);
    game.replace<Cave>();
    game.step();
    CHECK(color_at(game) == pure_red);
    game.pop();
    game.step();
    CHECK(color_at(game) == pure_green);
    game.pop();
    CHECK_FALSE(game.step());
}

TEST_CASE("a stage that replaces itself finishes its tick, and quit draws one more frame") {
    Game game({.size = {4, 4}});
    start_scripted(game, [](Scripted& stage) {
        stage.game.replace<Scripted>({}, pure_red, [](Scripted& next) { next.game.quit(); });
        stage.scene.set_background(pure_green);
    });
    CHECK(color_at(game) == pure_green);
    CHECK(game.step());
    CHECK(color_at(game) == pure_red);
    CHECK_FALSE(game.step());
}

TEST_CASE("a fade darkens the old stage, which stands still, and brightens the new") {
    Game game({.size = {4, 4}});
    int old_updates = 0;
    game.push<Scripted>({}, pure_red, [&](Scripted&) { ++old_updates; });
    game.step();
    game.replace<Scripted>({3}, pure_green);
    for (const Color wanted : {Color{170, 0, 0}, Color{85, 0, 0}, black, Color{0, 85, 0},
                               Color{0, 170, 0}, pure_green}) {
        game.step();
        CHECK(color_at(game) == wanted);
    }
    CHECK(old_updates == 1);
    game.step();
    CHECK(game.stats().pixels_written == 0);
}

TEST_CASE("a see-through stage shows the one beneath, without its fade") {
    Game game({.size = {4, 4}});
    game.push<Scripted>({10}, pure_red);
    game.step();
    CHECK(color_at(game).r < 60);
    struct Pane : Stage {
        explicit Pane(Game& owner) : Stage(owner) {
            see_through = true;
            scene.add(Shape{.figure = Figure::pixel({1, 1}), .z = -100, .color = pure_blue});
        }
    };
    game.push<Pane>();
    game.step();
    CHECK(color_at(game) == pure_red);
    CHECK(color_at(game, 1, 1) == pure_blue);
}

TEST_CASE("a game refuses an impossible name or size") {
    CHECK(error_code([] { Game({.name = "../up"}); }) == "bad-argument");
    CHECK(error_code([] { Game({.size = {0, 4}}); }) == "bad-argument");
}

TEST_CASE("a camera that follows needs a view, and a sound a rate") {
    Scene scene;
    CHECK(error_code([&] { FollowCamera(scene, {}); }) == "bad-argument");
    CHECK(error_code([] { Sound({}, 0); }) == "bad-argument");
}

TEST_CASE("ids are keys of maps") {
    Scene scene;
    const ActorId gone = scene.add(Actor{});
    scene.remove(gone);
    const ActorId in_its_place = scene.add(Actor{});
    CHECK(std::set{gone, in_its_place, gone}.size() == 2);
    CHECK(std::unordered_set{gone, in_its_place, gone}.size() == 2);
}

TEST_CASE("timers fire on their ticks, and may cancel and add timers") {
    Timers timers;
    std::string log;
    timers.after(2, [&] {
        log += 'a';
        timers.after(1, [&] { log += 'b'; });
    });
    TimerId repeating{};
    int repeats = 0;
    repeating = timers.every(2, [&] {
        log += 'e';
        if (++repeats == 2) timers.cancel(repeating);
    });
    for (int tick = 0; tick < 7; ++tick) {
        timers.tick();
        log += '.';
    }
    CHECK(log == ".ae.b.e....");
    CHECK_FALSE(timers.running(repeating));
}

TEST_CASE("timers can be cleared, also from inside one") {
    const bool by_assigning = GENERATE(false, true);
    Timers timers;
    std::string log;
    timers.every(1, [&, word = std::string(40, 'a')] {
        by_assigning ? void(timers = {}) : timers.clear();
        timers.after(1, [&] { log += 'c'; });
        log += word.back();
    });
    const TimerId other = timers.every(1, [&] { log += 'b'; });
    timers.tick();
    CHECK(log == "a");
    CHECK_FALSE(timers.running(other));
    for (int tick = 0; tick < 3; ++tick) timers.tick();
    CHECK(log == "ac");
}

TEST_CASE("a one-shot or a tween's end that throws does not run again") {
    Timers timers;
    int calls = 0;
    const auto fail = [&] { throw Error("bad-value", std::to_string(++calls), ""); };
    timers.after(1, fail);
    timers.tween(
        {.ticks = 1}, [](double) {}, fail);
    for (int tick = 0; tick < 5; ++tick) (void)error_code([&] { timers.tick(); });
    CHECK(calls == 2);
}

TEST_CASE("a stage cannot step its own game, which then goes on") {
    Game game({.size = {4, 4}});
    const Scripted& stage = start_scripted(game, [&](Scripted& self) {
        if (self.updates == 2) game.step();
    });
    CHECK(error_code([&] { return game.step(); }) == "nested-step");
    CHECK(game.step());
    CHECK(stage.updates == 3);
}

TEST_CASE("a frozen stage still hears its input, and can end the freeze") {
    struct Struck : Scripted {
        using Scripted::Scripted;
        void update_frozen() override {
            ++frozen_updates;
            if (game.input.pressed("jump")) freeze(0);
        }
        int frozen_updates = 0;
    };
    Game game({.size = {4, 4}});
    game.push<Struck>({}, black, [](Scripted& self) { self.freeze(self.updates == 1 ? 99 : 0); });
    for (int tick = 0; tick < 3; ++tick) game.step();
    game.input.set_control(Control::key_space, 1);
    for (int tick = 0; tick < 3; ++tick) game.step();
    CHECK(game.top<Struck>()->frozen_updates == 3);
    CHECK(game.top<Struck>()->updates == 3);
}

TEST_CASE("a freeze holds a stage's clock, timers and update") {
    Game game({.size = {4, 4}});
    Scripted& stage = start_scripted(game);
    int calls = 0;
    stage.timers.every(1, [&] { ++calls; });
    stage.freeze(3);
    for (int tick = 0; tick < 3; ++tick) game.step();
    CHECK((stage.updates == 1 && calls == 0 && stage.scene.time_ms() == 0));
    for (int tick = 0; tick < 3; ++tick) game.step();
    CHECK((stage.updates == 4 && calls == 3 && stage.scene.time_ms() == 50));
    CHECK(game.ticks() == 7);
}

TEST_CASE("a tween waits, eases, and ends exactly") {
    Timers timers;
    std::vector<double> values;
    timers.tween(
        {.from = 10, .to = 26, .ticks = 4, .ease = Ease::in, .delay_ticks = 1},
        [&](double value) { values.push_back(value); }, [&] { values.push_back(-1); });
    for (int tick = 0; tick < 9; ++tick) timers.tick();
    CHECK(values == std::vector<double>{11, 14, 19, 26, -1});
    for (const Ease ease : {Ease::out, Ease::in_out, Ease::back, Ease::bounce}) {
        CHECK(eased(ease, 1e-6) == Approx(0).margin(1e-4));
        CHECK(eased(ease, 1 - 1e-6) == Approx(1).margin(1e-4));
    }
}

TEST_CASE("the random source is SplitMix64") {
    RandomSource random(1234567);
    CHECK(random.next() == 6457827717110365317U);
    CHECK(random.next() == 3203168211198807973U);
    std::array<int, 3> counts{};
    for (int draw = 0; draw < 300; ++draw) ++counts.at(random.between(-1, 1) + 1);
    CHECK(std::ranges::min(counts) > 70);
}

TEST_CASE("an action is pressed, held and released, and no tap is lost") {
    Input input;
    const auto tick = [&] {
        input.sample();
        return std::string(input.pressed("jump") ? "p" : "") + (input.held("jump") ? "h" : "") +
               (input.released("jump") ? "r" : "");
    };
    const auto key = [&](double travel) { input.set_control(Control::key_space, travel); };
    key(1);
    CHECK(tick() == "ph");
    input.set_control(Control::pad_south, 1);
    key(0);
    CHECK(tick() == "h");
    input.set_control(Control::pad_south, 0);
    key(1);
    CHECK(tick() == "r");
    CHECK(tick() == "ph");
    key(0);
    CHECK(tick() == "r");
    key(1);
    key(0);
    CHECK(tick() == "ph");
    CHECK(tick() == "r");
    CHECK(tick().empty());
    CHECK(error_code([&] { return input.held("jmup"); }) == "unknown-action");
}

TEST_CASE("sticks have a dead zone, and actions can be rebound") {
    Input input(default_actions(), 0.25);
    input.set_control(Control::stick_right, 0.25);
    input.sample();
    CHECK(input.direction() == Vec2{});
    input.set_control(Control::stick_right, 0.625);
    input.sample();
    CHECK(input.direction().x == Approx(0.5).margin(0.005));

    input.set_control(Control::key_k, 1);
    input.sample();
    REQUIRE(input.pressed_control() == Control::key_k);
    input.rebind("jump", {parse_control(to_string(Control::key_k)).value_or(Control{})});
    input.sample();
    CHECK(input.held("jump"));
    CHECK_FALSE(input.is_bound(Control::key_space));
}

TEST_CASE("a followed target never steps back and forth on the screen") {
    Random random(8);
    for (int round = 0; round < 300; ++round) {
        Scene scene;
        const double speed = random.between(-400, 400) / 97.0;
        const FollowOptions options{.view = {101, 60},
                                    .dead_zone = {random.between(0, 30), 0},
                                    .smoothing = random.between(0, 9) / 10.0};
        FollowCamera camera(scene, options);
        double x = random.between(-1000, 1000) / 7.0;
        camera.follow({x, 0});
        const int way = speed < 0 ? -1 : 1;
        int on_screen = snap(x) - camera.view().x;
        int edge = camera.view().x;
        int reversals = 0;
        for (int tick = 0; tick < 200; ++tick) {
            camera.follow({x += speed, 0});
            const int now = snap(x) - snap(scene.get(camera.id()).position.x);
            reversals += (now - on_screen) * way < 0 || (camera.view().x - edge) * way < 0 ? 1 : 0;
            on_screen = now;
            edge = camera.view().x;
        }
        INFO("round " << round << ", speed " << speed);
        REQUIRE(reversals == 0);
        REQUIRE(std::abs(on_screen - 50) <=
                options.dead_zone.width * 0.5 + 10 * std::abs(speed) + 1);
    }
}

TEST_CASE("a camera keeps to its dead zone and bounds, even when shaken") {
    Scene scene;
    FollowCamera camera(scene,
                        {.view = {100, 60}, .bounds = {0, 0, 400, 40}, .dead_zone = {20, 0}});
    camera.follow({200, 0});
    CHECK(camera.view() == Rect{150, -10, 100, 60});
    camera.follow({210, 0});
    CHECK(camera.view().x == 150);
    camera.follow({215, 0});
    CHECK(camera.view().x == 155);

    camera.shake(5, 30);
    double least = 300;
    for (int tick = 0; tick < 30; ++tick) {
        camera.follow({999, 0});
        least = std::min(least, scene.get(camera.id()).position.x);
        REQUIRE(scene.get(camera.id()).position.x <= 300);
    }
    CHECK((least >= 295 && least < 300));
    camera.follow({999, 0});
    CHECK(scene.get(camera.id()).position == Vec2{300, -10});
}

TEST_CASE("a camera can shake in a room of one screen") {
    Scene scene;
    FollowCamera camera(scene,
                        {.view = {40, 30}, .bounds = {0, 0, 40, 30}, .shakes_past_bounds = true});
    camera.shake(3, 10);
    double furthest = 0;
    for (int tick = 0; tick <= 10; ++tick) {
        camera.follow({20, 15});
        furthest = std::max(furthest, std::abs(scene.get(camera.id()).position.x));
    }
    CHECK((furthest >= 1 && furthest <= 3));
    CHECK(scene.get(camera.id()).position == Vec2{});
}

TEST_CASE("a nine-slice panel keeps its corners and repeats the rest") {
    Image picture({4, 3});
    for (int index = 0; index < 12; ++index) picture.at(index % 4, index / 4) = 0xFF000000 + index;
    const Sprite panel = nine_slice(Sprite(picture), {1, 1, 1, 1}, {5, 4});
    const std::array wanted{0, 1, 2, 1, 3, 4, 5, 6, 5, 7, 4, 5, 6, 5, 7, 8, 9, 10, 9, 11};
    for (int index = 0; index < 20; ++index) {
        CHECK(panel.view().at(index % 5, index / 5) == 0xFF000000 + wanted.at(index));
    }
    CHECK(error_code([&] {
              return nine_slice(Sprite(picture), {2, 1, 2, 1}, {9, 9});
          }) == "bad-argument");
}

}  // namespace rastile::test
