// Prints how many pixels each kernel draws in a microsecond, at each SIMD level, within the cache.

#include <fmt/core.h>

#include <functional>
#include <vector>

#include "raster/kernels.hpp"
#include "raster/zoom.hpp"
#include "timing.hpp"

using namespace rastile;

namespace {

constexpr Size band{256, 32};

Sprite pattern(Size size, Pixel first, Pixel second) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = (x * x + y) % 3 == 0 ? first : second;
    }
    return Sprite(image);
}

}  // namespace

int main() {
    const Sprite opaque = pattern({32, 32}, 0xFF102030, 0xFF405060);
    const Sprite cutout = pattern({32, 32}, 0, 0xFF405060);
    const Sprite translucent = pattern({32, 32}, 0x40102030, 0x80405060);
    const Sprite wide = pattern(band, 0x40102030, 0x80405060);
    const Pixel* const source = wide.view().pixels;
    const std::vector<const Pixel*> ground(9, prepared(opaque, Flip::none).pixels);
    const std::vector<const Pixel*> overlay(9, prepared(cutout, Flip::none).pixels);
    const std::vector<std::uint32_t> keys(1024);
    const std::vector<Pixel> nearest(1 << 3 * dither_channel_bits, 0xFF000000);
    Image image({band.width + 8, band.height}, 0xFF808080);
    const ImageView target = image.view().cropped(Rect::at({3, 0}, band));

    using Call = std::function<void(const Kernels&)>;
    const auto blits_of = [&](const Sprite& sprite) -> Call {
        std::vector<Blit> blits;
        for (int x = 0; x < band.width; x += 32)
            blits.push_back({&prepared(sprite, Flip::none), x, 0});
        return [blits, target](const Kernels& k) {
            DrawCounts counts;
            k.blit(target, {}, blits.data(), blits.size(), counts);
        };
    };
    const auto painting = [&](Paint paint) -> Call {
        return [=](const Kernels& k) { k.paint(target, source, band.width, paint); };
    };
    const auto scaling = [&](double factor) -> Call {
        Zoom zoom;
        zoom.set(Rect::at({}, band), factor);
        return [=](const Kernels& k) {
            k.scale(target, wide.view(), zoom.columns(0), zoom.rows(0), {});
        };
    };
    const auto by_row = [&](const auto& draw_row) -> Call {
        return [=](const Kernels& k) {
            for (int y = 0; y < band.height; ++y) draw_row(k, y);
        };
    };
    const std::pair<const char*, Call> calls[] = {
        {"fill", [&](const Kernels& k) { k.fill(target, 0xFF808080); }},
        {"opaque", blits_of(opaque)},
        {"cut-out", blits_of(cutout)},
        {"translucent", blits_of(translucent)},
        {"two-layers",
         [&](const Kernels& k) {
             k.cells(target,
                     {{keys.data(), ground.data()}, {keys.data(), overlay.data()}, 32, {5, 0}});
         }},
        {"tint", painting({.tint = {200, 100, 50}, .opacity = 128})},
        {"add", painting({.blend = BlendMode::add})},
        {"multiply", painting({.blend = BlendMode::multiply})},
        {"overlay", painting({.blend = BlendMode::overlay})},
        {"zoom-2", scaling(2)},
        {"zoom-1.5", scaling(1.5)},
        {"warp",
         [&](const Kernels& k) {
             k.warp(target, prepared(cutout, Flip::none), {0, 0, 6000, 2000, 2000, 40000});
         }},
        {"sampled-layer", by_row([&](const Kernels& k, int y) {
             k.chunk(target.row(y), band.width, {ground[0], {32, 32}},
                     {keys.data(), 0, y << 16, 50000, 30000});
         })},
        {"displace", by_row([&](const Kernels& k, int y) {
             k.displace(target.row(y), band.width, wide.view(), {0, y}, source, {4, 4});
         })},
        {"wash",
         [&](const Kernels& k) {
             k.wash(target, {9, 9, 9, 99});
         }},
        {"dither", [&](const Kernels& k) { k.dither(target, {}, nearest.data(), 48); }},
        {"mask", [&](const Kernels& k) { k.mask(target, source, band.width, false); }},
    };

    fmt::print("pixels a microsecond\n{:14}", "kernel");
    for (const SimdLevel level : supported_simd_levels()) fmt::print("{:>8}", to_string(level));
    for (const auto& call : calls) {
        fmt::print("\n{:14}", call.first);
        for (const SimdLevel level : supported_simd_levels()) {
            const Kernels& kernels = kernels_for(level);
            fmt::print("{:8.0f}", band.area() / bench::microseconds_each(
                                                    200, [&](int) { call.second(kernels); }));
        }
    }
    fmt::print("\n");
}
