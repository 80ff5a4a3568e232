#pragma once
#include <rastile/tilemap/wang_set.hpp>

#include <span>

#include "tiled/properties.hpp"

namespace rastile::tiled {

/// A tile that a tileset says something about.
struct TileEntry {
    std::uint32_t index;
    Node node;
};

/// Reads a tileset's Wang sets. The terrains and Wang sets of Tiled 1.4 and earlier are converted
/// as Tiled converts them. Tiles that `sheet` lacks are left out.
[[nodiscard]] std::vector<WangSet> read_wang_sets(const Node& tileset,
                                                  std::span<const TileEntry> entries,
                                                  const Sheet& sheet, PropertyReader& properties,
                                                  Reading& reading);

}  // namespace rastile::tiled
