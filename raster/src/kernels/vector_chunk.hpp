#pragma once
#include "kernels/vector_blit.hpp"
#include "kernels/vector_sample.hpp"

namespace rastile::kernels {
namespace {

/// One axis of a walk through a chunk.
struct ChunkAxis {
    int side;  ///< Of a cell.
    /// Dividing by `side` is multiplying by this and dropping 26 bits: it is too large by less than
    /// one, which a chunk's coordinates, below 32 × 1024, cannot show.
    int inverse = (1 << 26) / side + 1;

    [[nodiscard]] int cell_of(int texel) const {
        return static_cast<int>(static_cast<unsigned>(texel) * inverse >> 26);
    }
    [[nodiscard]] Ints cell_of(Ints texels) const {
        return as<Ints>((as<Pixels>(texels) * Pixels(inverse)) >> 26);
    }
};

/// The positions of a vector of pixels along a walk, in 1/65536 of a texel.
struct WalkLanes {
    Pixels u;
    Pixels v;
    Pixels u_step;
    Pixels v_step;

    explicit WalkLanes(const ChunkWalk& walk)
        : u(ramp(walk.u, walk.u_step)),
          v(ramp(walk.v, walk.v_step)),
          u_step(static_cast<std::uint32_t>(walk.u_step) * lanes),
          v_step(static_cast<std::uint32_t>(walk.v_step) * lanes) {}
};

/// Draws the atlas's texels at `offsets_at(u, v)`, and advances the walk.
template <Coverage coverage, class OffsetsAt>
void draw_walk(Pixel* to, int count, const Pixel* atlas, WalkLanes& at,
               const OffsetsAt& offsets_at) {
    for (; count >= lanes; count -= lanes, to += lanes) {
        composite<coverage>(to, gather_lanes(atlas, offsets_at(at.u, at.v)));
        at.u = at.u + at.u_step;
        at.v = at.v + at.v_step;
    }
    if (count == 0) return;
    // The lanes past the end go to the corner, so that they stay within the chunk.
    const Ints wanted = (lane_numbers() - Ints(count)) >> 31;
    const Ints offsets = offsets_at(at.u & as<Pixels>(wanted), at.v & as<Pixels>(wanted));
    store_first(to, over(gather_lanes(atlas, offsets & wanted), load_first(to, count)), count);
}

/// Gathers each pixel's key, and then its texel.
template <Coverage coverage>
void draw_by_gathering(Pixel* to, int count, const CellAtlas& atlas, const ChunkWalk& walk) {
    const ChunkAxis across{atlas.cell.width};
    const ChunkAxis down{atlas.cell.height};
    const Ints width(across.side);
    const Ints height(down.side);
    WalkLanes at(walk);
    draw_walk<coverage>(to, count, atlas.texels, at, [&](Pixels u, Pixels v) {
        const auto x = as<Ints>(u >> 16);
        const auto y = as<Ints>(v >> 16);
        const Ints column = across.cell_of(x);
        const Ints row = down.cell_of(y);
        const auto keys = as<Ints>(gather_lanes(walk.keys, row * Ints(ChunkWalk::side) + column));
        return ((keys - row) * height + y - column) * width + x;
    });
}

/// How many pixels, in whole vectors, are sure to stay within a square of 4 × 4 cells.
inline int pixels_per_square(Size cell, const ChunkWalk& walk) {
    // A texel's cell within the square is found in 16 bits, which is exact for these sizes: the
    // inverse is too large by at most 1, so 4 × side texels are off by under 65536 / side.
    if (std::min(cell.width, cell.height) < 2 || std::max(cell.width, cell.height) > 128) return 0;
    const auto along = [](int side, int step) { return (3 * side << 16) / (std::abs(step) | 1); };
    return (std::min(along(cell.width, walk.u_step), along(cell.height, walk.v_step)) + 1) / lanes *
           lanes;
}

/// Holds the keys of 4 × 4 cells in registers for `run_length` pixels, so that only texels are
/// gather_lanes. A lane has a texel's x in its low half and its y in its high half.
template <Coverage coverage>
void draw_by_squares(Pixel* to, int count, const CellAtlas& atlas, const ChunkWalk& walk,
                     int run_length) {
    const auto [width, height] = atlas.cell;
    const ChunkAxis across{width};
    const ChunkAxis down{height};
    const Words inverses = word_pair((across.inverse >> 10) + 1, (down.inverse >> 10) + 1);
    const Words to_cell = word_pair(1, 4);
    const Words to_texel = word_pair(1, width);
    const Ints area(width * height);

    WalkLanes at(walk);
    for (int done = 0; done < count; done += run_length) {
        const int pixels = std::min(run_length, count - done);
        const auto first_cell = [&](int start, int step, const ChunkAxis& axis) {
            const int least = start + (step < 0 ? done + pixels - 1 : done) * step;
            return std::min(axis.cell_of(least >> 16), ChunkWalk::side - 4);
        };
        const int column = first_cell(walk.u, walk.u_step, across);
        const int row = first_cell(walk.v, walk.v_step, down);
        // For each cell, where in the atlas the square's corner would be if its tile reached there.
        Square corners = load_square(walk.keys + row * ChunkWalk::side + column, ChunkWalk::side);
#pragma GCC unroll 4
        for (int i = 0; i < 16 / lanes; ++i) {
            const Ints cell = lane_numbers() + Ints(i * lanes);
            corners.parts[i] =
                (corners.parts[i] - (cell >> 2)) * area - (cell & Ints(3)) * Ints(width);
        }
        const Words corner = word_pair(column * width, row * height);
        draw_walk<coverage>(to + done, pixels, atlas.texels, at, [&](Pixels u, Pixels v) {
            const Words texel = merge_halves(u >> 16, v) - corner;
            return lookup(corners, dot(multiply_high(texel, inverses), to_cell)) +
                   dot(texel, to_texel);
        });
    }
}

template <Coverage coverage>
void draw_chunk(Pixel* to, int count, const CellAtlas& atlas, const ChunkWalk walk) {
    if (const int run_length = pixels_per_square(atlas.cell, walk); run_length != 0) {
        draw_by_squares<coverage>(to, count, atlas, walk, run_length);
    } else {
        draw_by_gathering<coverage>(to, count, atlas, walk);
    }
}

[[gnu::flatten]] inline void chunk(Pixel* to, int count, const CellAtlas& atlas,
                                   const ChunkWalk& walk) {
    if (atlas.translucent) {
        draw_chunk<Coverage::translucent>(to, count, atlas, walk);
    } else {
        draw_chunk<Coverage::cutout>(to, count, atlas, walk);
    }
}

}  // namespace
}  // namespace rastile::kernels
