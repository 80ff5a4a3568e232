#pragma once
#include <rastile/golden/compare.hpp>
#include <rastile/golden/map_diff.hpp>

#include "golden/review.hpp"

namespace rastile::cli {

void print_image_difference(Size before, Size after, const golden::Difference& difference,
                            bool as_json);

/// `format` is `text` or `json`. Unless `lists_all`, text is summed up and cut short.
void print_map_changes(std::span<const golden::Change> changes, std::string_view format,
                       bool lists_all);

/// `format` can also be `markdown`. `out` is the report's folder, or empty.
void print_review(golden::Review review, std::string_view format, bool lists_all,
                  const std::filesystem::path& out);

}  // namespace rastile::cli
