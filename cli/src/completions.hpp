#pragma once
#include <string>

#include "outline.hpp"

namespace rastile::cli {

// Each gives the script that teaches a shell to complete the commands of `root`.
[[nodiscard]] std::string bash_completion(const Outline& root);
[[nodiscard]] std::string zsh_completion(const Outline& root);
[[nodiscard]] std::string fish_completion(const Outline& root);

}  // namespace rastile::cli
