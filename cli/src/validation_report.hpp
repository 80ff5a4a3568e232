#pragma once
#include <rastile/tilemap/validate.hpp>

#include <optional>
#include <string>

#include "baseline.hpp"
#include "terminal.hpp"

namespace rastile::cli {

struct ValidationReport {
    Validation result;  ///< Without what a baseline lists.
    std::optional<BaselineOutcome> baseline;
    bool strict = false;
    bool lists_all = false;  ///< Folds nothing, however many findings there are.

    [[nodiscard]] bool fails_on(const Diagnostic& diagnostic) const noexcept {
        return strict || diagnostic.severity == Severity::error;
    }
};

/// As a compiler has it: each diagnostic with its line of the file, and then a summary.
[[nodiscard]] std::string validation_as_text(const ValidationReport& report,
                                             const Terminal& terminal);
[[nodiscard]] inline std::string validation_as_text(const Validation& result,
                                                    const Terminal& terminal) {
    return validation_as_text(ValidationReport{result}, terminal);
}
[[nodiscard]] std::string validation_as_json(const ValidationReport& report);
/// As workflow commands, which GitHub Actions shows on the lines of a pull request.
[[nodiscard]] std::string validation_as_github(const ValidationReport& report);

}  // namespace rastile::cli
