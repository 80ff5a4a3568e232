#pragma once

namespace rastile::kernels {
namespace {

/// Bayer's 4 × 4 pattern, spread evenly from 8 to 248.
inline int dither_threshold(int x, int y) {
    const auto quarter = [](int column, int row) { return 2 * ((column ^ row) & 1) + (row & 1); };
    return (4 * quarter(x, y) + quarter(x >> 1, y >> 1)) * 16 + 8;
}

}  // namespace
}  // namespace rastile::kernels
