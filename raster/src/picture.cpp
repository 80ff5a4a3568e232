#include "raster/picture.hpp"

#include <bit>
#include <cmath>
#include <initializer_list>

namespace rastile {
namespace {

/// `first` is the texel under the top-left pixel of `extent`.
std::optional<Warp> fixed_point_warp(const Block& block, Size extent, Vec2 first, Vec2 per_x,
                                     Vec2 per_y) {
    const auto longest = static_cast<unsigned>(std::max(block.width, block.height));
    const int bits = std::max(16, 29 - static_cast<int>(std::bit_width(longest)));
    const auto one = static_cast<double>(std::int64_t{1} << bits);
    const auto length = [](Vec2 vector) { return std::abs(vector.x) + std::abs(vector.y); };
    const double farthest =
        length(first) + length(per_x) * extent.width + length(per_y) * extent.height;
    if (!(farthest * one < 0x1p61)) return std::nullopt;

    const auto fixed = [one](double texels) {
        return static_cast<std::int64_t>(std::floor(texels * one + 0.5));
    };
    // A centre that is just on the edge between two texels belongs to the second. This outweighs
    // the rounding of the steps, which would otherwise decide.
    const std::int64_t tie_bias =
        std::min((extent.width + extent.height) / 2 + 1, 1 << (bits - 10));
    return Warp{fixed(first.x) + tie_bias,
                fixed(first.y) + tie_bias,
                fixed(per_x.x),
                fixed(per_x.y),
                fixed(per_y.x),
                fixed(per_y.y),
                bits};
}

bool within_coordinates(Vec2 point) {
    return std::abs(point.x) <= max_coordinate / 2.0 && std::abs(point.y) <= max_coordinate / 2.0;
}

}  // namespace

Picture make_picture(const Block& block, Point offset) noexcept {
    if (block.coverage == Coverage::empty) return {};
    return {&block, {offset.x, offset.y, block.width, block.height}};
}

Picture make_picture(const Block& block, const Transform& transform) noexcept {
    const auto [pivot, scale, rotation, offset] = transform;
    const Vec2 x_axis = rotation == 0 ? Vec2{1, 0} : direction(rotation);
    if (scale == Vec2{1, 1} && x_axis == Vec2{1, 0}) {
        return make_picture(block, -nearest_pixel(pivot - offset));
    }
    if (block.coverage == Coverage::empty || scale.x == 0 || scale.y == 0) return {};

    Rect bounds;
    for (const int v : {0, block.height}) {
        for (const int u : {0, block.width}) {
            const Vec2 arm{(u - pivot.x) * scale.x, (v - pivot.y) * scale.y};
            const Vec2 corner = offset + Vec2{arm.x * x_axis.x - arm.y * x_axis.y,
                                              arm.x * x_axis.y + arm.y * x_axis.x};
            if (!within_coordinates(corner)) return {};
            bounds = bounds.united(Rect::at(snap(corner), {1, 1}));
        }
    }

    const Vec2 per_x{x_axis.x / scale.x, -x_axis.y / scale.y};
    const Vec2 per_y{x_axis.y / scale.x, x_axis.x / scale.y};
    const Vec2 first_center = to_vec2(bounds.origin()) + Vec2{0.5, 0.5} - offset;
    const Vec2 first = pivot + per_x * first_center.x + per_y * first_center.y;
    const std::optional<Warp> warp = fixed_point_warp(block, bounds.size(), first, per_x, per_y);
    return warp ? Picture{&block, bounds, warp} : Picture{};
}

}  // namespace rastile
