#pragma once
#include "baselines.hpp"
#include "report/evidence.hpp"

namespace rastile::golden {

/// Looks into a failure, and may give the result its causes. If it can, it draws again the picture
/// that the baseline was made from. `baseline` is null if the case has none.
using Investigator = std::function<std::shared_ptr<Drawn>(const Baseline* baseline, Result&)>;

/// Compares pictures with the baselines of one suite.
struct Judge {
    Baselines baselines;
    std::filesystem::path out;  ///< For a failure's pictures. If it is empty, none are kept.

    /// Throws `unwritable-file`.
    [[nodiscard]] Result operator()(const std::string& name, const Drawn& actual,
                                    const Tolerance& tolerance,
                                    const Investigator& investigate = {}) const;
};

/// Compares two pictures, and sets the result's sizes, difference and summary.
Comparison compare_into(Result& result, const Picture& expected, const Picture& actual);

}  // namespace rastile::golden
