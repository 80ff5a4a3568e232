#pragma once
#include <rastile/runtime/map_placement.hpp>

#include <functional>
#include <string>

namespace rastile::cli {

/// Takes a part of a world, and a name for its file that no other part has.
using PartVisitor = std::function<void(const std::string& name, World part)>;

/// Each map or level alone.
void for_each_level(const World& world, const PartVisitor& visit);

/// The whole world once for each layer that `content` shows, with only that layer visible. Layers
/// of one name in several maps go together.
void for_each_layer(const World& world, const MapContent& content, const PartVisitor& visit);

}  // namespace rastile::cli
