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

// `suite` is the path of a suite file, or of the folder that holds `golden.json`. An invalid suite
// throws one `Error` that lists all its problems. A case that cannot be drawn fails, and the other
// cases still run. A file that cannot be written throws `unwritable-file`.

/// How a suite keeps its baselines.
enum class Store : std::uint8_t {
    png,     ///< As `expected/NAME.png`.
    hashes,  ///< As `expected/NAME.hash`, a text file of at most 2 KB.
};

struct SuiteOptions {
    /// The report's folder. By default, `golden-report` beside the suite file.
    std::filesystem::path out;
    /// Globs that select cases by name or by folder; empty selects all. `NAME.png` selects one
    /// image.
    std::vector<std::string> filters;
    Shard shard;
    bool prune = false;  ///< For `update_suite` and `accept_report`: remove orphaned baselines.
    Limits limits;
    RenderOptions render;  ///< The threads are shared between the cases.
    /// Called after each case. Calls can come from any thread, but never overlap.
    std::function<void(int done, int total)> progress;
    /// For `check_suite`: a git revision. Each failure is traced to files that have changed since.
    /// Throws `no-git`, `no-repository`, `unknown-revision` or `shallow-clone`.
    std::string against;
    /// For `accept_report`: accept only the cases that these files alone explain.
    std::vector<std::string> causes;
};

/// What `update_suite` or `accept_report` did.
struct Recorded {
    std::vector<std::string> written;  ///< The names of baselines, sorted.
    std::vector<std::string> removed;
    int unchanged = 0;
    std::vector<Result> unresolved;  ///< Failures that remain.
    Store store = Store::png;
    Diagnostics warnings;  ///< About names that Windows forbids.
};

/// Creates `golden.json` in `folder`, with a glob that matches the maps and scene files there,
/// including any added later. Returns the names of its current cases. Throws `suite-exists` or
/// `no-cases`.
std::vector<std::string> init_suite(const std::filesystem::path& folder, const Limits& limits = {},
                                    Store store = Store::png);

/// Compares each case with its baseline, and replaces the report in `options.out`. It never writes
/// a baseline. Memory holds one case's files and a strip of its image per thread, and one result
/// per case.
Report check_suite(const std::filesystem::path& suite, const SuiteOptions& options = {});

/// Writes a new baseline for each image that would fail a check, and leaves the others alone.
Recorded update_suite(const std::filesystem::path& suite, const SuiteOptions& options = {});

/// Accepts the images that a check left under `options.out` as baselines, without drawing. If an
/// image is damaged, or its baseline has changed since the check, it throws before writing any.
Recorded accept_report(const std::filesystem::path& suite, const SuiteOptions& options = {});

/// Changes how the suite keeps its baselines, and not what they expect. The image of a hash is
/// drawn again, from git if need be; if one cannot be, it throws `lost-picture` and keeps the
/// hashes.
Recorded convert_suite(const std::filesystem::path& suite, Store store,
                       const SuiteOptions& options = {});

/// The report's folder: `options.out`, or its default.
[[nodiscard]] std::filesystem::path report_folder(const std::filesystem::path& suite,
                                                  const SuiteOptions& options = {});

}  // namespace rastile::golden
