#include "runtime/window_loop.hpp"

#include <rastile/raster/painter.hpp>

#include "runtime/crt.hpp"
#include "runtime/game/game_support.hpp"

namespace rastile::test {
namespace {

using namespace std::chrono_literals;

/// A window in memory, with a clock that only sleeping and presenting move. Like a real one, it
/// takes only the parts that are said to have changed.
struct FakeWindow : Platform, Speaker {
    void open(Size frame, const WindowOptions& options) override {
        screen = Image(frame);
        settings = {{options.fullscreen, options.scale, options.crt}, options.title};
    }
    void poll(EventSink& sink) override {
        if (clock >= closes_at) sink.on_close();
        while (!events.empty() && events.begin()->first <= clock) {
            events.extract(events.begin()).mapped()(sink);
        }
    }
    void present(ConstImageView frame, FrameChanges changes) override {
        Painter(screen).copy(Image(screen), changes.scroll);
        for (const Rect part : changes.painted) {
            Painter(screen).copy(frame.cropped(part), part.origin());
            uploaded += part.area();
        }
        // As vertical sync does.
        if (refresh > 0ns) clock += refresh - clock % refresh;
    }
    void change_window(const WindowSettings& shown, const WindowSettings& wanted) override {
        if (wanted.crt != shown.crt) log += "crt ";
        if (wanted.fullscreen != shown.fullscreen) log += "fullscreen ";
        settings = wanted;
    }
    WindowMode window_mode() override { return settings; }
    void set_typing(bool typing) override { log += typing ? "typing " : "no-typing "; }
    std::string key_name(Control key) override { return key == Control::key_w ? name_of_w : ""; }
    void rumble(int pad, double /*strength*/, int ticks) override {
        log += "rumble " + std::to_string(pad) + " for " + std::to_string(ticks) + ' ';
    }
    Speaker& speaker() override { return *this; }
    std::chrono::nanoseconds now() override { return clock; }
    void run_loop(
        const std::function<std::optional<std::chrono::nanoseconds>()>& iterate) override {
        while (const auto due = iterate()) clock = std::max(clock, *due);
    }

    void play(const Recording&, std::shared_ptr<const detail::Voice>) override {}
    void play_music(const Recording&, bool, int) override {}
    void pause_music(bool) override {}
    void set_effects_volume(double) noexcept override {}
    void set_music_volume(double) override {}
    Diagnostics take_problems() override { return {}; }

    void tap(std::chrono::nanoseconds time, Control key) {
        events.emplace(time, [key](EventSink& sink) {
            sink.on_control(key, 1);
            sink.on_control(key, 0);
        });
    }
    void run(Game& game, const std::string& name = "test") {
        WindowLoop loop(game, *this, name, flags, [&](const std::string& line) { log += line; });
        run_loop([&] { return loop.iterate(); });
    }

    GameFlags flags;
    WindowSettings settings;
    std::string name_of_w;
    std::chrono::nanoseconds clock{};
    std::chrono::nanoseconds refresh{};
    std::chrono::nanoseconds closes_at = 1s;
    std::multimap<std::chrono::nanoseconds, std::function<void(EventSink&)>> events;
    Image screen;
    std::int64_t uploaded = 0;
    std::string log;
};

GameFlags flags_of(const std::vector<std::string_view>& arguments, const GameOptions& game = {}) {
    return parse_game_flags(game, arguments);
}

}  // namespace

TEST_CASE("a game ticks 60 times a second on a display of any rate") {
    for (const int hertz : {0, 24, 59, 60, 144}) {
        Game game({.size = {8, 8}});
        game.push<Scripted>();
        FakeWindow window;
        window.closes_at = 20s;
        window.refresh = hertz == 0 ? 0ns : 1'000'000'000ns / hertz;
        window.run(game);
        CHECK(game.ticks() == Approx(1200).margin(2));
    }
}

TEST_CASE("another program can drive the window, and no call waits") {
    Game game({.size = {8, 8}});
    game.push<Scripted>();
    FakeWindow window;
    WindowLoop loop(game, window, "test", {}, [](const std::string&) {});
    constexpr auto tick = 1'000'000'000ns / 60;
    CHECK(loop.iterate() == tick);
    CHECK(loop.iterate() == tick);
    CHECK(game.ticks() == 1);
    CHECK(window.clock == 0ns);
    window.clock = 40ms;
    CHECK(loop.iterate() == 50ms);
    CHECK(game.ticks() == 3);
    game.quit();
    window.clock = 50ms;
    CHECK_FALSE(loop.iterate().has_value());
}

TEST_CASE("catching up after a stall is capped") {
    Game game({.size = {8, 8}});
    FakeWindow window;
    window.closes_at = 11s;
    game.push<Scripted>({}, black, [&](Scripted& stage) {
        if (stage.updates == 30) window.clock += 10s;
    });
    window.run(game);
    CHECK(game.ticks() == Approx(60).margin(7));
}

TEST_CASE("the window's keys pause, step, switch the look, take screenshots and quit") {
    const TempDir dir;
    Game game({.size = {8, 8}});
    game.push<Scripted>();
    FakeWindow window;
    window.tap(90ms, Control::key_f5);
    window.tap(200ms, Control::key_f6);
    window.tap(300ms, Control::key_f6);
    window.tap(400ms, Control::key_f2);
    window.tap(410ms, Control::key_f11);
    window.tap(500ms, Control::key_f12);
    window.tap(600ms, Control::key_f12);
    window.tap(700ms, Control::key_escape);
    window.run(game, (dir / "shot").string());
    CHECK(game.ticks() == 6 + 2);
    CHECK(window.clock < 720ms);
    CHECK(window.log.starts_with("crt fullscreen "));
    CHECK(difference(load_image(dir / "shot-002.png"), game.frame()).empty());
}

TEST_CASE("without debug keys, a player cannot pause, see collision or take screenshots") {
    const TempDir dir;
    Game game({.size = {8, 8}});
    game.push<Scripted>();
    FakeWindow window;
    window.flags = flags_of({}, {.debug_keys = false});
    for (const Control key : {Control::key_f1, Control::key_f3, Control::key_f5, Control::key_f6,
                              Control::key_f12, Control::key_f11}) {
        window.tap(100ms, key);
    }
    window.run(game, (dir / "shot").string());
    CHECK(game.ticks() == 60);
    CHECK(window.uploaded == game.size().area());
    CHECK(window.log == "fullscreen ");
}

TEST_CASE("hot reload can be turned off") {
    const bool wanted = GENERATE(false, true);
    const TempDir dir;
    dir.write_png("dot.png", Image({1, 1}, 0xFFFF0000));
    Game game({.size = {8, 8}, .assets = dir.path()});
    game.push<Scripted>();
    (void)game.assets.image("dot.png");
    dir.write_png("dot.png", Image({20, 1}, 0xFF00FF00));
    FakeWindow window;
    window.flags = flags_of({}, {.hot_reload = wanted});
    window.run(game);
    CHECK(game.assets.image("dot.png")->width() == (wanted ? 20 : 1));
}

TEST_CASE("a key that the game binds is the game's") {
    Game game({.size = {8, 8}, .actions = {{"back", {Control::key_escape}}}});
    int presses = 0;
    game.push<Scripted>({}, black,
                        [&](Scripted&) { presses += game.input.pressed("back") ? 1 : 0; });
    FakeWindow window;
    window.tap(100ms, Control::key_escape);
    window.run(game);
    CHECK(presses == 1);
    CHECK(game.ticks() == 60);
}

TEST_CASE("a game sets its window, and reads what the player made of it") {
    Game game({.size = {8, 8}});
    FakeWindow window;
    game.window.title = "Before";
    game.push<Scripted>({}, black, [&](Scripted& stage) {
        if (stage.updates == 2) CHECK(window.settings.title == "Before");
        if (stage.updates == 3) game.window = {{.fullscreen = true, .scale = 2}, "After"};
        if (stage.updates == 4) CHECK(window.settings == game.window);
    });
    window.events.emplace(200ms, [&](EventSink&) { window.settings.scale = 5; });
    window.tap(300ms, Control::key_f2);
    window.run(game);
    CHECK(WindowMode(game.window) == WindowMode{true, 5, true});
}

TEST_CASE("a game may answer Escape and a request to close by itself") {
    Game game({.size = {8, 8}});
    game.window.escape_quits = game.window.close_quits = false;
    std::string heard;
    game.push<Scripted>({}, black, [&](Scripted&) {
        if (game.input.pressed_control() == Control::key_escape) heard += "escape ";
        if (game.input.close_requested()) heard += "close ";
        if (game.ticks() == 30) game.quit();
    });
    FakeWindow window;
    window.tap(100ms, Control::key_escape);
    window.events.emplace(200ms, [](EventSink& sink) { sink.on_close(); });
    window.run(game);
    CHECK(heard == "escape close ");
    CHECK(game.ticks() == 31);
}

TEST_CASE("typing and rumble reach the system, and key names follow its layout") {
    Game game({.size = {8, 8}, .players = default_players(2)});
    std::string names;
    game.push<Scripted>({}, black, [&](Scripted& stage) {
        game.input.set_typing(stage.updates >= 3 && stage.updates < 6);
        if (stage.updates == 9) game.input.player(1).rumble(1, 20);
        if (stage.updates % 20 == 1) names += game.input.name_of(Control::key_w);
    });
    FakeWindow window;
    window.events.emplace(0ms, [](EventSink& sink) {
        sink.input().add_pad(4);
        sink.input().add_pad(5);
    });
    for (const auto& change : {std::pair{200ms, "Z"}, {500ms, "Ц"}}) {
        window.events.emplace(change.first, [&window, change](EventSink& sink) {
            window.name_of_w = change.second;
            sink.on_layout_change();
        });
    }
    window.run(game);
    CHECK(window.log == "typing no-typing rumble 5 for 20 ");
    CHECK(names == "WZЦ");
}

TEST_CASE("a replay reads the recorded window, and leaves the viewer's alone") {
    const TempDir dir;
    const auto play = [](const RunOptions& run, FakeWindow& window) {
        Game game({.size = {8, 8}}, run);
        game.push<Scripted>({}, black, [&](Scripted& stage) {
            if (stage.updates == 5) game.window.fullscreen = true;
            stage.scene.set_background(game.window.crt ? white : black);
        });
        window.flags.run = run;
        window.run(game);
        game.finish();
        return color_at(game);
    };
    FakeWindow players;
    players.tap(300ms, Control::key_f2);
    CHECK(play({.record = dir / "a"}, players) == white);
    CHECK(players.log == "fullscreen crt ");
    FakeWindow viewers;
    CHECK(play({.replay = dir / "a"}, viewers) == white);
    CHECK(viewers.log.empty());
}

TEST_CASE("Escape ends a replay that is being watched, whatever the game makes of that key") {
    const TempDir dir;
    const auto ticks_of = [](const RunOptions& run) {
        Game game({.size = {8, 8}}, run);
        game.window.escape_quits = false;
        game.push<Scripted>();
        FakeWindow window;
        window.flags.run = run;
        window.tap(495ms, Control::key_escape);
        window.run(game);
        return game.ticks();
    };
    {
        Game game({.size = {8, 8}}, {.record = dir / "a"});
        game.push<Scripted>();
        FakeWindow().run(game);
        game.finish();
    }
    CHECK(ticks_of({}) == 60);
    CHECK(ticks_of({.replay = dir / "a"}) == 30);
}

TEST_CASE("the window is sent only what changed, over all the ticks since its last frame") {
    Game game({.size = {320, 180}});
    ActorId dot;
    game.push<Scripted>({}, pure_blue, [&](Scripted& stage) {
        if (!dot) dot = stage.scene.add(Actor{.sprite = Sprite(Image({4, 4}, premultiply(white)))});
        if (stage.updates <= 10)
            stage.scene.move(dot, {stage.updates * 29.0, stage.updates * 16.0});
    });
    FakeWindow window;
    window.refresh = 50ms;
    window.closes_at = 5s;
    window.run(game);
    CHECK(difference(window.screen, game.frame()).empty());
    CHECK(window.uploaded < 320 * 180 * 3 / 2);
}

TEST_CASE("the overlay shows in the window alone, and goes without a trace") {
    Game game({.size = {160, 90}});
    game.push<Scripted>({}, pure_blue);
    FakeWindow window;
    std::int64_t uploaded = 0;
    window.tap(100ms, Control::key_f1);
    window.events.emplace(200ms, [&](EventSink&) { uploaded = window.uploaded; });
    window.events.emplace(500ms, [&](EventSink&) {
        CHECK_FALSE(difference(window.screen, game.frame()).empty());
        CHECK(color_at(game) == pure_blue);
        CHECK(window.uploaded == uploaded);
    });
    window.tap(600ms, Control::key_f1);
    window.run(game);
    CHECK(difference(window.screen, game.frame()).empty());
}

TEST_CASE("the window shows a broken file's error until it is mended") {
    const TempDir dir;
    dir.write_png("a.png", Image({160, 90}, premultiply(pure_red)));
    Game game({.size = {160, 90}, .assets = dir.path()});
    start_scripted(game).scene.add(Actor{.sprite = game.assets.sprite("a.png")});
    FakeWindow window;
    window.closes_at = 9s;
    window.events.emplace(100ms, [&](EventSink&) { dir.write("a.png", "half"); });
    window.events.emplace(8s, [&](EventSink&) {
        CHECK(window.screen.at(0, 89) != premultiply(pure_red));
        CHECK(color_at(game, 0, 89) == pure_red);
        dir.write_png("a.png", Image({160, 90}, premultiply(pure_green)));
    });
    window.run(game);
    CHECK(window.screen.at(0, 89) == premultiply(pure_green));
    CHECK(window.log.find("bad-image") != std::string::npos);
    CHECK(window.log.find("bad-image") == window.log.rfind("bad-image"));
}

TEST_CASE("a frame stands between bars at the largest whole scale") {
    const Letterbox box({320, 180}, {1000, 700});
    CHECK(box.area == Rect{20, 80, 960, 540});
    CHECK(box.to_frame({979, 83}) == Point{319, 1});
    CHECK_FALSE(box.to_frame({19, 100}));
    CHECK(Letterbox({320, 180}, {100, 100}).area == Rect{-110, -40, 320, 180});
}

TEST_CASE("the CRT look of a change is that of the whole frame") {
    Random random(4);
    for (const int scale : {2, 3, 4}) {
        Image frame = random_image(random, {23, 11}, Alphas::opaque);
        Image kept({23 * scale, 11 * scale});
        Image fresh = kept;
        Crt crt(scale);
        crt.show(frame, frame.bounds(), kept);
        for (int round = 0; round < 30; ++round) {
            const Rect part =
                frame.bounds().intersected({random.between(-2, 22), random.between(-2, 10), 3, 3});
            Painter(frame).fill(part, Color::rgb(random.next()));
            crt.show(frame, part, kept);
        }
        crt.show(frame, frame.bounds(), fresh);
        CHECK(difference(kept, fresh).empty());

        Painter(frame).clear({128, 128, 128});
        crt.show(frame, frame.bounds(), fresh);
        const Color lit = unpremultiply(fresh.at(0, 0));
        CHECK(lit.r > lit.g);
        CHECK(unpremultiply(fresh.at(0, scale - 1)).r < lit.r);
    }
}

TEST_CASE("a game's flags are read, and wrong ones are refused") {
    const GameFlags flags = flags_of({"--headless", "--frames=9", "--simd", "scalar", "--threads",
                                      "2", "--no-cache", "--stats", "a b.json"});
    CHECK(flags.run.frames == 9);
    CHECK(flags.run.render.simd == SimdLevel::scalar);
    CHECK(flags.run.render.threads == 2);
    CHECK_FALSE(flags.run.render.cache);
    CHECK(flags.run.stats == "a b.json");
    CHECK(flags.run.saves.empty());
    CHECK(flags_of({}).run.saves.filename() == "game");

    std::string level;
    const GameOptions own{
        .flags = {{"LEVEL", "", "Where to start", [&](auto name) { level = name; }}}};
    CHECK(flags_of({"--crt", "cave"}, own).window.crt);
    CHECK(level == "cave");
    CHECK(flags_of({"--help"}, own).help.find("Where to start") != std::string::npos);
    CHECK(error_code([&] { return flags_of({}, own); }) == "bad-flag");

    CHECK(flags_of({"--", "-h"}, own).help.empty());
    CHECK(level == "-h");
    const GameOptions hiding{.flags = {{"-h", "N", "Hearts", [&](auto count) { level = count; }}}};
    CHECK(flags_of({"-h", "3"}, hiding).help.empty());
    CHECK(level == "3");

    const std::vector<std::string_view> wrong[] = {
        {"--frmaes", "1"}, {"--frames"},  {"--frames", "0"},     {"--frames", "1x"}, {"stray"},
        {"--simd", "mmx"}, {"--crt=yes"}, {"--record", "--crt"}, {"--headless"}};
    for (const auto& arguments : wrong) {
        CHECK(error_code([&] { return flags_of(arguments); }) == "bad-flag");
    }
}

}  // namespace rastile::test
