#include "raster/kernels.hpp"
#include <deque>

#include <functional>

#include "raster/simd_names.hpp"
#include "support/support.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

using KernelCall = std::function<void(const Kernels&, ImageView)>;

Alphas random_alphas(Random& random) {
    return static_cast<Alphas>(random.between(0, 2));
}

Color random_kernel_color(Random& random) {
    return Color::rgb(random.next(),
                      random.one_in(2) ? 255 : static_cast<std::uint8_t>(random.next()));
}

/// Holds every level to the scalar one. The target starts anywhere within a larger image, whose
/// other pixels must stay as they were.
void check_every_level(int trials, const std::function<KernelCall(Random&, Size)>& make_call) {
    for (int seed = 0; seed < trials; ++seed) {
        Random random(seed);
        const Rect area{random.between(1, 19), 1, random.between(1, 90), random.between(1, 18)};
        // Rows that are whole cache lines apart have kernels of their own.
        const int stride = (area.right() + 32) / 16 * 16 + (seed % 2) * random.between(1, 15);
        const Image before = random_image(random, {stride, area.height + 2}, Alphas::any);
        const KernelCall call = make_call(random, area.size());
        Image expected = before;
        Image alone(before.view().cropped(area));
        call(kernels_for(SimdLevel::scalar), alone);
        for (int y = 0; y < area.height; ++y) {
            std::copy_n(&alone.at(0, y), area.width, &expected.at(area.x, area.y + y));
        }
        for (const SimdLevel level : supported_simd_levels()) {
            Image actual = before;
            call(kernels_for(level), actual.view().cropped(area));
            if (actual != expected) {
                FAIL("seed " << seed << ", " << to_string(level) << ": "
                             << difference(actual, expected));
            }
        }
    }
    SUCCEED();
}

std::vector<int> random_shifts(Random& random, int rows, int reach) {
    std::vector<int> shifts(rows);
    for (int& shift : shifts) shift = random.between(-reach, reach);
    return shifts;
}

/// Of eight colours at most.
Image few_colors(Random& random, Size size, Alphas alphas) {
    const Image colors = random_image(random, {random.between(1, packed_colors), 1}, alphas);
    Image picture(size);
    std::generate_n(picture.view().pixels, size.area(),
                    [&] { return colors.at(random.between(0, colors.width() - 1), 0); });
    return picture;
}

Image random_picture(Random& random, Size size, Alphas alphas) {
    return (random.one_in(2) ? few_colors : random_image)(random, size, alphas);
}

/// A row of cells that share four pictures. The first picture of cut-outs is transparent.
struct CellLayer {
    std::vector<std::uint32_t> keys;
    std::vector<Sprite> sprites;
    std::vector<const Pixel*> pictures;
    std::size_t words_each;
    std::vector<std::uint32_t> words;

    CellLayer(Random& random, Size cell, int cells, Alphas alphas)
        : keys(cells), words_each(packed_words(cell)) {
        constexpr int count = 4;
        for (std::uint32_t& key : keys) key = random.between(0, count - 1);
        const bool packed =
            cell.width >= narrowest_packed && cell.width <= widest_packed && !random.one_in(4);
        if (packed) words.resize(count * words_each + packed_padding);
        for (int key = 0; key < count; ++key) {
            const Image picture = key == 0 && alphas == Alphas::cutout
                                      ? Image(cell)
                                      : (packed ? few_colors : random_image)(random, cell, alphas);
            if (packed && !pack(picture, &words[key * words_each])) FAIL("it was not packed");
            pictures.push_back(prepared(sprites.emplace_back(picture), Flip::none).pixels);
        }
    }

    [[nodiscard]] RunLayer layer() const {
        return {keys.data(), pictures.data(), words.empty() ? nullptr : words.data(), words_each};
    }
};

/// Keeps blocks that have an ink mask, as the renderer's actors do.
class CrowdBlocks {
public:
    const Block& add(const Sprite& sprite, Flip flip = Flip::none) {
        auto& [block, memory] = blocks_.emplace_back(prepared(sprite, flip), 0);
        memory.resize(ink_mask_words(block));
        if (!memory.empty()) add_ink_mask(block, memory.data());
        return block;
    }

private:
    std::deque<std::pair<Block, std::vector<std::uint32_t>>> blocks_;
};

struct BlitList {
    std::vector<Sprite> sprites;
    CrowdBlocks blocks;
    std::vector<Blit> blits;

    BlitList(Random& random, Size target) {
        for (int count = random.between(1, 5); count > 0; --count) {
            const int width = random.one_in(2) ? 8 * random.between(1, 5) : random.between(1, 70);
            sprites.emplace_back(
                random_picture(random, {width, random.between(1, 9)}, random_alphas(random)));
            blits.push_back({&blocks.add(sprites.back(), static_cast<Flip>(random.between(0, 7))),
                             random.between(-20, target.width), random.between(-6, target.height)});
        }
    }
};

}  // namespace

TEST_CASE("every level fills as the scalar kernel does") {
    check_every_level(100, [](Random& random, Size) {
        return [pixel = premultiply(random_kernel_color(random))](
                   const Kernels& kernels, ImageView target) { kernels.fill(target, pixel); };
    });
}

TEST_CASE("every level blits as the scalar kernel does, straight and sheared") {
    check_every_level(1200, [](Random& random, Size size) {
        const std::vector<int> shifts =
            random_shifts(random, random.one_in(2) ? size.height : 0, 5);
        return [list = BlitList(random, size), shifts](const Kernels& kernels, ImageView target) {
            DrawCounts counts;
            const auto& blits = list.blits;
            if (shifts.empty()) {
                kernels.blit(target, {2, 1}, blits.data(), blits.size(), counts);
            } else {
                kernels.blit_sheared(target, {2, 1}, blits.data(), blits.size(), shifts.data(),
                                     counts);
            }
        };
    });
}

TEST_CASE("a crowd has the pixels of its blits drawn one by one") {
    const std::vector<SimdLevel> levels = supported_simd_levels();
    DrawCounts crowded;
    DrawCounts plain;
    for (int seed = 0; seed < 300; ++seed) {
        Random random(seed);
        const Rect area{3, 1, random.between(1, 120), random.between(1, CrowdLimits::height)};
        std::vector<Sprite> sprites;
        for (int count = 0; count < 4; ++count) {
            const Size size{random.between(1, InkMask::widest + 6),
                            random.between(1, random.one_in(8) ? InkMask::tallest + 9 : 40)};
            sprites.emplace_back(random_picture(random, size, random_alphas(random)));
        }
        CrowdBlocks blocks;
        std::vector<Blit> blits(random.between(1, 60));
        for (Blit& blit : blits) {
            const Block& block = blocks.add(sprites[random.between(0, 3)], Flip::none);
            blit = {&block, random.between(-block.width, area.right()),
                    random.between(-block.height, area.bottom())};
        }
        const Image before =
            random_image(random, {area.right() + 9, area.bottom() + 1}, Alphas::any);
        Image expected = before;
        DrawCounts uncounted;
        kernels_for(SimdLevel::scalar)
            .blit(expected.view().cropped(area), {2, 1}, blits.data(), blits.size(), plain);
        for (const SimdLevel level : levels) {
            Image actual = before;
            kernels_for(level).crowd(actual.view().cropped(area), {2, 1}, blits, {},
                                     level == levels.back() ? crowded : uncounted);
            if (actual != expected) {
                FAIL("seed " << seed << ", " << to_string(level) << ": "
                             << difference(actual, expected));
            }
        }
    }
    CHECK(crowded.pixels < plain.pixels);
}

TEST_CASE("of a stack of opaque blits, a crowd draws the top one alone") {
    const Sprite sprite(Image({16, 20}, 0xFF102030));
    CrowdBlocks blocks;
    const std::vector<Blit> blits(10, {&blocks.add(sprite, Flip::none), 3, 2});
    Image target({40, 30});
    for (const SimdLevel level : supported_simd_levels()) {
        DrawCounts counts;
        kernels_for(level).crowd(target.view(), {}, blits, {}, counts);
        CHECK(counts.pixels == 16 * 20);
    }
}

TEST_CASE("every level draws runs of cells as the scalar kernel does, packed or not") {
    check_every_level(1500, [](Random& random, Size size) {
        const int width = random.one_in(2) ? 8 * random.between(1, 4) : random.between(1, 40);
        const Point start{random.between(4, 4 + width),
                          random.between(0, 1) * random.between(0, 9)};
        const std::vector<int> shifts =
            random_shifts(random, random.one_in(3) ? size.height : 0, 4);
        const Size cell{width, start.y + size.height + random.between(0, 2)};
        const int cells = (start.x + size.width + 4) / width + 1;
        const CellLayer ground(random, cell, cells, Alphas::opaque);
        const CellLayer overlay(random, cell, cells, Alphas::cutout);
        return [=, overlaid = random.one_in(2)](const Kernels& kernels, ImageView target) {
            kernels.cells(target, {ground.layer(), overlaid ? overlay.layer() : RunLayer{}, width,
                                   start, shifts.empty() ? nullptr : shifts.data()});
        };
    });
}

TEST_CASE("a picture of nine colours is not packed") {
    Random random(1);
    std::vector<std::uint32_t> words(packed_words({9, 1}));
    CHECK_FALSE(pack(random_image(random, {9, 1}, Alphas::opaque), words.data()));
}

TEST_CASE("every level tints, fades and blends as the scalar kernel does") {
    check_every_level(700, [](Random& random, Size size) {
        const Paint paint{.tint = random.one_in(2) ? white : random_kernel_color(random),
                          .opacity = random_kernel_color(random).a,
                          .blend = static_cast<BlendMode>(random.between(0, 13)),
                          .tint_rule = static_cast<TintRule>(random.between(0, 1))};
        return [paint, source = random_image(random, size, Alphas::any)](const Kernels& kernels,
                                                                         ImageView target) {
            kernels.paint(target, source.view().pixels, source.width(), paint);
        };
    });
}

TEST_CASE("every level samples and gathers as the scalar kernel does") {
    check_every_level(300, [](Random& random, Size size) {
        const Sprite sprite(random_image(random, {37, 29}, Alphas::any));
        const auto texel = [&](int side) {
            return std::int64_t{random.between(0, (side << 16) - 1)};
        };
        TexelWalk walk{texel(37), texel(29)};
        walk.u_step = (texel(37) - walk.u) / size.width;
        walk.v_step = (texel(29) - walk.v) / size.width;
        const std::vector<int> columns = random_shifts(random, size.width, 18);
        return [=](const Kernels& kernels, ImageView target) {
            const Block& block = prepared(sprite, Flip::none);
            kernels.gather(target.row(0), size.width, block.pixels, columns.data(), 18);
            if (size.height > 1) kernels.sample(target.row(1), size.width, block, walk);
        };
    });
}

TEST_CASE("every level warps a block as the scalar kernel does") {
    check_every_level(600, [](Random& random, Size size) {
        const Sprite sprite(random_image(random, {random.between(1, 40), random.between(1, 40)},
                                         random_alphas(random)));
        const Transform transform{
            .pivot = to_vec2({sprite.size().width, sprite.size().height}) * 0.5,
            .scale = {random.between(1, 40) / 8.0 - 2.01, random.between(1, 24) / 8.0},
            .rotation =
                random.one_in(3) ? 90.0 * random.between(0, 3) : random.between(0, 3599) / 10.0};
        const Picture picture = make_picture(prepared(sprite, Flip::none), transform);
        const Point skip = -picture.bounds.origin() - Point{size.width / 2, random.between(-9, 9)};
        Warp warp = picture.warp.value_or(Warp{});
        warp.u += skip.x * warp.u_per_x + skip.y * warp.u_per_y;
        warp.v += skip.x * warp.v_per_x + skip.y * warp.v_per_y;
        return [sprite, warp](const Kernels& kernels, ImageView target) {
            kernels.warp(target, prepared(sprite, Flip::none), warp);
        };
    });
}

TEST_CASE("every level walks through a chunk as the scalar kernel does") {
    check_every_level(400, [](Random& random, Size size) {
        const Size cell{random.between(1, 20), random.between(1, 20)};
        const bool translucent = random.one_in(2);
        const Image texels = random_image(random, {cell.width, 5 * cell.height},
                                          translucent ? Alphas::any : Alphas::cutout);
        std::vector<std::uint32_t> keys(1024);
        for (std::uint32_t& key : keys) key = random.between(0, 4);
        const auto place = [&](int side) { return random.between(0, (32 * side << 16) - 1); };
        ChunkWalk walk{nullptr, place(cell.width), place(cell.height)};
        // Short steps keep a vector's texels within a few cells, which has a path of its own.
        const int steps = size.width * (random.one_in(2) ? 1 : random.between(2, 12));
        walk.u_step = (place(cell.width) - walk.u) / steps;
        walk.v_step = (place(cell.height) - walk.v) / steps;
        return [=](const Kernels& kernels, ImageView target) {
            ChunkWalk through = walk;
            through.keys = keys.data();
            kernels.chunk(target.row(0), size.width, {texels.view().pixels, cell, translucent},
                          through);
        };
    });
}

TEST_CASE("every level washes, masks, dithers and displaces as the scalar kernel does") {
    Random table_random(1);
    const Image nearest =
        random_image(table_random, {1 << 3 * dither_channel_bits, 1}, Alphas::opaque);
    check_every_level(400, [&](Random& random, Size size) {
        const Image other = random_image(random, size, Alphas::any);
        const Color color = random_kernel_color(random);
        const Point point{random.between(-32, 32), random.between(-32, 32)};
        return
            [=, &nearest, choice = random.between(0, 3)](const Kernels& kernels, ImageView target) {
                if (choice == 0) kernels.wash(target, color);
                if (choice == 1)
                    kernels.mask(target, other.view().pixels, other.width(), point.x > 0);
                if (choice == 2) kernels.dither(target, point, nearest.view().pixels, color.r);
                if (choice == 3)
                    kernels.displace(target.row(0), size.width, other, {0, 3}, other.view().pixels,
                                     point);
            };
    });
}

TEST_CASE("every level rounds the blends that divide as the scalar kernel does") {
    // An estimated quotient shows only where the true one is next to a half, so this takes many.
    Random random(1);
    const Alphas alphas = GENERATE(Alphas::opaque, Alphas::any);
    const Image source = random_image(random, {256, 256}, alphas);
    const Image under = random_image(random, source.size(), alphas);
    for (const BlendMode mode :
         {BlendMode::color_dodge, BlendMode::color_burn, BlendMode::soft_light}) {
        const auto blended = [&](SimdLevel level) {
            Image target = under;
            kernels_for(level).paint(target, source.view().pixels, source.width(), {.blend = mode});
            return target;
        };
        const Image expected = blended(SimdLevel::scalar);
        for (const SimdLevel level : supported_simd_levels()) {
            INFO(to_string(mode) << ", " << to_string(level));
            CHECK(blended(level) == expected);
        }
    }
}

TEST_CASE("source-over is s + (d * (255 - alpha) + 127) / 255 for every alpha and every d") {
    Image source({256, 256});
    Image under({256, 256});
    Image expected({256, 256});
    for (Pixel alpha = 0; alpha < 256; ++alpha) {
        for (Pixel d = 0; d < 256; ++d) {
            const Pixel rest = (d * (255 - alpha) + 127) / 255;
            const Point at{static_cast<int>(d), static_cast<int>(alpha)};
            source.at(at.x, at.y) = alpha << 24 | alpha / 2 << 8;
            under.at(at.x, at.y) = d * 0x01010101;
            expected.at(at.x, at.y) = source.at(at.x, at.y) + rest * 0x01010101;
        }
    }
    const Sprite sprite(source);
    for (const SimdLevel level : supported_simd_levels()) {
        Image actual = under;
        const Blit blit{&prepared(sprite, Flip::none), 0, 0};
        DrawCounts counts;
        kernels_for(level).blit(actual, {}, &blit, 1, counts);
        CHECK(difference(actual, expected).empty());
    }
}

TEST_CASE("a level that this CPU lacks is refused") {
    const std::vector<SimdLevel> levels = supported_simd_levels();
    CHECK(levels.front() == SimdLevel::scalar);
    CHECK(kernels_for(SimdLevel::automatic).level == levels.back());
    for (const std::string& name : simd_level_names()) {
        INFO(name);
        const SimdLevel level = parse_simd_level(name).value_or(SimdLevel::automatic);
        CHECK(to_string(level) == name);
        if (std::ranges::count(levels, level) != 0) {
            CHECK(kernels_for(level).level == level);
        } else if (level != SimdLevel::automatic) {
            CHECK(error_code([&] { return kernels_for(level).level; }) == "unsupported-simd");
        }
    }
}

TEST_CASE("the levels have the names that --simd takes") {
    CHECK(simd_level_list() == "auto, scalar, sse2, avx2, avx512, neon or wasm");
    CHECK_FALSE(parse_simd_level("").has_value());
}

#if defined(__x86_64__) && defined(__linux__)
TEST_CASE("the x86 levels on offer are those that the compiler's runtime detects") {
    const auto offered = [](SimdLevel level) {
        return std::ranges::count(supported_simd_levels(), level) != 0;
    };
    CHECK(offered(SimdLevel::avx2) == static_cast<bool>(__builtin_cpu_supports("avx2")));
    CHECK(offered(SimdLevel::avx512) == static_cast<bool>(__builtin_cpu_supports("avx512bw")));
}
#endif

TEST_CASE("every level gathers scaled and repeating rows, from no more than their columns span") {
    check_every_level(1500, [](Random& random, Size size) {
        const int sixteenths = random.between(1, 56);
        const int period = random.one_in(2) ? random.between(1, 70) : 1000;
        const int phase = random.between(0, 800);
        std::vector<int> columns(size.width);
        for (int i = 0; i < size.width; ++i) columns[i] = (phase + i * sixteenths) / 16 % period;
        if (random.one_in(4)) columns[random.between(0, size.width - 1)] = random.between(0, 60);
        // The sanitizers catch a read beyond either end.
        const auto span = std::ranges::minmax(columns);
        const Image pixels = random_image(random, {span.max - span.min + 1, 1}, Alphas::any);
        const std::vector<Pixel> row(pixels.view().pixels, pixels.view().pixels + pixels.width());
        return [=](const Kernels& kernels, ImageView target) {
            kernels.gather(target.row(0), size.width, row.data(), columns.data(), -span.min);
        };
    });
}

TEST_CASE("every level blends every pair of channels as the scalar kernel does") {
    const auto [source_alpha, target_alpha] =
        GENERATE(table<Pixel, Pixel>({{255, 255}, {128, 255}, {255, 77}, {201, 254}}));
    // Where a channel exceeds its alpha, the levels must agree as well.
    const auto shade = [](Pixel alpha, Pixel level) {
        return alpha << 24 | level << 16 | (alpha - level % (alpha + 1)) << 8 | level / 2;
    };
    Image source({256, 256});
    Image under(source.size());
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            source.at(x, y) = shade(source_alpha, x);
            under.at(x, y) = shade(target_alpha, y);
        }
    }
    for (const BlendMode mode :
         {BlendMode::multiply, BlendMode::screen, BlendMode::overlay, BlendMode::darken,
          BlendMode::lighten, BlendMode::hard_light, BlendMode::difference, BlendMode::exclusion}) {
        const auto blended = [&](SimdLevel level) {
            Image target = under;
            kernels_for(level).paint(target, source.view().pixels, source.width(), {.blend = mode});
            return target;
        };
        const Image expected = blended(SimdLevel::scalar);
        for (const SimdLevel level : supported_simd_levels()) {
            if (level == SimdLevel::scalar) continue;
            INFO(to_string(mode) << ", " << to_string(level));
            CHECK(difference(blended(level), expected).empty());
        }
    }
}

TEST_CASE("every level blends and filters opaque and cut-out pixels as the scalar kernel does") {
    Random table_random(1);
    const Image nearest =
        random_image(table_random, {1 << 3 * dither_channel_bits, 1}, Alphas::opaque);
    check_every_level(600, [&](Random& random, Size size) {
        const Image under = random_image(random, size, random_alphas(random));
        const Image source = random_image(random, size, random_alphas(random));
        const Color color = random_kernel_color(random);
        const Paint paint{.blend = static_cast<BlendMode>(random.between(0, 13))};
        return
            [=, &nearest, choice = random.between(0, 5)](const Kernels& kernels, ImageView target) {
                for (int y = 0; y < size.height; ++y)
                    std::copy_n(under.view().row(y), size.width, target.row(y));
                if (choice == 0) kernels.wash(target, color);
                if (choice == 1) kernels.dither(target, {}, nearest.view().pixels, color.r);
                if (choice == 2) kernels.underlay(target, premultiply(color));
                if (choice > 2) kernels.paint(target, source.view().pixels, size.width, paint);
            };
    });
}

TEST_CASE("every level fades and blends a wide source as the scalar kernel does") {
    Random random(1);
    const Image source = random_image(random, {2100, 3}, Alphas::any);
    const Image under = random_image(random, source.size(), Alphas::any);
    const auto blended = [&](SimdLevel level) {
        Image target = under;
        kernels_for(level).paint(target, source.view().pixels, source.width(),
                                 {.opacity = 99, .blend = BlendMode::screen});
        return target;
    };
    for (const SimdLevel level : supported_simd_levels())
        CHECK(difference(blended(level), blended(SimdLevel::scalar)).empty());
}

TEST_CASE("every level blits soft-edged shapes by strips as the scalar kernel does") {
    int with_strips = 0;
    check_every_level(400, [&](Random& random, Size size) {
        Image diamond =
            random_image(random, {random.between(24, 70), random.between(24, 50)}, Alphas::opaque);
        const Image soft = random_image(random, diamond.size(), Alphas::any);
        const Point middle{random.between(0, diamond.width()), diamond.height() / 2};
        const int radius = random.between(24, 50);
        for (int y = 0; y < diamond.height(); ++y) {
            for (int x = 0; x < diamond.width(); ++x) {
                const int inside = radius - std::abs(x - middle.x) - 2 * std::abs(y - middle.y);
                if (inside < 4) diamond.at(x, y) = inside < 0 ? 0 : soft.at(x, y);
            }
        }
        const Sprite sprite(diamond);
        with_strips += prepared(sprite, Flip::none).strips != nullptr ? 1 : 0;
        const Point at{random.between(-40, size.width - 1), random.between(-35, 5)};
        return [=](const Kernels& kernels, ImageView target) {
            const Blit blit{&prepared(sprite, Flip::none), at.x, at.y};
            DrawCounts counts;
            kernels.blit(target, {}, &blit, 1, counts);
        };
    });
    CHECK(with_strips > 100);
}

TEST_CASE("every level scales as the scalar kernel does") {
    check_every_level(600, [](Random& random, Size size) {
        const int sixteenths = random.between(1, 56);
        const auto steps = [&](int count) {
            std::vector<int> places(count);
            const int phase = random.between(0, 800);
            for (int i = 0; i < count; ++i) places[i] = (phase + i * sixteenths) / 16;
            return places;
        };
        const std::vector<int> columns = steps(size.width);
        const std::vector<int> rows = steps(size.height);
        const Point first{columns.front(), rows.front()};
        const Image source = random_image(
            random, {columns.back() - first.x + 1, rows.back() - first.y + 1}, Alphas::any);
        return [=](const Kernels& kernels, ImageView target) {
            kernels.scale(target, source, columns.data(), rows.data(), -first);
        };
    });
}
