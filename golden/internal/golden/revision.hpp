#pragma once
#include <rastile/golden/map_diff.hpp>

#include <filesystem>

#include "core/file_source.hpp"

namespace rastile::golden {

/// Reads one side of a diff: a map, a world, an LDtk project or level file, or a tileset, which
/// becomes a map with no layers. `copy`, such as git makes of an old revision, is read as though it
/// stood at `original`: its relative paths lead from there. `original` may be empty.
[[nodiscard]] World load_revision(const std::filesystem::path& copy,
                                  const std::filesystem::path& original,
                                  const LoadOptions& options = {});

/// The project of an LDtk level file. Throws `missing-file`.
[[nodiscard]] std::filesystem::path project_of_level(const std::filesystem::path& level,
                                                     const FileSource& files);

/// Gives a tileset's map a layer that shows each of its tiles.
[[nodiscard]] World with_tile_chart(World tileset);

/// Compares what a picture of `world` with these options would show, hidden layers included.
[[nodiscard]] DiffOptions diff_options_for(const World& world, const PictureOptions& options);

}  // namespace rastile::golden
