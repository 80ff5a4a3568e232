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
    LimitFlag{"--max-cells", "Maximum number of cells in one input",
              [](Limits& limits, std::int64_t most) { limits.cells = most; }},
    LimitFlag{"--max-image-pixels", "Maximum number of pixels in one input image",
              [](Limits& limits, std::int64_t most) { limits.image_pixels = most; }},
    LimitFlag{"--max-bytes", "Maximum size of one file, or of its decompressed data",
              [](Limits& limits, std::int64_t most) { limits.expanded_bytes = most; }},
    LimitFlag{"--max-output-pixels", "Maximum number of pixels in one output picture",
              [](Limits& limits, std::int64_t most) { limits.output_pixels = most; }},
    LimitFlag{"--max-nesting", "Maximum nesting depth of groups, elements or values",
              [](Limits& limits, std::int64_t most) { limits.nesting = static_cast<int>(most); },
              2000},
};

}  // namespace rastile::cli
