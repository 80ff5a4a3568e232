#pragma once
#include <rastile/core/geometry.hpp>
#include <rastile/core/limits.hpp>

#include <filesystem>

namespace rastile::golden {

/// Throws `limit-exceeded`, naming `input`, for a picture too large to be held whole and compared.
void check_fits_in_memory(Size size, const Limits& limits, const std::filesystem::path& input);

}  // namespace rastile::golden
