#include "request.hpp"

#include "core/integers.hpp"
#include "core/spelling.hpp"
#include "limit_flags.hpp"
#include "runtime/game_flags.hpp"

namespace rastile::run {
namespace {

std::vector<Action> run_actions() {
    using enum Control;
    std::vector<Action> actions = default_actions();
    actions.insert(actions.end(), {{"fast", {key_left_shift, key_right_shift, pad_east}},
                                   {"zoom_in", {key_equals, keypad_plus, wheel_up}},
                                   {"zoom_out", {key_minus, keypad_minus, wheel_down}},
                                   {"home", {key_home, key_r, pad_back}},
                                   {"point", {mouse_left}},
                                   {"turn", {key_g}},
                                   {"collision", {key_c}}});
    return actions;
}

Flag size_flag(std::optional<Size>& size) {
    const auto parse = [&size](const std::string& text) {
        constexpr int longest = 8192;
        const auto [width, height] = parse_integers<2>(text, 'x').value_or(std::array<int, 2>{});
        if (std::min(width, height) < 1 || std::max(width, height) > longest) {
            fail_on_flag("--size cannot be " + in_quotes(text),
                         "write it as 480x270, with sides from 1 to " + std::to_string(longest));
        }
        size = Size{width, height};
    };
    return {"--size", "WxH", "The size of the view of a map, in pixels (default: 480x270)", parse};
}

std::vector<Flag> run_flags(Request& request) {
    const auto play = [&request](std::optional<Perspective> perspective) {
        return [&request, perspective](const std::string&) {
            request.plays = true;
            if (perspective) request.play.perspective = perspective;
        };
    };
    const auto add_to = [&request](std::vector<std::string>& names) {
        return [&request, &names](const std::string& name) {
            request.plays = true;
            names.push_back(name);
        };
    };
    std::vector<Flag> flags{
        {"INPUT", "", "A map, a world, an LDtk project or a scene file",
         [&request](const std::string& file) { request.input = file; }},
        {"--level", "NAME", "Load only this LDtk level, or this map of a world",
         [&request](const std::string& name) { request.load.level = name; }},
        {"--rerun-rules", "", "Make LDtk's auto-layer tiles afresh from its rules",
         [&request](const std::string&) { request.load.rerun_rules = true; }},
        size_flag(request.size),
        {"--play", "", "Playtest a map with a character", play({})},
        {"--top-down", "", "Playtest as a top-down game", play(Perspective::top_down)},
        {"--side", "", "Playtest as a platformer, with gravity", play(Perspective::side)},
        {"--solid", "NAME", "Playtest with this layer or tile class as solid; repeatable",
         add_to(request.play.collision.solid)},
        {"--one-way", "NAME", "Playtest with this layer or tile class as a one-way platform",
         add_to(request.play.collision.one_way)},
    };
    for (const cli::LimitFlag& limit : cli::limit_flags) {
        const auto set = [&](std::int64_t most) { limit.set(request.load.limits, most); };
        flags.push_back(number_flag(limit.name, 1, limit.highest, limit.help, set));
    }
    return flags;
}

}  // namespace

GameOptions game_options(Request& request) {
    return {.name = "rastile-run",
            .title = "rastile",
            .size = {480, 270},
            .actions = run_actions(),
            .flags = run_flags(request),
            .debug_keys = true,
            .hot_reload = true};
}

}  // namespace rastile::run
