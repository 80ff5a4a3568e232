#include "common_options.hpp"

#include "limit_flags.hpp"
#include "raster/simd_names.hpp"

namespace rastile::cli {

void declare_format(Command& command, std::string& format, std::vector<std::string> others) {
    format = "text";
    others.insert(others.begin(), format);
    command.choice("--format", format, others, "The output format (default: text)");
}

void declare_threads(Command& command, int& threads) {
    command.integer("--threads N", threads, 1, 256, "Use at most N threads (default: all cores)");
}

void declare_level(Command& command, LoadOptions& load) {
    command.option("--level NAME", load.level, "Load only this LDtk level, or this map of a world");
}

void declare_drawing(Command& command, RenderOptions& render) {
    const auto set_simd = [&render](const std::string& name) {
        render.simd = parse_simd_level(name).value_or(SimdLevel::automatic);
    };
    command.group("Performance (these do not change the picture)")
        .choice("--simd", set_simd, simd_level_names(), "The SIMD instruction set (default: auto)");
    declare_threads(command, render.threads);
    command.flag("--no-cache", render.cache, "Redraw every frame in full, with no cache", false);
}

void declare_limits(Command& command, Limits& limits, std::string_view except) {
    command.group("Limits");
    for (const LimitFlag& flag : limit_flags) {
        if (flag.name == except) continue;
        const auto set = [&limits, &flag](std::int64_t most) { flag.set(limits, most); };
        command.integer(flag.name + std::string(" N"), set, 1, flag.highest, flag.help);
    }
}

}  // namespace rastile::cli
