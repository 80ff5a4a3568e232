#include <rastile/raster/image_file.hpp>

#include <cmath>
#include <sstream>

#include "core/file.hpp"
#include "core/json.hpp"
#include "runtime/game/game_support.hpp"

namespace rastile::test {
namespace {

/// A game whose every frame shows its input, its chance and its save. From `fault_at` on, one pixel
/// is wrong. Gives the frames' hashes.
std::vector<std::uint64_t> play_sketch(const RunOptions& run, int fault_at = -1, int quit_at = -1) {
    Game game({.name = "sketch", .size = {16, 8}}, run);
    const auto script = [&](Scripted& stage) {
        const Input& input = game.input;
        const auto save = game.saves.read("slot");
        const Point mouse = input.mouse().value_or(Point{15, 7});
        const int mixed = snap(input.strength("right") * 100) + (input.pressed("jump") ? 101 : 0);
        const int control = static_cast<int>(input.pressed_control().value_or(Control{}));
        stage.scene.set_background(Color::rgb(mixed << 16 | game.random.between(0, 1) << 15 |
                                              (save ? save->get_int("n") : 0) << 8 | control));
        stage.scene.add(Shape{.figure = Figure::pixel(mouse), .color = {255, 255, 255, 9}});
        if (game.ticks() == 50) game.saves.write("slot", {{"n", 99}});
        if (game.ticks() == fault_at) stage.scene.add(Shape{.figure = Figure::pixel({3, 3})});
        if (game.ticks() == quit_at) game.quit();
    };
    game.push<Scripted>({}, black, script);
    // A replay is fed other input, which it must ignore.
    Random player(run.replay.empty() ? 1 : 2);
    std::vector<std::uint64_t> hashes;
    while (game.step()) {
        hashes.push_back(hash_pixels(game.frame()));
        if (player.one_in(9)) game.input.set_control(Control::key_space, player.between(0, 1));
        if (player.one_in(9)) game.input.set_control(Control::stick_right, player.next() % 9 / 8.0);
        if (player.one_in(9))
            game.input.set_mouse(Point{player.between(0, 9), player.between(0, 5)});
        if (player.one_in(30)) game.input.set_mouse({});
    }
    game.finish();
    return hashes;
}

/// A game that notes all its input but the actions, tick by tick. A copy of its recording is taken
/// in mid-run, which is what a crash would leave.
std::vector<std::string> play_diary(const RunOptions& run, const std::filesystem::path& copy = {}) {
    Game game({.name = "diary", .size = {4, 4}, .players = default_players(2)}, run);
    Input& input = game.input;
    if (run.replay.empty()) input.set_key_name(Control::key_w, "Z");
    std::vector<std::string> diary{input.name_of(Control::key_w)};
    std::string line;
    game.push<Scripted>({}, black, [&](Scripted&) {
        input.set_typing(true);
        input.edit_line(line);
        std::ostringstream entry;
        entry << line << input.composition() << input.wheel() << input.focused()
              << input.close_requested() << input.name_of(Control::key_w) << game.window.crt
              << input.player(1).has_pad() << input.player(1).direction()
              << input.mouse().value_or(Point{});
        for (const Control control : input.pressed_controls()) entry << to_string(control);
        for (const auto& [id, at, pressed, released] : input.touches())
            entry << id << at << pressed << released;
        if (game.ticks() > 20) entry << game.saves.read("slot").value_or(SaveData{}).get_int("n");
        if (game.ticks() % 30 == 0) game.window.crt = true;
        diary.push_back(entry.str());
        if (game.ticks() == 79 && !copy.empty()) copy_file(run.record, copy);
    });
    Random player(run.replay.empty() ? 1 : 2);
    for (bool runs = true; runs; runs = game.step()) {
        const int number = player.between(0, 1);
        const Point place{player.between(0, 3), player.between(0, 3)};
        if (player.one_in(4)) input.type(number == 0 ? "ë" : "\"\\");
        if (player.one_in(9)) input.type(Control::key_backspace);
        if (player.one_in(9)) input.set_composition(number == 0 ? "" : "に");
        if (player.one_in(9)) input.turn_wheel(place);
        if (player.one_in(9)) input.set_mouse(place);
        if (player.one_in(4)) input.set_touch(number, player.one_in(3) ? Point{-1, -1} : place);
        if (player.one_in(9)) input.set_focused(number == 0);
        if (player.one_in(9)) input.request_close();
        if (player.one_in(20)) input.set_key_name(Control::key_w, number == 0 ? "" : "Ц");
        if (player.one_in(4)) player.one_in(4) ? input.remove_pad(number) : input.add_pad(number);
        input.set_pad_control(number, Control::stick_left, place.x / 3.0);
        input.set_control(Control::key_home, number);
        if (run.replay.empty() && player.one_in(9)) game.window.crt = false;
    }
    game.finish();
    return diary;
}

std::string with_text_replaced(std::string text, std::string_view old, std::string_view fresh) {
    return text.replace(text.find(old), old.size(), fresh);
}

std::string problem_codes(Saves& saves) {
    std::string codes;
    for (const Diagnostic& problem : saves.take_problems()) codes += problem.code;
    return codes;
}

}  // namespace

TEST_CASE("a replay gives the recorded frames, whatever the input, seed and saves are now") {
    const TempDir dir;
    Saves("sketch", 1, dir / "saves").write("slot", {{"n", 7}});
    const auto recorded =
        play_sketch({.frames = 150, .seed = 5, .saves = dir / "saves", .record = dir / "a"});
    REQUIRE(recorded.size() == 150);
    CHECK(file_size(dir / "a") < 1500);

    Saves("sketch", 1, dir / "saves").write("slot", {{"n", 8}});
    CHECK(play_sketch({.render = {.simd = SimdLevel::scalar, .cache = false},
                       .seed = 6,
                       .saves = dir / "saves",
                       .replay = dir / "a",
                       .record = dir / "b"}) == recorded);
    CHECK(read_file(dir / "a") == read_file(dir / "b"));
    CHECK(Saves("sketch", 1, dir / "saves").read("slot").value_or(SaveData{}).get_int("n") == 8);
    CHECK(play_sketch({.frames = 70, .replay = dir / "a"}).size() == 70);
    CHECK(play_sketch({.frames = 999, .replay = dir / "a"}).size() == 150);
}

TEST_CASE("players, typing, touches and the window replay, also from what a crash leaves") {
    const TempDir dir;
    Saves("diary", 1, dir / "saves").write("slot", {{"n", 7}});
    auto diary =
        play_diary({.frames = 120, .saves = dir / "saves", .record = dir / "a"}, dir / "cut");
    CHECK(diary.front() == "Z");
    CHECK(play_diary({.replay = dir / "a", .record = dir / "b"}) == diary);
    CHECK(read_file(dir / "a") == read_file(dir / "b"));

    diary.resize(1 + 80);
    CHECK(play_diary({.replay = dir / "cut"}) == diary);
}

TEST_CASE("no output but the recording may overwrite the replay") {
    const TempDir dir;
    play_sketch({.frames = 5, .record = dir / "a"});
    const std::string before = read_file(dir / "a");
    for (const auto output : {&RunOptions::screenshot, &RunOptions::gif, &RunOptions::stats}) {
        RunOptions run{.replay = dir / "a"};
        run.*output = dir / "./a";
        CHECK(error_code([&] { return play_sketch(run); }) == "bad-argument");
    }
    CHECK(read_file(dir / "a") == before);
}

TEST_CASE("a divergence names its first frame, and writes nothing") {
    const TempDir dir;
    play_sketch({.frames = 150, .record = dir / "a"});
    for (const int frame : {0, 59, 60, 77, 149}) {
        CHECK_THROWS_WITH(play_sketch({.replay = dir / "a", .stats = dir / "stats"}, frame),
                          Catch::Contains("frame " + std::to_string(frame) + " is the first"));
    }
    CHECK_FALSE(exists(dir / "stats"));
    CHECK(error_code([&] { play_sketch({.replay = dir / "a"}, -1, 100); }) == "replay-diverged");
    CHECK(play_sketch({.replay = dir / "a"}, -1, 149).size() == 150);
    CHECK(play_sketch({.replay = dir / "a", .ignore_checkpoints = true}, 77).size() == 150);

    CHECK_THROWS_WITH(play_sketch({.replay = dir / "a"}, 0), Catch::Contains("--frames 1 "));
    CHECK(error_code([&] {
              play_sketch({.frames = 9, .replay = dir / "a", .record = dir / "a"});
          }) == "bad-argument");
    play_sketch({.replay = dir / "a", .record = dir / "a"}, 77);
    CHECK(play_sketch({.replay = dir / "a"}, 77).size() == 150);

    std::string text = read_file(dir / "a");
    char& digit = text[text.find('"', text.find('[', text.find("checkpoints"))) + 1];
    digit = digit == '0' ? '1' : '0';
    CHECK_THROWS_WITH(play_sketch({.replay = dir.write("b", text)}, 77),
                      Catch::Contains("frames 0 to 59"));
}

TEST_CASE("the replay of a run that threw meets the same fault") {
    const TempDir dir;
    const bool while_drawing = GENERATE(false, true);
    const auto play = [&](const RunOptions& run) {
        Game game({.size = {4, 4}}, run);
        start_scripted(game, [&](Scripted& stage) {
            if (!stage.game.input.pressed("jump")) return;
            if (!while_drawing) throw Error("bad-argument", "it fell", "mend it");
            stage.scene.add(Camera{.zoom = 0});
        });
        if (run.replay.empty()) game.input.set_control(Control::key_space, 1);
        std::string code = error_code([&] { return game.step(); });
        game.finish();
        return code;
    };
    CHECK(play({.record = dir / "a"}) == "bad-argument");
    CHECK(play({.replay = dir / "a"}) == "bad-argument");
}

TEST_CASE("a cut-off, foreign or newer replay is refused") {
    const TempDir dir;
    play_sketch({.frames = 70, .record = dir / "a"});
    const std::string good = read_file(dir / "a");
    const auto code = [&](const std::string& text) {
        return error_code([&] { Game({.name = "sketch"}, {.replay = dir.write("b", text)}); });
    };
    CHECK(code(good) == "no error");
    for (std::size_t length = 0; length + 1 < good.size(); length += 7) {
        REQUIRE(code(good.substr(0, length)) == "bad-replay");
    }
    CHECK(code(read_file(dir.write_png("c", Image({9, 9})))) == "bad-replay");
    CHECK(code(R"({"version": 1, "size": [320, 180], "frames": 9})") == "bad-replay");
    const auto edited = [&](std::string_view old, std::string_view fresh) {
        return code(with_text_replaced(good, old, fresh));
    };
    CHECK(edited("\"version\": 1", "\"version\": 2") == "newer-version");
    CHECK(edited("sketch", "other") == "wrong-game");
    CHECK(edited("jump", "fly") == "wrong-game");
    CHECK(edited("\"frames\": 70", "\"frames\": 71") == "bad-replay");
    CHECK(edited("\"frames\": 70", "\"frames\": 700") == "bad-replay");
    CHECK(edited(",255", ",256") == "bad-replay");
    CHECK(edited(",255", "") == "bad-replay");
    CHECK(error_code([&] { Game({}, {.replay = dir / "none"}); }) == "missing-file");
}

TEST_CASE("a run leaves its last frame, its counters and its animation") {
    const TempDir dir;
    const auto hashes = play_sketch(
        {.frames = 5, .screenshot = dir / "a.png", .gif = dir / "a.gif", .stats = dir / "a.json"});
    CHECK(hash_pixels(load_image(dir / "a.png")) == hashes.back());
    CHECK(hash_pixels(load_image(dir / "a.gif")) == hashes.front());
    const JsonDocument stats(dir / "a.json");
    const Json last = stats.root()["frames"].items(5)[4];
    CHECK(last["frame"].as_int() == 4);
    CHECK(std::stoull(std::string(last["hash"].as_string()), nullptr, 16) == hashes.back());
    CHECK(error_code([&] { Game({}, {.record = dir / "a.png/b"}); }) == "unwritable-file");
}

TEST_CASE("an animation keeps its size when the game changes its own") {
    const TempDir dir;
    Game game({.size = {4, 4}}, {.gif = dir / "a.gif"});
    start_scripted(game);
    game.resize({8, 2});
    REQUIRE(game.step());
    game.finish();
    CHECK(load_image(dir / "a.gif").size() == Size{4, 4});
}

TEST_CASE("input that no device could give still makes a replay that loads") {
    const TempDir dir;
    Game game({.size = {4, 4}}, {.record = dir / "a"});
    game.input.set_mouse(Point{-5, 2});
    game.input.set_control(Control{250}, 1);
    start_scripted(game, [&](Scripted&) {
        CHECK_FALSE(game.input.mouse());
        CHECK_FALSE(game.input.pressed_control());
    });
    game.finish();
    CHECK(error_code([&] { Game({}, {.replay = dir / "a"}); }) == "no error");
}

TEST_CASE("a save comes back as it was written") {
    const TempDir dir;
    const SaveData data{{"on", true},    {"least", INT64_MIN},      {"most", INT64_MAX},
                        {"tenth", 0.1},  {"huge", 1e300},           {"edge", 0x1p63},
                        {"\"\n", "é\\"}, {"nul", std::string(1, 0)}};
    REQUIRE(Saves("g", 3, dir.path()).write("one", data));
    Saves later("g", 4, dir.path());
    const SaveData read = later.read("one").value_or(SaveData{});
    CHECK(read == data);
    CHECK(read.version == 3);
    CHECK(read.get_string("on", "fallback") == "fallback");
    CHECK(later.write("two", {{"whole", 1e17}}));
    CHECK(later.read("two").value_or(SaveData{}).get_number("whole") == 1e17);

    CHECK(later.erase("one"));
    CHECK_FALSE(Saves("g", 4, dir.path()).read("one"));
    CHECK(problem_codes(later).empty());
    CHECK(error_code([&] { return later.read("../one"); }) == "bad-argument");
    CHECK(error_code([&] { return later.write("one", {{"x", std::nan("")}}); }) == "bad-argument");
    CHECK(error_code([&] { return later.write("one", {{"x", "\xFF"}}); }) == "bad-argument");
}

TEST_CASE("a save holds lists and nested values") {
    const TempDir dir;
    SaveData hero{{"name", "Zoë"}};
    hero.set("bag", SaveList{"sword", 3, 0.5, true, SaveList{}, SaveData{{"x", 1}}});
    SaveData data{{"depth", 2}, {"hero", "replaced"}};
    data.set("hero", hero);
    REQUIRE(Saves("g", 1, dir.path()).write("one", data));
    CHECK_THAT(read_file(dir / "one.save"),
               Catch::Contains(R"({"bag": ["sword", 3, 0.5, true, [], {"x": 1}], "name": "Zoë"})"));

    const SaveData read = Saves("g", 1, dir.path()).read("one").value_or(SaveData{});
    CHECK(read == data);
    const SaveList bag = read.get_data("hero").get_list("bag");
    REQUIRE(bag.size() == 6);
    CHECK((bag[0].get_string() == "sword" && bag[1].get_number() == 3 && bag[3].get_bool()));
    CHECK(bag[5].get_data().get_int("x") == 1);
    CHECK(bag[0].get_int(-1) == -1);
    CHECK(read.get_list("depth").empty());

    data.set("hero", 5);
    CHECK((data.get_int("hero") == 5 && data.get_data("hero").items().empty()));
    data.set("bag", bag);
    CHECK(data.contains("bag"));
    CHECK(data.erase("bag") == 1);
    CHECK(data.get_list("bag").empty());
    data.set("bag", bag);
    data.clear();
    CHECK(data.items().empty());
}

TEST_CASE("a damaged, foreign or newer save is reported and kept") {
    const TempDir dir;
    Saves("g", 1, dir.path()).write("slot", {{"keys", 25}});
    const std::string good = read_file(dir / "slot.save");
    const std::pair<std::string, std::string> cases[] = {
        {"", "bad-save"},
        {good.substr(0, good.size() / 2), "bad-save"},
        {std::string(99, '\xFE'), "bad-save"},
        {with_text_replaced(good, ": 25", ": 26"), "bad-save"},
        {with_text_replaced(good, "\"g\"", "\"h\""), "wrong-game"},
        {with_text_replaced(good, "\"version\": 1", "\"version\": 2"), "newer-version"},
        {with_text_replaced(good, "_version\": 1", "_version\": 2"), "newer-version"},
    };
    for (int serial = 0; const auto& [text, code] : cases) {
        dir.write("slot.save", text);
        Saves saves("g", 1, dir.path());
        CHECK_FALSE(saves.read("slot"));
        CHECK(problem_codes(saves) == code);
        CHECK(saves.write("slot", {{"keys", 25}}));
        CHECK(read_file(dir / "slot.save") == good);
        CHECK(read_file(dir / ("slot.save.kept-" + std::to_string(++serial))) == text);
    }
}

TEST_CASE("a save that cannot be written leaves the one before") {
    const TempDir dir;
    Saves saves("g", 1, dir.path());
    saves.write("slot", {{"keys", 1}});
    create_directory(dir / "slot.save.new");
    CHECK_FALSE(saves.write("slot", {{"keys", 2}}));
    CHECK(problem_codes(saves) == "unwritable-file");
    CHECK(Saves("g", 1, dir.path()).read("slot").value_or(SaveData{}).get_int("keys") == 1);
}

}  // namespace rastile::test
