#pragma once
#include "raster/kernels.hpp"

namespace rastile::kernels {

// Only those that suit the processor family are built.
extern const Kernels scalar;
extern const Kernels sse2;
extern const Kernels avx2;
extern const Kernels avx512;
extern const Kernels neon;
extern const Kernels wasm;

}  // namespace rastile::kernels
