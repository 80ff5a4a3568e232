#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/geometry.hpp>

#include <string>

namespace rastile::golden {

/// Such as `16 x 16 at (32, 0)`.
[[nodiscard]] std::string describe(Rect rect);

/// Such as `resized from 16 x 16 to 32 x 16`.
[[nodiscard]] std::string resize_words(Size before, Size after);

/// Such as `1 cell` or `2 cells`.
[[nodiscard]] std::string amount(std::int64_t count, std::string_view noun);

/// An error's text, with what stopped the work before any warnings.
[[nodiscard]] std::string errors_first(const Error& error);

}  // namespace rastile::golden
