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
    changed,      ///< The picture differs from its baseline, in pixels or in size.
    missing,      ///< There is no baseline.
    unreadable,   ///< The baseline is not a picture.
    over_budget,  ///< A frame visited more cells than the case allows.
    error,        ///< The case could not be drawn.
    orphaned,     ///< No case has this baseline.
    passed,
};

/// `changed`, `over-budget` and so on.
[[nodiscard]] std::string_view to_string(Status status) noexcept;

/// The first three are parts of a map; `image` is an image layer.
enum class CulpritKind : std::uint8_t { cell, object, image, actor, text, shape };

[[nodiscard]] std::string_view to_string(CulpritKind kind) noexcept;

/// Something that draws on differing pixels.
struct Culprit {
    CulpritKind kind = CulpritKind::cell;
    std::string name;  ///< Of its layer, if it is part of a map; otherwise its own.
    std::optional<Point> cell;
    std::uint32_t tile = 0;  ///< The gid with its flip bits, or 0.
    std::string tileset;
    Rect bounds;       ///< In pixels of the picture.
    std::string text;  ///< All of that in words.
};

struct BlamedRegion {
    Region region;
    std::vector<Culprit> blame;  ///< Front first.
    int more_blame = 0;          ///< How many were left out, to keep the report short.
};

/// The outcome for one picture, or for one budget of cell visits.
struct Result {
    std::string name;   ///< The baseline is `expected/NAME.png`.
    std::string input;  ///< The file that was drawn.
    Status status = Status::passed;
    std::string summary;  ///< In words.
    std::string accept;   ///< The command that makes it pass, if one does.

    std::optional<Size> expected_size;
    std::optional<Size> actual_size;
    Tolerance tolerance;
    Region difference;
    std::vector<BlamedRegion> regions;  ///< The largest first.
    int more_regions = 0;               ///< How many were left out.
    bool blamed = false;  ///< False if the scene is unknown, so that no region has any blame.

    [[nodiscard]] bool passed() const noexcept { return status == Status::passed; }
    /// True if the report holds a picture that can become the baseline.
    [[nodiscard]] bool acceptable() const noexcept {
        return status == Status::changed || status == Status::missing ||
               status == Status::unreadable;
    }
};

/// One part of a suite that is split between jobs.
struct Shard {
    int index = 1;  ///< From 1.
    int count = 1;  ///< At most 10,000.
};

struct Report {
    std::vector<Result> results;  ///< Failures first, then by name.
    Shard shard;

    [[nodiscard]] int failures() const noexcept;
};

/// Reads `report.json` in a folder. Throws `missing-file` or `bad-report`, or as for any JSON file.
[[nodiscard]] Report read_report(const std::filesystem::path& folder);

/// Joins the reports in and below `folders` into one in `out`, pictures included. A shard that is
/// absent becomes a failure. Throws `no-report`, or `duplicate-case` if two reports overlap;
/// `bad-argument` if `out` is one of them; or `unwritable-file`.
Report merge_reports(std::span<const std::filesystem::path> folders,
                     const std::filesystem::path& out);

/// A few lines for a terminal: the summary, the chief culprits, and how to accept.
[[nodiscard]] std::string to_text(const Result& result);

}  // namespace rastile::golden
