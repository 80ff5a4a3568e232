#include "stats_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/spelling.hpp"
#include "trace_report.hpp"

namespace rastile::cli {
namespace {

class JsonStats final : public StatsReport {
public:
    explicit JsonStats(bool trace) : trace_(trace) {}
    void add(Film& film, const FrameStats& stats, ConstImageView frame) override {
        const CellVisits& visits = stats.cell_visits;
        fmt::print("{}\n  ", film.frame() == 0 ? R"({"frames": [)" : ",");
        fmt::print(
            R"({{"frame": {}, "cell_visits": {}, "pixels_written": {}, "text_layouts": {}, )"
            R"("draw_ops": {}, "hash": "{:016x}", "visits_by_reason": )"
            R"({{"first_frame": {}, "scroll": {}, "edit": {}, "animation": {}, "sampled": {}}}{}}})",
            film.frame(), visits.total(), stats.pixels_written, stats.text_layouts, stats.draw_ops,
            hash_pixels(frame), visits.first_frame, visits.scroll, visits.edit, visits.animation,
            visits.sampled, trace_ ? trace_as_json(film.trace()) : "");
    }

    void finish() override { fmt::print("\n]}}\n"); }

private:
    bool trace_;
};

class CsvStats final : public StatsReport {
public:
    void add(Film& film, const FrameStats& stats, ConstImageView frame) override {
        if (film.frame() == 0) {
            fmt::print(
                "frame,cell_visits,pixels_written,text_layouts,hash,draw_ops,"
                "first_frame_visits,scroll_visits,edit_visits,animation_visits,sampled_visits\n");
        }
        const CellVisits& visits = stats.cell_visits;
        fmt::print("{},{},{},{},{:016x},{},{},{},{},{},{}\n", film.frame(), visits.total(),
                   stats.pixels_written, stats.text_layouts, hash_pixels(frame), stats.draw_ops,
                   visits.first_frame, visits.scroll, visits.edit, visits.animation,
                   visits.sampled);
    }

    void finish() override {}
};

/// Such as "scroll 34, edit 1".
std::string reasons_for(const CellVisits& visits) {
    const std::pair<const char*, std::int64_t> reasons[] = {{"first frame", visits.first_frame},
                                                            {"scroll", visits.scroll},
                                                            {"edit", visits.edit},
                                                            {"animation", visits.animation},
                                                            {"sampled", visits.sampled}};
    std::string text;
    for (const auto& [reason, count] : reasons) {
        if (count != 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", reason, count);
    }
    return text;
}

class StatsSummary final : public StatsReport {
public:
    StatsSummary(const std::string& input, const Film& film, bool trace)
        : heading_(fmt::format("{}: {} frames of {} x {}", printable(input), film.frames(),
                               film.size().width, film.size().height)),
          frames_(film.frames()),
          frame_area_(film.size().area()),
          trace_(trace) {}

    void add(Film& film, const FrameStats& stats, ConstImageView /*frame*/) override {
        if (trace_) fmt::print("{}", trace_as_text(film.trace(), film.frame()));
        total_.cell_visits.first_frame += stats.cell_visits.first_frame;
        total_.cell_visits.scroll += stats.cell_visits.scroll;
        total_.cell_visits.edit += stats.cell_visits.edit;
        total_.cell_visits.animation += stats.cell_visits.animation;
        total_.cell_visits.sampled += stats.cell_visits.sampled;
        total_.pixels_written += stats.pixels_written;
        total_.text_layouts += stats.text_layouts;
        if (stats.pixels_written == 0) ++undrawn_frames_;
        if (stats.cell_visits.total() == 0) {
            ++unvisited_frames_;
            return;
        }
        const auto place = std::find_if(worst_.begin(), worst_.end(), [&](const auto& other) {
            return other.second.cell_visits.total() < stats.cell_visits.total();
        });
        worst_.emplace(place, film.frame(), stats);
        if (worst_.size() > most_listed) worst_.pop_back();
    }

    void finish() override {
        const double screens =
            static_cast<double>(total_.pixels_written) / static_cast<double>(frame_area_ * frames_);
        fmt::print("{}\n\n", heading_);
        fmt::print("  cell visits     {:>12}   {}\n", total_.cell_visits.total(),
                   reasons_for(total_.cell_visits));
        fmt::print("  pixels written  {:>12}   {:.2f} screens a frame\n", total_.pixels_written,
                   screens);
        fmt::print("  text layouts    {:>12}\n\n", total_.text_layouts);
        fmt::print("  {} frames visited no cell, and {} wrote no pixel.\n", unvisited_frames_,
                   undrawn_frames_);
        if (worst_.empty()) return;
        fmt::print("\nWorst frames\n  {:>7}  {:>11}  {:>14}   why\n", "frame", "cell visits",
                   "pixels written");
        for (const auto& [frame, stats] : worst_) {
            fmt::print("  {:>7}  {:>11}  {:>14}   {}\n", frame, stats.cell_visits.total(),
                       stats.pixels_written, reasons_for(stats.cell_visits));
        }
    }

private:
    static constexpr std::size_t most_listed = 8;

    std::string heading_;
    std::int64_t frames_;
    std::int64_t frame_area_;
    bool trace_;
    FrameStats total_;
    int unvisited_frames_ = 0;
    int undrawn_frames_ = 0;
    std::vector<std::pair<int, FrameStats>> worst_;
};

}  // namespace

std::unique_ptr<StatsReport> make_stats_report(const std::string& format, const std::string& input,
                                               const Film& film, bool trace) {
    if (format == "json") return std::make_unique<JsonStats>(trace);
    if (format == "csv") return std::make_unique<CsvStats>();
    return std::make_unique<StatsSummary>(input, film, trace);
}

}  // namespace rastile::cli
