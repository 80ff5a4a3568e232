#pragma once
#include <rastile/core/limits.hpp>
#include <rastile/golden/report.hpp>
#include <rastile/raster/image_file.hpp>

#include <functional>

namespace rastile::golden {

/// Finds what draws on a region's differing pixels.
using Blamer = std::function<BlamedRegion(const Region&, const Difference&)>;

/// Compares pictures with the baselines of one suite.
struct Judge {
    std::filesystem::path suite_folder;
    std::filesystem::path out;  ///< For a failure's pictures. If it is empty, none are kept.
    Limits limits;
    PngOptions png;

    /// `blamer` may be empty. Throws `unwritable-file`.
    [[nodiscard]] Result operator()(const std::string& name, ConstImageView actual,
                                    const Tolerance& tolerance, const Blamer& blamer) const;
};

}  // namespace rastile::golden
