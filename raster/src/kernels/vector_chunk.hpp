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

/// Lays `offsets_at(done, x, y)` of the atlas, a vector at a time. `x` and `y` are the walk's
/// texels.
template <Coverage coverage, class OffsetsAt>
void lay_walk(Pixel* to, int count, const Pixel* atlas, const ChunkWalk& walk,
              const OffsetsAt& offsets_at) {
    auto u = as<Ints>(ramp(walk.u, walk.u_step));
    auto v = as<Ints>(ramp(walk.v, walk.v_step));
    const auto u_step = as<Ints>(Pixels(static_cast<std::uint32_t>(walk.u_step) * lanes));
    const auto v_step = as<Ints>(Pixels(static_cast<std::uint32_t>(walk.v_step) * lanes));
    int done = 0;
    for (; done + lanes <= count; done += lanes, u = u + u_step, v = v + v_step) {
        lay<coverage>(to + done, gathered(atlas, offsets_at(done, lanes, u >> 16, v >> 16)));
    }
    const int rest = count - done;
    if (rest == 0) return;
    // The lanes past the end repeat the first, so that they stay within the chunk.
    const auto wanted = lane_numbers() < Ints(rest);
    u = xsimd::select(wanted, u, Ints(walk.u + done * walk.u_step));
    v = xsimd::select(wanted, v, Ints(walk.v + done * walk.v_step));
    const Pixels texels = gathered(atlas, offsets_at(done, rest, u >> 16, v >> 16));
    store_first(to + done, over(texels, load_first(to + done, rest)), rest);
}

template <Coverage coverage>
void lay_chunk(Pixel* to, int count, const CellAtlas& atlas, const ChunkWalk walk) {
    const ChunkAxis across{atlas.cell.width};
    const ChunkAxis down{atlas.cell.height};
    const Ints width(across.side);
    const Ints height(down.side);
    const Ints area(across.side * down.side);
    const auto spans_two_cells = [](int step, int side) {
        return std::abs(std::int64_t{step}) * (lanes - 1) <= std::int64_t{side} << 16;
    };
    if (!spans_two_cells(walk.u_step, across.side) || !spans_two_cells(walk.v_step, down.side)) {
        return lay_walk<coverage>(to, count, atlas.texels, walk, [&](int, int, Ints x, Ints y) {
            const Ints column = across.cell_of(x);
            const Ints row = down.cell_of(y);
            const auto keys = as<Ints>(gathered(walk.keys, row * Ints(ChunkWalk::side) + column));
            return keys * area + (y - row * height) * width + x - column * width;
        });
    }
    // A vector stays within 2 × 2 cells, so their keys are chosen from four rather than gathered.
    lay_walk<coverage>(to, count, atlas.texels, walk, [&](int done, int used, Ints x, Ints y) {
        const auto first_cell = [&](int start, int step, const ChunkAxis& axis) {
            const int least = start + (step < 0 ? done + used - 1 : done) * step;
            return std::min(axis.cell_of(least >> 16), ChunkWalk::side - 2);
        };
        const int column = first_cell(walk.u, walk.u_step, across);
        const int row = first_cell(walk.v, walk.v_step, down);
        const std::uint32_t* const keys = walk.keys + row * ChunkWalk::side + column;
        const auto key = [keys](int index) { return as<Ints>(Pixels(keys[index])); };
        const Ints x_in_second = x - Ints((column + 1) * across.side);
        const Ints y_in_second = y - Ints((row + 1) * down.side);
        const Ints chosen =
            if_negative(y_in_second, if_negative(x_in_second, key(0), key(1)),
                        if_negative(x_in_second, key(ChunkWalk::side), key(ChunkWalk::side + 1)));
        return chosen * area + (y_in_second + (height & (y_in_second >> 31))) * width +
               x_in_second + (width & (x_in_second >> 31));
    });
}

[[gnu::flatten]] inline void chunk(Pixel* to, int count, const CellAtlas& atlas,
                                   const ChunkWalk& walk) {
    if (atlas.translucent) {
        lay_chunk<Coverage::translucent>(to, count, atlas, walk);
    } else {
        lay_chunk<Coverage::cutout>(to, count, atlas, walk);
    }
}

}  // namespace
}  // namespace rastile::kernels
