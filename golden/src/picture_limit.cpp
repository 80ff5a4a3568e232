#include "golden/picture_limit.hpp"

#include <fmt/core.h>
#include <rastile/core/diagnostic.hpp>

namespace rastile::golden {

void check_fits_in_memory(Size size, const Limits& limits, const std::filesystem::path& input) {
    if (size.area() <= limits.image_pixels) return;
    throw Error(
        "limit-exceeded",
        fmt::format("the {} x {} picture is past the limit of {} pixels for one that is compared",
                    size.width, size.height, limits.image_pixels),
        "compare a region or a smaller scale, or raise the limit with --max-image-pixels",
        {input.string()});
}

}  // namespace rastile::golden
