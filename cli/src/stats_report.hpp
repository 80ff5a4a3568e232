#pragma once
#include <rastile/runtime/film.hpp>
#include <rastile/runtime/renderer.hpp>

#include <memory>
#include <string>

namespace rastile::cli {

/// Prints a film's counters to standard output, in memory that does not follow its length.
class StatsReport {
public:
    virtual ~StatsReport() = default;

    virtual void add(Film& film, const FrameStats& stats, ConstImageView frame) = 0;
    virtual void finish() = 0;
};

/// `format` is `text`, `json` or `csv`; the last has no trace.
[[nodiscard]] std::unique_ptr<StatsReport> make_stats_report(const std::string& format,
                                                             const std::string& input,
                                                             const Film& film, bool trace);

}  // namespace rastile::cli
