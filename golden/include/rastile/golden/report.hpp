#pragma once
#include <rastile/golden/compare.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rastile::golden {

enum class Status : std::uint8_t {
    changed,      ///< The image differs from its baseline, in pixels or in size.
    missing,      ///< There is no baseline.
    unreadable,   ///< The baseline is not a valid image.
    over_budget,  ///< A frame visited more cells than the case allows.
    error,        ///< The case could not be drawn.
    orphaned,     ///< No test case uses this baseline.
    passed,
    added,    ///< In a report of `rastile diff`: only the new side has the map.
    removed,  ///< Likewise, only the old side has it.
};

/// `changed`, `over-budget` and so on.
[[nodiscard]] std::string_view to_string(Status status) noexcept;

/// `cell`, `object` and `image` (an image layer) are parts of a map.
enum class CulpritKind : std::uint8_t { cell, object, image, actor, text, shape, emitter };

[[nodiscard]] std::string_view to_string(CulpritKind kind) noexcept;

/// A tile, object, actor, text or shape that is drawn where pixels differ.
struct Culprit {
    CulpritKind kind = CulpritKind::cell;
    std::string name;  ///< Its layer's name if it is part of a map; otherwise its own.
    std::optional<Point> cell;
    std::uint32_t tile = 0;  ///< The gid with its flip bits, or 0.
    std::string tileset;
    Rect bounds;       ///< In pixels of the image.
    std::string text;  ///< A description for people.
};

struct BlamedRegion {
    Region region;
    std::vector<Culprit> blame;  ///< What is drawn there, from front to back.
    int more_blame = 0;          ///< How many more were omitted, to keep the report short.
};

/// Which of its images a result has in the report's folder.
struct KeptImages {
    bool expected = false;
    bool actual = false;
    bool diff = false;
    bool view = false;  ///< The parts of them that `report.html` shows.
};

/// The result of checking one image, or one budget of cell visits.
struct Result {
    std::string name;   ///< The baseline is `expected/NAME.png`, or `expected/NAME.hash`.
    std::string input;  ///< The file that was drawn.
    Status status = Status::passed;
    std::string summary;  ///< A description for people.
    std::string accept;   ///< The command that accepts this result, if there is one.

    std::optional<Size> expected_size;
    std::optional<Size> actual_size;
    Tolerance tolerance;
    Region difference;
    std::vector<BlamedRegion> regions;  ///< The largest first.
    int more_regions = 0;               ///< How many more were omitted.
    bool blamed = false;  ///< False if the scene is unknown, so every `blame` list is empty.
    /// The baseline is a hash whose image was not found again, so regions are its coarse blocks.
    bool approximate = false;
    std::string expected_hash;  ///< Identifies the baseline, if that is a hash.
    KeptImages images;

    // These two are set only when comparing with a revision.
    std::vector<std::string> causes;  ///< The changed files that explain the failure.
    std::string unexplained;          ///< If they do not explain all of it, why.

    [[nodiscard]] bool passed() const noexcept { return status == Status::passed; }
    /// True if the report has an image that can be accepted as the new baseline.
    [[nodiscard]] bool acceptable() const noexcept {
        return status == Status::changed || status == Status::missing ||
               status == Status::unreadable;
    }
};

/// One part of a suite that is split across CI jobs.
struct Shard {
    int index = 1;  ///< Counted from 1.
    int count = 1;  ///< At most 10,000.
};

/// A changed file that explains failures.
struct Cause {
    std::string file;
    std::string summary;               ///< Such as `14 tiles retouched`.
    std::vector<std::string> details;  ///< Its changes, a line each, with cells summed up.
    std::vector<std::string> cases;    ///< The names of the results that it explains, sorted.
    std::string accept;  ///< The command that accepts those that it alone explains, if any.
};

struct Report {
    std::vector<Result> results;  ///< Failures first, then by name.
    Shard shard;
    std::string against;        ///< The revision or folder that causes were sought in, if any.
    std::vector<Cause> causes;  ///< The one with the most cases first.
    bool from_diff = false;     ///< `rastile diff` made it, so it has nothing to accept.

    [[nodiscard]] int failures() const noexcept;
};

/// Reads `report.json` from a folder. Throws `missing-file`, `bad-report` or a JSON error.
[[nodiscard]] Report read_report(const std::filesystem::path& folder);

/// Merges the reports found in `folders` and their subfolders into `out`, images included. A
/// missing shard counts as a failure. Throws `no-report`, `duplicate-case` if two reports overlap,
/// `bad-argument` if `out` is one of the inputs, or `unwritable-file`.
Report merge_reports(std::span<const std::filesystem::path> folders,
                     const std::filesystem::path& out);

/// Formats a result for a terminal: the summary, the main culprits, and how to accept it.
[[nodiscard]] std::string to_text(const Result& result);

}  // namespace rastile::golden
