// Compiled once for each instruction set, with RASTILE_LEVEL naming it.

#include "kernels/levels.hpp"
#include "kernels/vector_blit.hpp"
#include "kernels/vector_cells.hpp"
#include "kernels/vector_chunk.hpp"
#include "kernels/vector_crowd.hpp"
#include "kernels/vector_filters.hpp"
#include "kernels/vector_gather.hpp"
#include "kernels/vector_paint.hpp"
#include "kernels/vector_sample.hpp"
#include "kernels/vector_warp.hpp"

namespace rastile::kernels {

const Kernels RASTILE_LEVEL{SimdLevel::RASTILE_LEVEL,
                            fill,
                            blit,
                            blit_sheared,
                            crowd,
                            cells,
                            paint,
                            sample,
                            gather,
                            warp,
                            chunk,
                            wash,
                            mask,
                            underlay,
                            dither,
                            displace,
                            scale};

}  // namespace rastile::kernels
