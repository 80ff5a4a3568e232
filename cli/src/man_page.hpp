#pragma once
#include <string>

#include "outline.hpp"

namespace rastile::cli {

/// rastile(1) in roff, with a section for each command.
[[nodiscard]] std::string man_page(const Outline& root);

}  // namespace rastile::cli
