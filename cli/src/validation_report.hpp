#pragma once
#include <rastile/tilemap/validate.hpp>

#include <string>

#include "terminal.hpp"

namespace rastile::cli {

/// As a compiler has it: each diagnostic with its line of the file, and then a summary.
[[nodiscard]] std::string validation_as_text(const Validation& result, const Terminal& terminal);
[[nodiscard]] std::string validation_as_json(const Validation& result);
/// As workflow commands, which GitHub Actions shows on the lines of a pull request.
[[nodiscard]] std::string validation_as_github(const Validation& result);

}  // namespace rastile::cli
