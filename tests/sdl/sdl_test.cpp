#include <rastile/runtime/game/input.hpp>
#include <rastile/runtime/game/sound_device.hpp>

#include <SDL.h>

#include <array>
#include <cstring>
#include <functional>
#include <map>

#include "core/file.hpp"
#include "runtime/sdl_platform.hpp"
#include "support/support.hpp"

namespace rastile::test {
namespace {

struct InputSink : EventSink {
    explicit InputSink(Input& target) : fed(target) {}

    void on_control(Control control, double travel) override { fed.set_control(control, travel); }
    void on_close() override { fed.request_close(); }
    Input& input() override { return fed; }

    Input& fed;
};

/// The real platform on SDL's dummy display, feeding an `Input`.
struct Desk {
    Desk() {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        platform->open({100, 50}, {.scale = 3});
        tick();
    }

    void tick() {
        // One poll can end before the events that it caused.
        platform->poll(sink);
        platform->poll(sink);
        input.sample();
    }

    SDL_Joystick* plug_in() {
        SDL_Joystick* stick = SDL_JoystickOpen(
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0));
        REQUIRE(stick != nullptr);
        tick();
        return stick;
    }

    void unplug(SDL_Joystick* stick) {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) != SDL_JoystickInstanceID(stick)) continue;
            SDL_JoystickDetachVirtual(index);
        }
        SDL_JoystickClose(stick);
        tick();
    }

    void send(SDL_Event event) {
        SDL_PushEvent(&event);
        tick();
    }

    std::unique_ptr<Platform> platform = make_sdl_platform();
    Input input{default_actions(), default_dead_zone, default_players(2)};
    InputSink sink{input};
};

/// SDL counts windows from 1, and choosing a renderer may have replaced the first.
SDL_Window* only_window() {
    for (Uint32 id = 1; id < 100; ++id) {
        if (SDL_Window* const window = SDL_GetWindowFromID(id)) return window;
    }
    return nullptr;
}

Sound steady_sound(std::int16_t level, int samples) {
    return {std::vector<std::int16_t>(samples, level), 44100};
}

/// Runs `play` on SDL's disk driver until the mixer has written `frames` more, and gives how many
/// frames of the left channel had each level.
std::map<int, int> levels_heard(int frames, const std::function<void(Audio&)>& play) {
    const TempDir dir;
    const std::filesystem::path file = dir / "sound.raw";
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", file.string().c_str(), 1);

#ifndef _WIN32  // There SDL reads all variables into one buffer, so this would replace the name.
    SDL_setenv("SDL_DISKAUDIODELAY", "1", 1);
#endif
    {
        Audio audio;
        SoundDevice device(audio);
        play(audio);
        REQUIRE(device.take_problems().empty());
        // The margin is for what was still in buffers.
        const std::uintmax_t enough = file_size(file) + 4 * (frames + 8192);
        while (file_size(file) < enough) SDL_Delay(2);
    }
    const std::string bytes = read_file(file);
    std::map<int, int> counts;
    for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
        std::int16_t left = 0;
        std::memcpy(&left, &bytes[at], sizeof left);
        if (left != 0) ++counts[left];
    }
    return counts;
}

}  // namespace

TEST_CASE_METHOD(Desk, "a controller works each time it is plugged in, and lets go when pulled") {
    for (int round = 0; round < 3; ++round) {
        SDL_Joystick* stick = plug_in();
        SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, 1);
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, -9000);
        tick();
        CHECK(input.pressed("jump"));
        CHECK(input.direction() == Vec2{});
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, -32768);
        tick();
        CHECK(input.direction() == Vec2{-1, 0});
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, 0);
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTY, 21300);
        tick();
        CHECK(input.direction().x == 0);
        CHECK(input.direction().y == Approx(0.5).margin(0.01));
        unplug(stick);
        CHECK(input.released("jump"));
        CHECK(input.direction() == Vec2{});
    }
}

TEST_CASE_METHOD(Desk, "two controllers act as one, and triggers are analogue") {
    SDL_Joystick* first = plug_in();
    SDL_Joystick* second = plug_in();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    tick();
    unplug(first);
    CHECK(input.held("right"));

    input.rebind("use", {Control::right_trigger});
    for (const int raw : {32767, -32768}) {
        SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, raw);
        tick();
        CHECK(input.strength("use") == (raw > 0 ? 1 : 0));
    }
    unplug(second);
    CHECK_FALSE(input.held("right"));
}

TEST_CASE_METHOD(Desk, "each player has a controller, and gets it back") {
    SDL_Joystick* first = plug_in();
    SDL_Joystick* second = plug_in();
    unplug(first);
    CHECK((!input.player(0).has_pad() && input.player(1).has_pad()));
    first = plug_in();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    tick();
    CHECK(input.player(0).direction() == Vec2{0, -1});
    CHECK(input.player(1).direction() == Vec2{1, 0});
    CHECK_FALSE(SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE));
    unplug(first);
    unplug(second);
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
TEST_CASE_METHOD(Desk, "a rumble runs the motors of its own controller") {
    const auto plug_in_with_motors = [&](Uint16& speed) {
        const SDL_VirtualJoystickDesc pad{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                          .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                          .naxes = SDL_CONTROLLER_AXIS_MAX,
                                          .nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
                                          .userdata = &speed,
                                          .Rumble = [](void* noted, Uint16 low, Uint16 /*high*/) {
                                              *static_cast<Uint16*>(noted) = low;
                                              return 0;
                                          }};
        SDL_Joystick* const stick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&pad));
        tick();
        return stick;
    };
    const auto rumble = [&](double strength, int ticks) {
        input.player(1).rumble(strength, ticks);
        input.take_rumbles(std::bind_front(&Platform::rumble, platform.get()));
    };
    using Speeds = std::array<Uint16, 2>;
    Speeds speeds{};
    SDL_Joystick* const first = plug_in_with_motors(speeds[0]);
    SDL_Joystick* const second = plug_in_with_motors(speeds[1]);
    rumble(0.5, 600);
    CHECK(speeds == Speeds{0, 32767});
    rumble(1, 0);
    CHECK(speeds == Speeds{0, 0});
    unplug(first);
    unplug(second);
}
#endif

TEST_CASE_METHOD(Desk, "typing has an input method's composition, and key repeat") {
    input.set_typing(true);
    platform->set_typing(true);
    send({.edit = {.type = SDL_TEXTEDITING, .text = "にほ"}});
    CHECK(input.composition() == "にほ");
    std::string line;
    send({.text = {.type = SDL_TEXTINPUT, .text = "日本"}});
    input.edit_line(line);
    CHECK(input.composition().empty());
    send({.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = {SDL_SCANCODE_BACKSPACE}}});
    input.edit_line(line);
    CHECK(line == "日");
}

TEST_CASE_METHOD(Desk, "the wheel, a finger and the focus reach the game") {
    send({.wheel = {.type = SDL_MOUSEWHEEL, .x = 1, .y = -2}});
    CHECK(input.wheel() == Point{1, -2});
    CHECK(input.pressed_control() == Control::wheel_down);
    send({.tfinger = {.type = SDL_FINGERDOWN, .fingerId = 7, .x = 0.5F, .y = 0.25F}});
    CHECK(std::ranges::equal(input.touches(), std::array{TouchPoint{7, {50, 12}, true}}));
    send({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    CHECK_FALSE(input.focused());
}

TEST_CASE_METHOD(Desk, "the window takes a game's settings") {
    CHECK_FALSE(SDL_IsScreenSaverEnabled());
    const Sprite dot(Image({2, 2}, premultiply(white)));
    platform->change_window({{.scale = 3}},
                            {{.scale = 2, .crt = true}, "Zoë", dot, dot, {1, 1}, false, true});
    CHECK(platform->window_mode() == WindowMode{false, 2, true});
    CHECK(SDL_ShowCursor(SDL_QUERY) == SDL_DISABLE);
    CHECK(SDL_IsScreenSaverEnabled());
    CHECK(std::string(SDL_GetWindowTitle(only_window())) == "Zoë");

    platform->change_window({{.scale = 2}}, {{.fullscreen = true, .scale = 4}});
    CHECK(platform->window_mode() == WindowMode{true, 4, false});
    platform->change_window({{.fullscreen = true, .scale = 4}}, {{.scale = 4}});
    CHECK(platform->window_mode() == WindowMode{false, 4, false});
}

TEST_CASE_METHOD(Desk, "the mouse is in game pixels, and key repeat is not a press") {
    input.rebind("use", {Control::mouse_right, Control::key_right_shift});
    SDL_Event click{.button = {.type = SDL_MOUSEBUTTONDOWN,
                               .button = SDL_BUTTON_RIGHT,
                               .state = SDL_PRESSED,
                               .x = 299,
                               .y = 7}};
    send(click);
    CHECK(input.mouse() == Point{99, 2});
    CHECK(input.pressed("use"));
    click.button.x = 300;
    send(click);
    CHECK_FALSE(input.mouse());
    CHECK_FALSE(input.held("use"));

    SDL_Event key{.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = {SDL_SCANCODE_RSHIFT}}};
    send(key);
    CHECK_FALSE(input.held("use"));
    key.key.repeat = 0;
    send(key);
    CHECK(input.pressed("use"));
}

TEST_CASE("an effect is heard once, at its volume") {
    const auto heard = levels_heard(3000, [](Audio& audio) {
        audio.set_effects_volume(0.5);
        CHECK(audio.effects_volume() == 0.5);
        audio.play(steady_sound(8000, 3000), 0.5);
    });
    CHECK(heard == std::map<int, int>{{2000, 3000}});
}

TEST_CASE("music loops, at its volume") {
    auto heard = levels_heard(10000, [](Audio& audio) {
        audio.set_music_volume(0.25);
        CHECK(audio.music_volume() == 0.25);
        audio.play_music(steady_sound(8000, 2000));
    });
    CHECK(heard.size() == 1);
    CHECK(heard[2000] >= 10000);

    heard = levels_heard(10000,
                         [](Audio& audio) { audio.play_music(steady_sound(8000, 2000), false); });
    CHECK(heard == std::map<int, int>{{8000, 2000}});
}

TEST_CASE("a handle changes the effect that is heard") {
    auto heard = levels_heard(
        4000, [](Audio& audio) { audio.play(steady_sound(8000, 3000), {.pan = 0.5, .pitch = 2}); });
    CHECK(heard == std::map<int, int>{{4000, 1500}});

    heard = levels_heard(9000, [](Audio& audio) {
        const SoundHandle hum = audio.play(steady_sound(8000, 100), {.volume = 0, .loop = true});
        const SoundHandle other = audio.play(steady_sound(77, 100), {.volume = 0, .loop = true});
        other.stop();
        other.set_volume(1);
        hum.set_volume(0.25);
    });
    CHECK((heard.size() == 1 && heard[2000] >= 9000));
}

TEST_CASE("music pauses where it is, resumes, and fades") {
    const auto paused = [](bool resumes) {
        return levels_heard(60000, [resumes](Audio& audio) {
            audio.play_music(steady_sound(8000, 60000), false);
            audio.pause_music();
            if (resumes) audio.resume_music();
        })[8000];
    };
    CHECK(paused(false) < 60000);
    CHECK(paused(true) == 60000);

    // Two ticks are 1470 samples, so each has a level of its own.
    auto heard = levels_heard(
        3000, [](Audio& audio) { audio.play_music(steady_sound(14700, 2000), true, 2); });
    CHECK((heard[7350] <= 1 && heard[14690] == 1 && heard[14700] > 1000));
    heard = levels_heard(20000, [](Audio& audio) {
        audio.play_music(steady_sound(14700, 2000));
        audio.stop_music(2);
    });
    CHECK((heard[10] == 1 && heard[7350] == 1 && heard[14690] == 1));
}

TEST_CASE("a missing audio device and a broken sound are each reported once") {
    const TempDir dir;
    const Sound broken(dir.write("a.wav", "RIFF, and no more"));
    for (const auto& [driver, code] : {std::pair{"none", "no-audio"}, {"dummy", "bad-sound"}}) {
        SDL_setenv("SDL_AUDIODRIVER", driver, 1);
        const auto platform = make_sdl_platform();
        Audio audio;
        platform->speaker().connect(audio);
        audio.play(broken);
        audio.play(broken);
        const Diagnostics problems = platform->speaker().take_problems();
        REQUIRE(problems.size() == 1);
        CHECK(problems[0].code == code);
    }
}

}  // namespace rastile::test
