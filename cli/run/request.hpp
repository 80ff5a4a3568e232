#pragma once
#include <rastile/runtime/game/game_options.hpp>
#include <rastile/tilemap/map.hpp>

#include <filesystem>
#include <optional>

#include "stages.hpp"

namespace rastile::run {

/// What the flags of `rastile run` ask for, besides those that every game takes.
struct Request {
    std::filesystem::path input;
    LoadOptions load;
    std::optional<Size> size;
    bool plays = false;
    PlayOptions play;
};

/// The game behind `rastile run`. Its flags fill `request`, which must outlive it.
[[nodiscard]] GameOptions game_options(Request& request);

}  // namespace rastile::run
