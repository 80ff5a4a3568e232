#pragma once
#include <string>
#include <vector>

namespace rastile {

/// Every name that `parse_simd_level` takes, whether or not this CPU can run the level.
[[nodiscard]] std::vector<std::string> simd_level_names();
/// The same names for a message: "auto, scalar, ... or wasm".
[[nodiscard]] std::string simd_level_list();

}  // namespace rastile
