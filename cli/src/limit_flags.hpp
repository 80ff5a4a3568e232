#pragma once
#include <rastile/core/limits.hpp>

#include <array>
#include <cstdint>

namespace rastile::cli {

/// A flag that sets one of the `Limits`, to a number from 1 to `highest`.
struct LimitFlag {
    const char* name;
    const char* help;
    void (*set)(Limits&, std::int64_t);
    std::int64_t highest = std::int64_t{1} << 50;
};

inline constexpr std::array limit_flags{
    LimitFlag{"--max-cells", "The most cells in one input",
              [](Limits& limits, std::int64_t most) { limits.cells = most; }},
    LimitFlag{"--max-image-pixels", "The most pixels in one image that is read",
              [](Limits& limits, std::int64_t most) { limits.image_pixels = most; }},
    LimitFlag{"--max-bytes", "The most bytes in one file, or unpacked from it",
              [](Limits& limits, std::int64_t most) { limits.expanded_bytes = most; }},
    LimitFlag{"--max-output-pixels", "The most pixels in one picture that is made",
              [](Limits& limits, std::int64_t most) { limits.output_pixels = most; }},
    LimitFlag{"--max-nesting", "The deepest nesting of groups, elements or values",
              [](Limits& limits, std::int64_t most) { limits.nesting = static_cast<int>(most); },
              2000},
};

}  // namespace rastile::cli
