#include <rastile/runtime/game/animator.hpp>
#include <rastile/runtime/game/level.hpp>

#include <fmt/core.h>

#include "core/file.hpp"
#include "runtime/game/game_support.hpp"

namespace rastile::test {
namespace {

/// A game whose assets are a 4 x 2 map of 4-pixel tiles, with a solid layer and some objects.
struct Yard {
    Yard() {
        save_stripes("tiles.png", {pure_red, pure_green});
        save_map("1,0,0,0");
    }

    /// Two saves can fall within one step of the file system's clock, so each is given its time.
    void mark_saved(const std::filesystem::path& file) {
        last_write_time(file, last_write_time(file) + std::chrono::seconds(++saves));
    }

    void save_stripes(std::string_view name, const std::vector<Color>& colors) {
        Image image({4 * static_cast<int>(colors.size()), 4});
        for (int y = 0; y < 4; ++y) {
            for (int x = 0; x < image.width(); ++x) image.at(x, y) = premultiply(colors[x / 4]);
        }
        mark_saved(dir.write_png(name, image));
    }

    void save_map(std::string_view top_row, std::string_view response = "solid",
                  std::string_view orientation = "orthogonal") {
        mark_saved(dir.write("yard.tmx", fmt::format(R"(
<map version="1.8" orientation="{}" width="4" height="2" tilewidth="4" tileheight="4">
 <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="2" columns="2">
  <image source="tiles.png" width="8" height="4"/></tileset>
 <layer id="1" name="walls" width="4" height="2">
  <properties><property name="collision" value="{}"/></properties>
  <data encoding="csv">{},0,0,0,0</data></layer>
 <objectgroup id="2" name="things" offsetx="4">
  <object id="1" type="coin" gid="2" x="0" y="8" width="4" height="4"/>
  <object id="2" name="tree" gid="2" x="8" y="8" width="4" height="4"/>
  <object id="3" name="door" x="1" y="2" width="3" height="5"/></objectgroup>
</map>)",
                                                     orientation, response, top_row)));
    }

    /// Gives the code of the first problem.
    std::string reload() {
        const Diagnostics problems = game.reload();
        game.step();
        return problems.empty() ? "" : problems.front().code;
    }

    TempDir dir;
    int saves = 0;
    Game game{{.size = {16, 8}, .assets = dir.path()}};
    Scripted& stage = start_scripted(game);
};

}  // namespace

TEST_CASE_METHOD(Yard, "a level hands over objects by class, and finds them by name") {
    Level level(stage, "yard.tmx", {.placement = {.z = 10}});
    game.step();
    CHECK(color_at(game, 4, 4) == pure_green);
    const std::vector<Spawn> coins = level.take("coin");
    REQUIRE(coins.size() == 1);
    CHECK(coins[0].box == Rect{4, 4, 4, 4});
    CHECK(coins[0].own_box() == Rect{0, -4, 4, 4});
    CHECK(coins[0].actor.z == 11);
    CHECK(coins[0].actor.feet == 0);
    game.step();
    CHECK(color_at(game, 4, 4) == black);
    stage.scene.add(coins[0].actor);
    game.step();
    CHECK(color_at(game, 4, 4) == pure_green);

    CHECK(level.find("door").box == Rect{5, 2, 3, 5});
    CHECK(error_code([&] { return level.find("dor"); }) == "unknown-object");
    CHECK(error_code([&] { return level.layer("wals"); }) == "unknown-layer");
    CHECK(error_code([&] { return &level.tiles("things"); }) == "unknown-layer");
    CHECK(error_code([&] { Level(stage, "yard.tmx", {.name = "cave"}); }) == "unknown-level");
}

TEST_CASE_METHOD(Yard, "an isometric level collides only if the game asks") {
    save_map("1,0,0,0", "solid", "isometric");
    const auto is_solid = [&](const LevelOptions& options) {
        const Level level(stage, "yard.tmx", options);
        return !stage.world.query_point({4, 2}).empty();
    };
    CHECK_FALSE(is_solid({}));
    CHECK(is_solid({.any_projection = true}));
    CHECK(is_solid({.collision = {.solid = {"walls"}}}));
    CHECK(error_code([&] { is_solid({.collision = {.solid = {"wals"}}}); }) == "unknown-layer");
}

TEST_CASE_METHOD(Yard, "a hero walks behind and in front of a level's tile objects") {
    const Level level(stage, "yard.tmx");
    const ActorId hero = stage.scene.add(Actor{.sprite = Sprite(Image({4, 4}, premultiply(white))),
                                               .z = level.layer("things").z,
                                               .feet = 4});
    for (const int y : {3, 5}) {
        stage.scene.move(hero, to_vec2({12, y}));
        game.step();
        CHECK(color_at(game, 13, 6) == (y == 3 ? pure_green : white));
    }
}

TEST_CASE_METHOD(Yard, "a level leaves with its object, and the next starts as the file is") {
    {
        const Level level(stage, "yard.tmx");
        CHECK(stage.world.query_point({1, 1}).size() == 1);
        level.tiles("walls").set({0, 0}, 2);
    }
    game.step();
    CHECK(color_at(game) == black);
    CHECK(stage.world.query_point({1, 1}).empty());
    const Level again(stage, "yard.tmx");
    CHECK(again.tiles("walls").get({0, 0}) == 1);
}

TEST_CASE_METHOD(Yard, "a saved map replaces its level, and a broken one does not") {
    Level level(stage, "yard.tmx");
    level.take("coin");
    CHECK(reload().empty());
    CHECK(stage.reloads == 0);

    save_map("0,1,0,0");
    CHECK(reload().empty());
    CHECK(stage.reloads == 1);
    const auto shows_second_cell = [&] {
        return color_at(game) == black && color_at(game, 4, 0) == pure_red &&
               color_at(game, 4, 4) == black && stage.world.query_point({1, 1}).empty() &&
               stage.world.query_point({5, 1}).size() == 1;
    };
    CHECK(shows_second_cell());

    mark_saved(dir.write("yard.tmx", "<map version=\"1.8\" orien"));
    CHECK(reload() == "syntax-error");
    CHECK(reload() == "syntax-error");
    CHECK(shows_second_cell());
    remove(dir / "yard.tmx");
    CHECK(reload() == "missing-file");
    save_map("1,1,1,1", "soild");
    CHECK(reload() == "bad-collision-property");
    CHECK(shows_second_cell());

    save_map("2,0,0,0");
    CHECK(reload().empty());
    CHECK(color_at(game) == pure_green);
}

TEST_CASE_METHOD(Yard, "a saved tileset reaches the level and what was spawned from it") {
    Level level(stage, "yard.tmx");
    stage.scene.add(level.take("coin")[0].actor);
    save_stripes("tiles.png", {pure_blue, white});
    CHECK(reload().empty());
    CHECK(color_at(game) == pure_blue);
    CHECK(color_at(game, 4, 4) == white);

    mark_saved(dir.write("tiles.png", "\x89PNG\r\n"));
    CHECK(reload() == "bad-image");
    CHECK(color_at(game) == pure_blue);
}

TEST_CASE_METHOD(Yard, "a saved image reaches sprites, animations and sheets made from the old") {
    const Sprite kept = game.assets.sprite("tiles.png", {4, 0, 4, 4});
    const ActorId still = stage.scene.add(Actor{.sprite = kept});
    stage.on_update = [&](Scripted&) { stage.scene.edit(still).sprite = kept; };
    const auto frames =
        game.assets.sprite_sheet("tiles.png", {.frame = {4, 4}, .duration_ms = 999});
    stage.scene.add(Actor{.position = {4, 0}, .animation = frames->frames()});
    stage.scene.place(Tilemap::from_rows(game.assets.sheet("tiles.png", {{4, 4}}), {{2}}),
                      {.position = {8, 0}});
    for (const auto& [first, second] : {std::pair{pure_blue, white}, {white, pure_red}}) {
        save_stripes("tiles.png", {first, second});
        CHECK(reload().empty());
        CHECK(color_at(game) == second);
        CHECK(color_at(game, 4, 0) == first);
        CHECK(color_at(game, 8, 0) == second);
        game.step();
        CHECK(game.stats().pixels_written == 0);
    }
}

TEST_CASE_METHOD(Yard, "a saved map reaches a stage that waits for a fade") {
    struct Next : Stage {
        using Stage::Stage;
        Level level{*this, "yard.tmx"};
    };
    game.replace<Next>({2});
    save_map("2,0,0,0");
    CHECK(reload().empty());
    for (int tick = 0; tick < 4; ++tick) game.step();
    CHECK(color_at(game) == pure_green);
}

TEST_CASE_METHOD(Yard, "a saved image reaches a mask") {
    save_stripes("mask.png", {white, transparent});
    stage.scene.set_background(pure_blue);
    stage.scene.add(Camera{.effects = Effects{.mask = Mask{game.assets.sprite("mask.png")}}});
    game.step();
    CHECK(color_at(game) == pure_blue);
    save_stripes("mask.png", {transparent, white});
    CHECK(reload().empty());
    CHECK(color_at(game) == black);
    CHECK(color_at(game, 4, 0) == pure_blue);
}

TEST_CASE_METHOD(Yard, "a saved image in another folder reaches the sheet that names it") {
    save_stripes("art/fox.png", {pure_red});
    dir.write("hero.json",
              R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 9}],
                               "meta": {"image": "art/fox.png"}})");
    stage.scene.add(Actor{.animation = game.assets.sprite_sheet("hero.json")->frames()});
    save_stripes("art/fox.png", {pure_blue});
    CHECK(reload().empty());
    CHECK(color_at(game) == pure_blue);
}

TEST_CASE_METHOD(Yard, "a saved page reaches the texts in its font") {
    dir.write(
        "one.fnt",
        "info size=4\ncommon lineHeight=4 base=4 pages=1\npage id=0 file=\"tiles.png\"\n"
        "char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15\n");
    stage.scene.add(Text{.value = "A", .style = {.font = game.assets.font("one.fnt")}});
    game.step();
    CHECK(color_at(game) == pure_red);
    save_stripes("tiles.png", {pure_blue, pure_green});
    CHECK(reload().empty());
    CHECK(color_at(game) == pure_blue);
}

TEST_CASE_METHOD(Yard, "a game's own loader may throw anything at a half-saved file") {
    const auto lives = [&] {
        return *game.assets.load<int>(
            "lives.txt", [](const auto& file, auto&) { return std::stoi(read_file(file)); });
    };
    dir.write("lives.txt", "3");
    CHECK(lives() == 3);
    mark_saved(dir.write("lives.txt", ""));
    CHECK(reload() == "unreadable-file");
    CHECK(lives() == 3);
}

TEST_CASE_METHOD(Yard, "a map that fails while it is placed leaves nothing in the scene") {
    const auto omit = [](const MapObject& object) {
        if (object.name == "tree") throw Error("bad-value", "no trees", "fell it");
        return false;
    };
    CHECK(error_code([&] { Level(stage, "yard.tmx", {.placement = {.omit = omit}}); }) ==
          "bad-value");
    game.step();
    CHECK(color_at(game) == black);
    CHECK(color_at(game, 4, 4) == black);
}

TEST_CASE_METHOD(Yard, "a level that a timer holds leaves with its stage") {
    auto level = std::make_shared<Level>(stage, "yard.tmx");
    const std::weak_ptr<Level> watched = level;
    stage.timers.after(99, [held = std::move(level)] {});
    game.pop();
    game.step();
    CHECK(watched.expired());
}

TEST_CASE_METHOD(Yard, "a game's limits bound its images") {
    game.assets.load_options.limits.image_pixels = 31;
    CHECK(error_code([&] { return game.assets.sprite("tiles.png"); }) == "limit-exceeded");
}

TEST_CASE_METHOD(Yard, "an animator starts each tag from its first frame") {
    const FrameGrid grid{.frame = {4, 4},
                         .duration_ms = 50,
                         .pivot = {1, 0},
                         .tags = {{"loop", 0, 1}, {"once", 0, 1, PlayDirection::reverse, 1}}};
    const ActorId actor = stage.scene.add(Actor{.position = {1, 0}});
    Animator animator(stage, actor, game.assets.sprite_sheet("tiles.png", grid));
    const auto colors = [&](const char* tag, int ticks) {
        stage.on_update = [&](Scripted&) { animator.play(tag); };
        std::string seen;
        while (ticks-- > 0 && game.step()) seen += color_at(game) == pure_red ? 'r' : 'g';
        return seen;
    };
    CHECK(colors("loop", 8) == "rrrrgggr");
    CHECK(colors("once", 2) == "gg");
    CHECK_FALSE(animator.finished());
    CHECK(colors("once", 8) == "ggrrrrrr");
    CHECK(animator.finished());
    animator.play("once", Flip::horizontal);
    CHECK(stage.scene.get(actor).pivot == Vec2{3, 0});
    CHECK(error_code([&] { animator.play("twice"); }) == "unknown-animation");
}

}  // namespace rastile::test
