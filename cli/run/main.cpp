// The program behind `rastile run`. It is a game like any other, so it takes a game's flags.
#include <rastile/runtime/game/run_game.hpp>

#include "core/spelling.hpp"
#include "runtime/game_flags.hpp"
#include "stages.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::run {
namespace {

struct Request {
    std::filesystem::path input;
    LoadOptions load;
    std::optional<Size> size;
    bool plays = false;
    PlayOptions play;
};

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
        const std::size_t cross = text.find('x');
        if (cross == std::string::npos) {
            fail_on_flag("--size cannot be " + in_quotes(text), "write it as 480x270");
        }
        const auto side = [](const std::string& digits) {
            int length = 0;
            const auto keep = [&](std::int64_t number) { length = static_cast<int>(number); };
            number_flag("a side of --size", 1, 8192, "", keep).given(digits);
            return length;
        };
        size = Size{side(text.substr(0, cross)), side(text.substr(cross + 1))};
    };
    return {"--size", "WxH", "The view of a map, in pixels (default: 480x270)", parse};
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
    const auto limit = [](const std::string& name, std::int64_t& target, std::string help) {
        return number_flag(name, 1, std::int64_t{1} << 50, std::move(help),
                           [&target](std::int64_t most) { target = most; });
    };
    Limits& limits = request.load.limits;
    return {
        {"INPUT", "", "A map, a world, an LDtk project or a scene file",
         [&request](const std::string& file) { request.input = file; }},
        {"--level", "NAME", "Only this LDtk level, or this map of a world",
         [&request](const std::string& name) { request.load.level = name; }},
        size_flag(request.size),
        {"--play", "", "Drop a character into an orthogonal map", play({})},
        {"--top-down", "", "Play, seen from above", play(Perspective::top_down)},
        {"--side", "", "Play, with gravity", play(Perspective::side)},
        {"--solid", "NAME", "Play, with this layer or tile class solid; can be repeated",
         add_to(request.play.collision.solid)},
        {"--one-way", "NAME", "Likewise, for platforms that are solid only from above",
         add_to(request.play.collision.one_way)},
        limit("--max-cells", limits.cells, "The most cells in one input"),
        limit("--max-image-pixels", limits.image_pixels, "The most pixels in one image"),
        limit("--max-bytes", limits.expanded_bytes, "The most bytes in one file, unpacked"),
        number_flag("--max-nesting", 1, 2000, "The deepest nesting of groups, elements or values",
                    [&limits](std::int64_t most) { limits.nesting = static_cast<int>(most); }),
    };
}

void start(Game& game, const Request& request) {
    game.assets.load_options = request.load;
    if (file_kind(request.input, request.load.limits) == FileKind::scene) {
        if (request.plays || request.size) {
            fail_on_flag("--play and --size are for maps, and this is a scene file",
                         "leave them out, or name one of its maps");
        }
        return view_film(game, request.input);
    }
    if (request.size) game.resize(*request.size);
    request.plays ? play_map(game, request.input, request.play) : view_map(game, request.input);
}

}  // namespace
}  // namespace rastile::run

int main(int argc, char** argv) {
    using namespace rastile;
    run::Request request;
    const GameOptions options{.name = "rastile-run",
                              .title = "rastile",
                              .size = {480, 270},
                              .actions = run::run_actions(),
                              .flags = run::run_flags(request)};
    return run_game(argc, argv, options, [&](Game& game) { run::start(game, request); });
}
