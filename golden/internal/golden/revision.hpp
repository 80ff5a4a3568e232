#pragma once
#include <rastile/tilemap/map.hpp>

#include <filesystem>

namespace rastile::golden {

/// Reads a copy of a map, such as git makes of an old revision, as though it stood at `original`:
/// its relative paths lead from there. If `original` is empty, this is `load_world`.
[[nodiscard]] World load_revision(const std::filesystem::path& copy,
                                  const std::filesystem::path& original,
                                  const LoadOptions& options = {});

}  // namespace rastile::golden
