#pragma once
#include <rastile/golden/compare.hpp>
#include <rastile/golden/map_diff.hpp>

namespace rastile::cli {

void print_image_difference(Size before, Size after, const golden::Difference& difference,
                            bool as_json);

void print_map_changes(std::span<const golden::Change> changes, bool as_json);

}  // namespace rastile::cli
