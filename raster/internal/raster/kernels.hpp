#pragma once
#include <rastile/raster/paint.hpp>
#include <rastile/raster/simd.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

#include "raster/packed_cells.hpp"
#include "raster/picture.hpp"

namespace rastile {

/// A block to draw with plain alpha blending, and where its top-left goes. It has no defaults, so
/// that a batch of them costs nothing to set up.
struct Blit {
    const Block* block;
    int x;
    int y;
};

struct DrawCounts {
    std::int64_t pixels = 0;
    std::int64_t ops = 0;
    std::int64_t cells = 0;  ///< Cells read by sampled layers.
};

/// The minimum and maximum shift in a range of rows. Null shifts are all 0.
struct ShiftRange {
    int leftmost = 0;
    int rightmost = 0;
};

[[nodiscard]] ShiftRange shift_range(const int* shifts, Rect rows) noexcept;

/// One layer's part of a run of cells.
struct RunLayer {
    const std::uint32_t* keys = nullptr;  ///< The picture of each cell.
    /// By key. Each has a stride of the cell's width, and `block_padding` more pixels follow it.
    const Pixel* const* pictures = nullptr;
    /// If set, the same pictures again, packed, one after another. A kernel may read either.
    const std::uint32_t* packed = nullptr;
    std::size_t words_each = 0;

    [[nodiscard]] const std::uint32_t* packed_picture(int cell) const {
        return packed + keys[cell] * words_each;
    }
};

/// A horizontal run of cells.
struct CellRun {
    RunLayer ground;   ///< Opaque.
    RunLayer overlay;  ///< If it has keys, cut-outs that go on top. Its key 0 is transparent.
    int cell_width = 0;
    Point start;                  ///< The pixel of the run that goes to the target's top-left.
    const int* shifts = nullptr;  ///< If set, how far each row of the target is moved to the right.

    static constexpr int most_cells = 256;
};

/// The most that `Kernels::crowd` takes at once.
struct CrowdLimits {
    static constexpr int width = 2048;
    static constexpr int height = 32;
    static constexpr std::size_t blits = 1280;
};

/// Steps through a block in fixed point.
struct TexelWalk {
    std::int64_t u = 0;
    std::int64_t v = 0;
    std::int64_t u_step = 0;
    std::int64_t v_step = 0;
    int fraction_bits = 16;
};

/// The pictures of a layer's tiles, one after another in the order of their keys.
struct CellAtlas {
    const Pixel* texels = nullptr;  ///< Fewer than 2^31.
    Size cell;                      ///< At most `longest_side` each way.
    bool translucent = false;

    static constexpr int longest_side = 1024;
};

/// Steps through a square of cells, in 1/65536 of a pixel from its corner.
struct ChunkWalk {
    const std::uint32_t* keys = nullptr;  ///< Row by row.
    int u = 0;
    int v = 0;
    int u_step = 0;
    int v_step = 0;

    static constexpr int side = 32;
};

/// `Kernels::dither` looks colours up by this many bits of red, green and blue.
inline constexpr int dither_channel_bits = 5;

/// The inner loops for one instruction set. `scalar_kernels.cpp` defines what each one does, and
/// the others match it bit for bit. None touches a pixel outside the area that it is given.
struct Kernels {
    SimdLevel level;

    void (*fill)(ImageView target, Pixel pixel);

    /// Draws `blits` in order onto a target whose top-left is at `origin`. Stops at a null block,
    /// and returns how many came before it.
    std::size_t (*blit)(ImageView target, Point origin, const Blit* blits, std::size_t count,
                        DrawCounts& counts);

    /// The same, with each row of the target moved to the right by its entry of `shifts`.
    std::size_t (*blit_sheared)(ImageView target, Point origin, const Blit* blits,
                                std::size_t count, const int* shifts, DrawCounts& counts);

    /// Like `blit`, but faster if the blits overlap heavily. None may be null. It prefetches
    /// `upcoming`, the pixels to be drawn next, while memory would otherwise be idle.
    void (*crowd)(ImageView target, Point origin, std::span<const Blit> blits,
                  std::span<const Pixel> upcoming, DrawCounts& counts);

    /// Replaces the target with a run of cells, which must cover it.
    void (*cells)(ImageView target, const CellRun& run);

    /// Tints, fades and blends a source of the target's size onto it.
    void (*paint)(ImageView target, const Pixel* source, std::ptrdiff_t source_stride,
                  const Paint& paint);

    /// Collects the texels along a walk, which must stay inside the block.
    void (*sample)(Pixel* out, int count, const Block& block, TexelWalk walk);

    /// `out[i] = row[columns[i] + shift]`. It is fastest where the columns ascend, by at most 2
    /// each. It may read any pixel between the least column and the greatest.
    void (*gather)(Pixel* out, int count, const Pixel* row, const int* columns, int shift);

    /// Draws a rotated or scaled block, with nearest-texel sampling. `warp` is at the top-left.
    void (*warp)(ImageView target, const Block& block, const Warp& warp);

    /// Draws the texels along a walk onto a row. The walk must stay inside its chunk.
    void (*chunk)(Pixel* to, int count, const CellAtlas& atlas, const ChunkWalk& walk);

    /// Fades each pixel toward `color`, by that colour's alpha.
    void (*wash)(ImageView target, Color color);

    /// Multiplies each pixel by another's alpha or, if `inverted`, by 255 minus that.
    void (*mask)(ImageView target, const Pixel* alphas, std::ptrdiff_t stride, bool inverted);

    /// Puts `pixel` behind each pixel.
    void (*underlay)(ImageView target, Pixel pixel);

    /// Replaces each pixel with an entry of `nearest`, or with transparency, by an ordered dither
    /// pattern that begins at `origin`.
    void (*dither)(ImageView target, Point origin, const Pixel* nearest, int spread);

    /// Collects a row of `source` from `first` on, each pixel moved by the red and green of `map`.
    /// `strength` is at most 127 each way, and the source's stride and height are below 2^14.
    void (*displace)(Pixel* out, int count, ConstImageView source, Point first, const Pixel* map,
                     Point strength);

    /// Replaces each pixel (x, y) with the source's at (`columns[x]`, `rows[y]`) + `shift`. The
    /// columns must never descend.
    void (*scale)(ImageView target, ConstImageView source, const int* columns, const int* rows,
                  Point shift);
};

/// Throws `unsupported-simd` if this CPU lacks the level.
[[nodiscard]] const Kernels& kernels_for(SimdLevel level);

}  // namespace rastile
