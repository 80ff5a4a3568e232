#pragma once
#include <rastile/tilemap/map.hpp>

#include <span>
#include <string>

namespace rastile {

/// As `check_names`, for one name and for maps that do not stand side by side.
void check_name(const std::string& name, std::span<const Map* const> maps);

}  // namespace rastile
