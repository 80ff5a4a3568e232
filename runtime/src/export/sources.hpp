#pragma once
#include "runtime/picture_source.hpp"

#include "tilemap/file_kind.hpp"

namespace rastile {

/// Places every map of a world in one scene, and draws it strip by strip.
[[nodiscard]] std::unique_ptr<PictureSource> world_source(World world,
                                                          const PictureOptions& options);

/// Plays a scene file.
[[nodiscard]] std::unique_ptr<PictureSource> film_source(const ParsedFile& parsed,
                                                         const PictureOptions& options);

}  // namespace rastile
