#include <rastile/runtime/film.hpp>

#include <memory>

#include "commands.hpp"
#include "common_options.hpp"
#include "stats_report.hpp"

namespace rastile::cli {
namespace {

struct StatsFlags {
    std::string input;
    std::string format = "text";
    bool trace = false;
    LoadOptions load;
    DrawingFlags drawing;
};

int run_stats(const StatsFlags& flags) {
    if (flags.trace && flags.format == "csv") {
        throw Error("bad-argument", "a trace does not fit in a table of frames",
                    "use --trace with --format json or text", {}, Failure::cannot_run);
    }
    Renderer renderer(flags.drawing.options());
    Film film = load_film(flags.input, flags.load);
    Image frame(film.size());
    const std::unique_ptr<StatsReport> report =
        make_stats_report(flags.format, flags.input, film, flags.trace);
    do {
        report->add(film, renderer.draw(film.scene(), frame), frame);
    } while (film.advance());
    report->finish();
    return 0;
}

}  // namespace

void declare_stats(Command& root) {
    const auto flags = std::make_shared<StatsFlags>();
    Command command = root.subcommand(
        "stats", "Play a scene file, or a tour of a map, and count each frame's work",
        "rastile stats walk.scene.json --format csv");
    command.option("input", flags->input, "A scene file, a map or a world")
        .required()
        .choice("--format", flags->format, {"text", "json", "csv"}, "How to print the counters")
        .flag("--trace", flags->trace, "Also print the positions and contacts of actors")
        .option("--level", flags->load.level, "The LDtk level to tour");
    flags->drawing.declare(command);
    declare_limits(command, flags->load.limits);
    command.on_run([flags] { return run_stats(*flags); });
}

}  // namespace rastile::cli
