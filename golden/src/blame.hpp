#pragma once
#include <rastile/runtime/map_picture.hpp>

#include "judge.hpp"

namespace rastile::golden {

// A blamer names what shows on differing pixels. It leaves out what has no ink there, and what is
// behind something opaque, since neither can have made those pixels. Its subject must outlive it.

[[nodiscard]] Blamer scene_blamer(Scene& scene, Size frame);
[[nodiscard]] Blamer picture_blamer(MapPicture& picture);

}  // namespace rastile::golden
