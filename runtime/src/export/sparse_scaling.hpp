#pragma once
#include "runtime/picture_source.hpp"

namespace rastile {

/// Fills `target` with the scaled picture's rows from `top`, drawing only `source.squares`. The
/// pixels are those that `Resampler` would give.
void fill_sparse(PictureSource& source, int top, ImageView target);

}  // namespace rastile
