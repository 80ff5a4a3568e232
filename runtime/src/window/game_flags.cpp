// The command line's CLI11 is not used here. Every game would link it and every build of the
// library would need it, and it takes longer to compile than all of this folder, for one flat
// table.
#include "runtime/game_flags.hpp"

#include <rastile/runtime/game/saves.hpp>

#include <fmt/core.h>

#include <random>

#include "core/integers.hpp"
#include "core/spelling.hpp"
#include "raster/simd_names.hpp"

namespace rastile {
namespace {

// The kits that `rastile ship` links games with are built with this.
#ifdef RASTILE_SHIPPED
constexpr bool is_shipped = true;
#else
constexpr bool is_shipped = false;
#endif

Flag switch_flag(std::string name, bool& target, bool value, std::string help) {
    return {std::move(name), "", std::move(help),
            [&target, value](const std::string&) { target = value; }};
}

Flag path_flag(std::string name, std::string value, std::filesystem::path& target,
               std::string help) {
    return {std::move(name), std::move(value), std::move(help),
            [&target](const std::string& given) { target = given; }};
}

std::vector<Flag> standard_flags(GameFlags& flags) {
    RunOptions& run = flags.run;
    const auto set_simd = [&run](const std::string& name) {
        const auto level = parse_simd_level(name);
        if (!level) {
            fail_on_flag("there is no SIMD level " + in_quotes(name), "give " + simd_level_list());
        }
        run.render.simd = *level;
    };
    const auto set_seed = [&flags](std::int64_t seed) {
        flags.run.seed = static_cast<std::uint32_t>(seed);
        flags.seeded = true;
    };
    return {
        switch_flag("--headless", flags.headless, true,
                    "Run with no window or sound, at full speed"),
        number_flag("--frames", 1, INT32_MAX, "Stop after N frames",
                    [&run](std::int64_t count) { run.frames = count; }),
        path_flag("--record", "FILE", run.record, "Record this run to a replay file"),
        path_flag("--replay", "FILE", run.replay,
                  "Play a replay file, and fail if a frame differs"),
        switch_flag("--ignore-checkpoints", run.ignore_checkpoints, true,
                    "Keep playing the replay when a frame differs"),
        path_flag("--screenshot", "OUT.png", run.screenshot, "Save the last frame as a PNG"),
        path_flag("--gif", "OUT.gif", run.gif, "Save the run as an animated GIF"),
        path_flag("--stats", "OUT.json", run.stats, "Save each frame's counters and hash"),
        number_flag("--seed", 0, UINT32_MAX,
                    "Seed the random number generator (default: random; 0 if headless)", set_seed),
        path_flag("--saves", "DIR", run.saves,
                  "The folder for saves (default: your data folder; memory if headless)"),
        path_flag("--assets", "DIR", flags.assets, "Load the game's assets from this folder"),
        number_flag("--scale", 1, 32, "Open the window at N times the frame's size",
                    [&flags](std::int64_t scale) { flags.window.scale = static_cast<int>(scale); }),
        switch_flag("--fullscreen", flags.window.fullscreen, true, "Start in full screen"),
        switch_flag("--crt", flags.window.crt, true, "Apply the CRT filter"),
        switch_flag("--overlay", flags.overlay, true, "Show the counters and repainted areas"),
        {"--simd", "LEVEL", simd_level_list() + "; all give the same pixels", set_simd},
        number_flag("--threads", 1, 256, "Use at most N threads (default: all cores)",
                    [&run](std::int64_t count) { run.render.threads = static_cast<int>(count); }),
        switch_flag("--no-cache", run.render.cache, false,
                    "Redraw each frame from scratch, back to front"),
    };
}

bool is_positional(const Flag& flag) {
    return !flag.name.starts_with('-');
}

std::string flags_help(const std::string& program, std::span<const Flag> known, bool debug_keys) {
    std::string arguments;
    std::string list;
    for (const Flag& flag : known) {
        if (is_positional(flag)) arguments += ' ' + flag.name;
        list += fmt::format("  {:<23} {}\n", flag.name + ' ' + flag.value, flag.help);
    }
    return "Usage: " + program + " [FLAGS]" + arguments + "\n\n" + list + "\nExample: " + program +
           arguments + " --headless --frames 60 --screenshot frame.png\n" + '\n' +
           (debug_keys ? window_keys : "Keys: Escape quits, F2 CRT filter, F11 full screen.") +
           '\n';
}

bool has_flag(const GameOptions& game, std::string_view name) {
    return std::ranges::count(game.flags, name, &Flag::name) > 0;
}

const Flag& flag_named(std::string_view name, std::span<const Flag> known) {
    std::vector<std::string_view> names;
    for (const Flag& flag : known) {
        if (flag.name == name) return flag;
        names.emplace_back(flag.name);
    }
    const std::string guess = suggest(name, names);
    fail_on_flag("there is no flag " + in_quotes(name),
                 guess.ends_with('?') ? guess : "--help lists the flags");
}

void apply_flags(std::span<const Flag> known, std::span<const std::string_view> arguments) {
    auto positional = std::ranges::find_if(known, is_positional);
    bool only_positionals = false;
    for (auto next = arguments.begin(); next != arguments.end();) {
        const std::string_view word = *next++;
        if (word == "--" && !only_positionals) {
            only_positionals = true;
        } else if (only_positionals || !word.starts_with('-')) {
            if (positional == known.end()) {
                fail_on_flag("the argument " + in_quotes(word) + " is not expected",
                             "--help lists the flags");
            }
            positional->given(std::string(word));
            positional = std::find_if(positional + 1, known.end(), is_positional);
        } else {
            const std::size_t equals = word.find('=');
            const Flag& flag = flag_named(word.substr(0, equals), known);
            std::string value;
            if (equals != std::string_view::npos) {
                value = word.substr(equals + 1);
            } else if (!flag.value.empty() && next != arguments.end() && !next->starts_with("--")) {
                value = *next++;
            }
            if (value.empty() != flag.value.empty()) {
                fail_on_flag(flag.name + (value.empty() ? " needs a value" : " takes no value"),
                             "write " + flag.name + ' ' + flag.value);
            }
            flag.given(value);
        }
    }
    if (positional != known.end()) fail_on_flag(positional->name + " is missing", positional->help);
}

}  // namespace

void fail_on_flag(std::string message, std::string remedy) {
    throw Error("bad-flag", std::move(message), std::move(remedy), {}, Failure::cannot_run);
}

Flag number_flag(const std::string& name, std::int64_t lowest, std::int64_t highest,
                 std::string help, std::function<void(std::int64_t)> given) {
    const auto parse = [=, given = std::move(given)](const std::string& text) {
        const auto number = parse_integer<std::int64_t>(text);
        if (!number || *number < lowest || *number > highest) {
            fail_on_flag(fmt::format("{} cannot be {}", name, in_quotes(text)),
                         fmt::format("give a whole number from {} to {}", lowest, highest));
        }
        given(*number);
    };
    return {name, "N", std::move(help), parse};
}

std::vector<Flag> all_flags(const GameOptions& game, GameFlags& given) {
    std::vector<Flag> known = game.flags;
    for (Flag& flag : standard_flags(given)) {
        if (!has_flag(game, flag.name)) known.push_back(std::move(flag));
    }
    return known;
}

GameFlags parse_game_flags(const GameOptions& game, std::span<const std::string_view> arguments) {
    GameFlags flags{
        .window = {.title = game.title.empty() ? game.name : game.title, .crt = game.crt},
        .debug_keys = game.debug_keys.value_or(!is_shipped),
        .hot_reload = game.hot_reload.value_or(!is_shipped)};
    for (const Action& action : game.actions) flags.window.actions.push_back(action.name);
    const std::vector<Flag> known = all_flags(game, flags);
    const auto asks_for_help = [&](std::string_view word) {
        return (word == "--help" || word == "-h") && !has_flag(game, word);
    };
    if (std::any_of(arguments.begin(), std::ranges::find(arguments, "--"), asks_for_help)) {
        return {.help = flags_help(game.name, known, flags.debug_keys)};
    }
    apply_flags(known, arguments);
    flags.run.window = {flags.window.fullscreen, flags.window.scale, flags.window.crt};
    if (!flags.headless) {
        if (!flags.seeded) flags.run.seed = std::random_device()();
        if (flags.run.saves.empty()) flags.run.saves = user_data_folder(game.name);
    } else if (flags.run.frames == 0 && flags.run.replay.empty()) {
        fail_on_flag("a headless run has no player to end it", "add --frames N or --replay FILE");
    }
    return flags;
}

}  // namespace rastile
