#include <rastile/runtime/film.hpp>

#include <memory>

#include "commands.hpp"
#include "common_options.hpp"
#include "refusals.hpp"
#include "stats_report.hpp"

namespace rastile::cli {
namespace {

struct StatsRequest {
    std::string input;
    std::string format;
    bool trace = false;
    LoadOptions load;
    RenderOptions render;
};

int run_stats(const StatsRequest& request) {
    if (request.trace && request.format == "csv") {
        refuse("a trace does not fit in a table of frames",
               "use --trace with --format json or text");
    }
    Renderer renderer(request.render);
    Film film = load_film(request.input, request.load);

    const std::unique_ptr<StatsReport> report =
        make_stats_report(request.format, request.input, film, request.trace);
    do {
        const FrameStats stats = renderer.draw(film.scene(), film.size());
        report->add(film, stats, renderer.frame());
    } while (film.advance());
    report->finish();
    return 0;
}

}  // namespace

void declare_stats(Command& root) {
    const auto request = std::make_shared<StatsRequest>();
    Command command = root.subcommand(
        "stats", "Count the drawing work in each frame of a scene or a scrolling map",
        "rastile stats walk.scene.json --format csv");
    command.option("INPUT", request->input, "A scene file, a map or a world").required();
    declare_format(command, request->format, {"json", "csv"});
    command.flag("--trace", request->trace, "Also print the positions and contacts of actors");
    declare_level(command, request->load);
    declare_drawing(command, request->render);
    declare_limits(command, request->load.limits);
    command.on_run([request] { return run_stats(*request); });
}

}  // namespace rastile::cli
