#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/limits.hpp>
#include <rastile/golden/report.hpp>
#include <rastile/runtime/renderer.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace rastile::golden {

// A `suite` is a suite file, or the folder that holds `golden.json`. A suite that is wrong throws
// an `Error` that lists all its faults. A case that cannot be drawn is a failure, and the rest run.
// A file that cannot be written throws `unwritable-file`.

struct SuiteOptions {
    /// The report's folder. By default, `golden-report` beside the suite file.
    std::filesystem::path out;
    /// If any are given, only the cases that one of these globs names, or names a folder of.
    /// `NAME.png` means that one picture.
    std::vector<std::string> filters;
    Shard shard;
    bool prune = false;  ///< For `update_suite` and `accept_report`: remove orphaned baselines.
    Limits limits;
    RenderOptions render;  ///< Its threads are shared out between the cases.
    /// Called after each case, from any thread, but by one at a time.
    std::function<void(int done, int total)> progress;
};

/// What an update or an acceptance did.
struct Recorded {
    std::vector<std::string> written;  ///< The names of baselines, sorted.
    std::vector<std::string> removed;
    int unchanged = 0;
    std::vector<Result> unresolved;  ///< Failures that it has not mended.
};

/// Writes `golden.json` in `folder`, with a glob that finds the maps and scenes there and any that
/// are added later. Gives the names of the cases that it has now. Throws `suite-exists` or
/// `no-cases`.
std::vector<std::string> init_suite(const std::filesystem::path& folder, const Limits& limits = {});

/// Compares each case with its baseline, and replaces the report in `options.out`. It never writes
/// a baseline. It holds one case's files and pictures for each thread, and a result for each case.
Report check_suite(const std::filesystem::path& suite, const SuiteOptions& options = {});

/// Writes the baseline of each picture that would fail a check, and leaves the others alone.
Recorded update_suite(const std::filesystem::path& suite, const SuiteOptions& options = {});

/// Makes baselines of the pictures that a check left in or below `options.out`, drawing nothing.
/// If one of them is damaged, or its baseline has changed since, it throws before it has written
/// any.
Recorded accept_report(const std::filesystem::path& suite, const SuiteOptions& options = {});

/// Where the report goes: `options.out`, or its default.
[[nodiscard]] std::filesystem::path report_folder(const std::filesystem::path& suite,
                                                  const SuiteOptions& options = {});

}  // namespace rastile::golden
