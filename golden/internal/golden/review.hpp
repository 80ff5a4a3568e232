#pragma once
#include <rastile/golden/map_diff.hpp>
#include <rastile/golden/report.hpp>

#include "golden/old_files.hpp"

namespace rastile::golden {

struct ReviewOptions {
    std::vector<std::filesystem::path> paths;  ///< Files and folders, on either side.
    std::string against;                       ///< What the old side is called.
    std::filesystem::path out;                 ///< If it is empty, no report is written.
    PictureOptions picture;
    bool keeps_every_change = false;
    /// As `SuiteOptions::progress`.
    std::function<void(int done, int total)> progress;
};

struct Review {
    Report report;                                       ///< It has a result only for what differs.
    std::map<std::string, std::vector<Change>> changes;  ///< If kept: of each cause, by its file.
};

/// Compares the maps at some paths with their old versions. If nothing but maps has changed, it
/// reads no other map. Throws `missing-file` for a path that neither side has.
[[nodiscard]] Review review_maps(const OldFiles& old, const ReviewOptions& options);

}  // namespace rastile::golden
