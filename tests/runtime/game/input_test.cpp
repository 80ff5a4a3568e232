#include "runtime/game/game_support.hpp"

namespace rastile::test {
namespace {

struct TwoPlayers {
    /// Who jumps when a pad's south button is tapped.
    std::string jumpers(int pad) {
        input.sample();
        input.set_pad_control(pad, Control::pad_south, 1);
        input.set_pad_control(pad, Control::pad_south, 0);
        input.sample();
        return std::string(input.player(0).pressed("jump") ? "first" : "") +
               (input.player(1).pressed("jump") ? "second" : "");
    }

    Input input{default_actions(), default_dead_zone, default_players(2)};
};

}  // namespace

TEST_CASE_METHOD(TwoPlayers, "players share a keyboard, each with bindings of their own") {
    input.set_control(Control::key_a, 1);
    input.set_control(Control::key_down, 1);
    input.sample();
    CHECK(input.player(0).direction() == Vec2{-1, 0});
    CHECK(input.player(1).direction() == Vec2{0, 1});
    CHECK((input.held("left") && input.held("down")));

    input.player(1).rebind("jump", {Control::key_k});
    input.set_control(Control::key_k, 1);
    input.sample();
    CHECK(input.player(1).pressed("jump"));
    CHECK_FALSE(input.player(0).pressed("jump"));
    CHECK(input.is_bound(Control::key_k));
    CHECK(error_code([&] { return input.player(2).has_pad(); }) == "bad-argument");
}

TEST_CASE_METHOD(TwoPlayers, "a pad that comes back goes to the player who had it") {
    input.add_pad(10, "red");
    input.add_pad(11, "blue");
    CHECK(jumpers(10) == "first");
    CHECK(jumpers(11) == "second");

    input.set_pad_control(11, Control::stick_right, 1);
    input.remove_pad(10);
    input.remove_pad(11);
    input.sample();
    input.sample();
    CHECK_FALSE(input.player(1).has_pad());
    CHECK_FALSE(input.player(1).held("right"));

    input.add_pad(12, "blue");
    input.add_pad(13, "red");
    CHECK(jumpers(12) == "second");
    CHECK(jumpers(13) == "first");
    CHECK(input.player(1).has_pad());
}

TEST_CASE_METHOD(TwoPlayers, "a spare pad stands in for one that has gone") {
    for (const int pad : {1, 2, 3}) input.add_pad(pad, "alike");
    CHECK(jumpers(3).empty());
    CHECK(input.pressed("jump"));
    input.set_pad_control(3, Control::pad_left, 1);
    input.remove_pad(1);
    CHECK(jumpers(2) == "second");
    CHECK_FALSE(input.player(0).has_pad());
    CHECK(jumpers(3) == "first");
    CHECK(input.player(0).held("left"));
}

TEST_CASE_METHOD(TwoPlayers, "a new pad leaves room for one that may come back") {
    input.add_pad(1, "red");
    input.remove_pad(1);
    input.add_pad(2, "blue");
    input.add_pad(3, "red");
    CHECK(jumpers(2) == "second");
    CHECK(jumpers(3) == "first");
}

TEST_CASE_METHOD(TwoPlayers, "a rumble reaches its player's pad, once") {
    input.add_pad(7);
    input.add_pad(8);
    using Rumbles = std::vector<std::tuple<int, double, int>>;
    const auto taken = [&] {
        Rumbles all;
        input.take_rumbles(
            [&](int pad, double force, int ticks) { all.emplace_back(pad, force, ticks); });
        return all;
    };
    input.player(1).rumble(0.5, 9);
    CHECK(taken() == Rumbles{{8, 0.5, 9}});
    CHECK(taken().empty());
    input.rumble(7, 2);
    CHECK(taken() == Rumbles{{7, 1, 2}, {8, 1, 2}});
}

TEST_CASE("no key is lost when several come in one tick") {
    using enum Control;
    Input input;
    for (const Control key : {key_h, key_i, key_h}) {
        input.set_control(key, 1);
        input.set_control(key, 0);
    }
    input.sample();
    CHECK(std::ranges::equal(input.pressed_controls(), std::array{key_h, key_i, key_h}));
    CHECK(input.pressed_control() == key_h);
    input.sample();
    CHECK(input.pressed_controls().empty());
}

TEST_CASE("typing edits a line by characters, and presses no action") {
    Input input;
    input.set_typing(true);
    input.set_control(Control::key_z, 1);
    input.type("Zo日");
    input.type(Control::key_backspace);
    input.type("\n\xFF");
    input.type("ë and more");
    input.set_composition("に");
    input.sample();
    std::string line;
    CHECK_FALSE(input.edit_line(line, 3));
    CHECK(line == "Zoë");
    CHECK(input.composition() == "に");
    CHECK_FALSE(input.held("jump"));

    input.type(Control::key_enter);
    input.type("late");
    input.sample();
    CHECK(input.edit_line(line));
    CHECK(line == "Zoë");
}

TEST_CASE("the wheel adds up over a tick, and a quick touch is seen") {
    Input input;
    input.turn_wheel({0, 1});
    input.turn_wheel({-1, 2});
    input.set_touch(4, Point{1, 2});
    input.set_touch(5, Point{3, 4});
    input.set_touch(5, {});
    input.sample();
    CHECK(input.wheel() == Point{-1, 3});
    CHECK(std::ranges::equal(input.touches(), std::array{TouchPoint{4, {1, 2}, true, false},
                                                         TouchPoint{5, {3, 4}, true, true}}));
    input.set_touch(4, Point{9, 9});
    input.sample();
    CHECK(input.wheel() == Point{});
    CHECK(std::ranges::equal(input.touches(), std::array{TouchPoint{4, {9, 9}}}));
}

TEST_CASE("a loss of focus is seen, however short") {
    Input input;
    input.set_focused(false);
    input.set_focused(true);
    input.sample();
    CHECK_FALSE(input.focused());
    input.sample();
    CHECK(input.focused());
}

}  // namespace rastile::test
