#pragma once
#include <span>
#include <string_view>

namespace rastile::cli {

struct StarterFile {
    std::string_view path;
    std::string_view bytes;  ///< `@NAME@` stands for the game's name.
};

/// The build makes this from the files in cli/starter.
[[nodiscard]] std::span<const StarterFile> starter_files();

/// The page of a zoomable map, and then Leaflet's files if the build found them.
[[nodiscard]] std::span<const StarterFile> viewer_files();

}  // namespace rastile::cli
