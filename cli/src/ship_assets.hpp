#pragma once
#include <rastile/tilemap/validate.hpp>

#include <filesystem>

namespace rastile::cli {

/// Validates a game's assets as a player will have them: in a folder of another name with nothing
/// around it, on a disk that minds letter case. A map that would lack a file there is an error,
/// whatever the project's rules say. The folder need not hold any map.
[[nodiscard]] Validation validate_for_shipping(const std::filesystem::path& assets);

}  // namespace rastile::cli
