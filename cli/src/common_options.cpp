#include "common_options.hpp"

namespace rastile::cli {

void DrawingFlags::declare(Command& command) {
    command
        .choice("--simd", simd_, {"auto", "scalar", "sse2", "avx2", "avx512", "neon"},
                "The instruction set to draw with; all give the same pixels")
        .option("--threads", threads_, 1, 256, "Use at most this many threads (default: all cores)")
        .flag("--no-cache", no_cache_, "Draw each frame from nothing, back to front");
}

RenderOptions DrawingFlags::options() const {
    return {.simd = parse_simd_level(simd_).value_or(SimdLevel::automatic),
            .threads = threads_,
            .cache = !no_cache_};
}

void declare_limits(Command& command, Limits& limits) {
    constexpr std::int64_t most = std::int64_t{1} << 50;
    command.option("--max-cells", limits.cells, 1, most, "The most cells in one input")
        .option("--max-image-pixels", limits.image_pixels, 1, most,
                "The most pixels in one image that is read")
        .option("--max-bytes", limits.expanded_bytes, 1, most,
                "The most bytes in one file, or in data unpacked from it")
        .option("--max-output-pixels", limits.output_pixels, 1, most,
                "The most pixels in one image that is written")
        .option("--max-nesting", limits.nesting, 1, 2000,
                "The deepest nesting of groups, elements or values");
}

}  // namespace rastile::cli
