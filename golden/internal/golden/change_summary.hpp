#pragma once
#include <rastile/golden/map_diff.hpp>

namespace rastile::golden {

/// A line for each change; but where a layer has many changed cells, a line for each region of
/// them, and one line for the many retouched tiles of a tileset.
[[nodiscard]] std::vector<std::string> summarise_changes(std::span<const Change> changes);

/// Such as `14 tiles retouched` or `3 cells changed, 1 object changed`. Empty if there are none.
[[nodiscard]] std::string count_changes(std::span<const Change> changes);

}  // namespace rastile::golden
