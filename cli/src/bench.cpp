#include <rastile/runtime/film.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <numeric>
#include <vector>

#include "commands.hpp"
#include "common_options.hpp"

namespace rastile::cli {
namespace {

struct BenchRequest {
    std::string input;
    std::string format;
    int passes = 3;
    LoadOptions load;
    RenderOptions render;
};

/// One playing of a film, from empty caches.
struct Pass {
    double first_frame_us = 0;
    std::vector<double> later_us;  ///< Sorted. Of a film with one frame, that frame.
    double mean_us = 0;
    std::uint64_t hash = 0;

    [[nodiscard]] double percentile_us(std::size_t percent) const {
        return later_us[(later_us.size() * percent + 99) / 100 - 1];
    }
};

Pass time_pass(const BenchRequest& request) {
    using Clock = std::chrono::steady_clock;
    Renderer renderer(request.render);
    Film film = load_film(request.input, request.load);

    std::vector<double> times;
    times.reserve(static_cast<std::size_t>(film.frames()));
    for (int number = 0; number < film.frames(); ++number) {
        const Clock::time_point start = Clock::now();
        if (number > 0) film.advance();
        renderer.draw(film.scene(), film.size());
        times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    }

    Pass pass{.first_frame_us = times.front(), .hash = hash_pixels(renderer.frame())};
    pass.later_us.assign(times.begin() + (times.size() > 1 ? 1 : 0), times.end());
    std::sort(pass.later_us.begin(), pass.later_us.end());
    pass.mean_us = std::accumulate(pass.later_us.begin(), pass.later_us.end(), 0.0) /
                   static_cast<double>(pass.later_us.size());
    return pass;
}

int run_bench(const BenchRequest& request) {
    const Renderer chosen(request.render);
    std::vector<Pass> passes(static_cast<std::size_t>(request.passes));
    for (Pass& pass : passes) pass = time_pass(request);
    // The machine's other work only ever adds time, so the fastest pass is the truest.
    const Pass& best =
        *std::min_element(passes.begin(), passes.end(),
                          [](const Pass& a, const Pass& b) { return a.mean_us < b.mean_us; });

    const char* const json =
        R"({{"mean_us": {:.3f}, "median_us": {:.3f}, "p99_us": {:.3f}, "first_frame_us": {:.3f}, )"
        R"("simd": "{}", "threads": {}, "hash": "{:016x}"}})"
        "\n";
    const char* const text =
        "mean         {:10.1f} us\nmedian       {:10.1f} us\n99th         {:10.1f} us\n"
        "first frame  {:10.1f} us\nsimd {}, threads {}, last frame {:016x}\n";
    fmt::print(fmt::runtime(request.format == "json" ? json : text), best.mean_us,
               best.percentile_us(50), best.percentile_us(99), best.first_frame_us,
               to_string(chosen.simd()), chosen.threads(), best.hash);
    return 0;
}

}  // namespace

void declare_bench(Command& root) {
    const auto request = std::make_shared<BenchRequest>();
    Command command =
        root.subcommand("bench", "Measure the frame times of a scene file, or of a scrolling map",
                        "rastile bench walk.scene.json --threads 1");
    command.option("INPUT", request->input, "A scene file, a map or a world").required();
    declare_format(command, request->format, {"json"});
    command.integer("--passes N", request->passes, 1, 1000,
                    "Run N times, and report the fastest run (default: 3)");
    declare_level(command, request->load);
    declare_drawing(command, request->render);
    declare_limits(command, request->load.limits);
    command.on_run([request] { return run_bench(*request); });
}

}  // namespace rastile::cli
