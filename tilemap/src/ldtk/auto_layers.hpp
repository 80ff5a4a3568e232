#pragma once
#include "ldtk/rule.hpp"

namespace rastile {

/// What an LDtk level needs to renew its tiles. Maps that share their tilemaps share this too.
struct detail::AutoLayers {
    struct Layer {
        ldtk::RuleLayer rules;
        std::shared_ptr<Tilemap> tiles;
        std::shared_ptr<Tilemap> source;  ///< An `IntGrid::tiles`.
    };

    ldtk::Stacks stacks;
    Limits limits;
    std::vector<Layer> layers;
    std::vector<std::shared_ptr<Tilemap>>
        tilemaps;  ///< All the level's, which have the same sheets.
};
using detail::AutoLayers;

}  // namespace rastile
