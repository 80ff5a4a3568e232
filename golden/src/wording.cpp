#include "wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace rastile::golden {

std::string describe(Rect rect) {
    return fmt::format("{} x {} at ({}, {})", rect.width, rect.height, rect.x, rect.y);
}

std::string resize_words(Size before, Size after) {
    return fmt::format("resized from {} x {} to {} x {}", before.width, before.height, after.width,
                       after.height);
}

std::string amount(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string errors_first(const Error& error) {
    Diagnostics sorted = error.diagnostics();
    std::ranges::stable_sort(sorted, {}, &Diagnostic::severity);
    return Error(std::move(sorted)).what();
}

}  // namespace rastile::golden
