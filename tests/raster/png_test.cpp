#include <lodepng.h>

#include "image_bytes.hpp"
#include "raster/lazy_image.hpp"

namespace rastile::test {
namespace {

std::string png_of(ConstImageView image, PngOptions options = {}, int rows_at_once = 1 << 20) {
    std::string file;
    stream_png(
        image.size,
        [&](int top, int wanted) {
            return image.cropped({0, top, image.size.width, std::min(wanted, rows_at_once)});
        },
        [&](std::string_view bytes) { file += bytes; }, options);
    return file;
}

/// With lodepng's own inflater, which checks every checksum.
Image decoded_by_lodepng(const std::string& file) {
    std::vector<unsigned char> rgba;
    unsigned width = 0;
    unsigned height = 0;
    REQUIRE(lodepng::decode(rgba, width, height,
                            std::vector<unsigned char>(file.begin(), file.end())) == 0);
    Image image({static_cast<int>(width), static_cast<int>(height)});
    Pixel* pixel = image.view().pixels;
    for (const unsigned char* in = rgba.data(); in != rgba.data() + rgba.size(); in += 4) {
        *pixel++ = premultiply({in[0], in[1], in[2], in[3]});
    }
    return image;
}

std::size_t length_inflated_by_zlib(const std::string& file, std::size_t room) {
    std::vector<Bytef> stream;
    const auto* start = reinterpret_cast<const unsigned char*>(file.data());
    for (const unsigned char* chunk = start + 8; chunk < start + file.size();
         chunk += lodepng_chunk_length(chunk) + 12) {
        if (lodepng_chunk_type_equals(chunk, "IDAT") == 0) continue;
        stream.insert(stream.end(), chunk + 8, chunk + 8 + lodepng_chunk_length(chunk));
    }
    std::vector<Bytef> rows(room);
    uLongf length = room;
    REQUIRE(uncompress(rows.data(), &length, stream.data(), stream.size()) == Z_OK);
    return length;
}

int png_color_type(const std::string& file) {
    return file.at(25);
}

/// Copies of a few random tiles, with a speck of noise here and there.
Image tiled_noise(Random& random, Size size, int side, int kinds, Alphas alphas, bool specks) {
    const Image tiles = random_image(random, {side, side * kinds}, alphas);
    Image image(size);
    for (int y = 0; y < size.height; y += side) {
        for (int x = 0; x < size.width; x += side) {
            const ImageView cell = image.view().cropped({x, y, side, side});
            const int top = random.between(0, kinds - 1) * side;
            for (int row = 0; row < cell.size.height; ++row) {
                std::copy_n(tiles.view().row(top + row), cell.size.width, cell.row(row));
            }
            if (specks && random.one_in(9)) cell.at(0, 0) = random.next() | 0xFF000000;
        }
    }
    return image;
}

std::string lodepng_file(lodepng::State& state, const std::vector<unsigned char>& raw, Size size) {
    state.encoder.auto_convert = 0;
    lodepng_color_mode_copy(&state.info_raw, &state.info_png.color);
    std::vector<unsigned char> file;
    REQUIRE(lodepng::encode(file, raw, size.width, size.height, state) == 0);
    return {file.begin(), file.end()};
}

}  // namespace

TEST_CASE("a PNG is read in every colour type and depth, interlaced or not") {
    const auto [type, depth] = GENERATE(table<LodePNGColorType, unsigned>({{LCT_GREY, 1},
                                                                           {LCT_GREY, 2},
                                                                           {LCT_GREY, 4},
                                                                           {LCT_GREY, 8},
                                                                           {LCT_GREY, 16},
                                                                           {LCT_RGB, 8},
                                                                           {LCT_RGB, 16},
                                                                           {LCT_PALETTE, 1},
                                                                           {LCT_PALETTE, 2},
                                                                           {LCT_PALETTE, 4},
                                                                           {LCT_PALETTE, 8},
                                                                           {LCT_GREY_ALPHA, 8},
                                                                           {LCT_GREY_ALPHA, 16},
                                                                           {LCT_RGBA, 8},
                                                                           {LCT_RGBA, 16}}));
    const unsigned interlaced = GENERATE(0U, 1U);
    const Size size = GENERATE(Size{1, 1}, Size{3, 2}, Size{13, 9});
    CAPTURE(type, depth, interlaced, size);
    Random random(depth);
    const auto byte = [&] { return static_cast<std::uint8_t>(random.next()); };
    lodepng::State state;
    state.info_png.interlace_method = interlaced;
    state.info_png.color = lodepng_color_mode_make(type, depth);
    std::vector<Color> palette;
    while (type == LCT_PALETTE && palette.size() < 1U << depth) {
        const Color color = palette.emplace_back(Color{byte(), byte(), byte(), byte()});
        lodepng_palette_add(&state.info_png.color, color.r, color.g, color.b, color.a);
    }
    std::vector<unsigned char> raw(
        lodepng_get_raw_size(size.width, size.height, &state.info_png.color));
    std::ranges::generate(raw, byte);

    std::size_t bit = 0;
    const auto sample = [&, bits = depth] {
        const unsigned kept = std::min(bits, 8U);
        const unsigned value = raw[bit / 8] >> (8 - kept - bit % 8) & ((1U << kept) - 1);
        bit += bits;
        return static_cast<std::uint8_t>(palette.empty() ? value * 255 / ((1U << kept) - 1)
                                                         : value);
    };
    std::vector<Pixel> expected;
    while (std::ssize(expected) < size.area()) {
        const std::uint8_t first = sample();
        Color color = type == LCT_PALETTE ? palette[first] : Color{first, first, first};
        if (type == LCT_RGB || type == LCT_RGBA) color = {first, sample(), sample()};
        if (type == LCT_GREY_ALPHA || type == LCT_RGBA) color.a = sample();
        expected.push_back(premultiply(color));
    }
    const Image image = decode_image(lodepng_file(state, raw, size));
    CHECK(pixels_in(image) == expected);
    CHECK((image.indexing() != nullptr) == (type == LCT_PALETTE));
}

TEST_CASE("a PNG's own colour key and the caller's both clear pixels") {
    lodepng::State state;
    state.info_png.color = lodepng_color_mode_make(LCT_RGB, 8);
    state.info_png.color.key_defined = 1;
    state.info_png.color.key_r = 255;
    const std::string file = lodepng_file(state, {255, 0, 0, 0, 255, 0, 0, 0, 255}, {3, 1});
    CHECK(decoded_pixels(file) == std::vector<Pixel>{0, green, blue});
    CHECK(pixels_in(decode_image(file, {.color_key = Color{0, 0, 255}})) ==
          std::vector<Pixel>{0, green, 0});
}

TEST_CASE("lodepng and zlib read back what is written, whatever the threads") {
    const int seed = GENERATE(range(0, 12));
    Random random(seed);
    constexpr std::array widths{1, 2, 7, 333, 512, 8191, 9001, 140001, 40, 1000, 4096, 17};
    const bool large = seed != 8 && seed != 11;
    const Size size{widths[seed], (large ? 270000 : 900) / widths[seed] + random.between(1, 3)};
    const auto alphas = static_cast<Alphas>(seed % 3);
    const Image image = seed % 4 == 3 ? random_image(random, size, alphas)
                                      : tiled_noise(random, size, random.between(1, 16),
                                                    random.between(1, 5), alphas, seed % 2 == 0);
    const Compression compression = GENERATE(Compression::fast, Compression::small);
    CAPTURE(seed, size, compression);

    const std::string file = png_of(image, {compression, 1});
    CHECK(decoded_by_lodepng(file) == image);
    const int type = png_color_type(file);
    const std::size_t row_bytes = 1 + size.width * (type == LCT_PALETTE ? 1
                                                    : type == LCT_RGB   ? 3
                                                                        : 4);
    CHECK(length_inflated_by_zlib(file, row_bytes * size.height + 1) == row_bytes * size.height);
    CHECK((png_of(image, {compression, 3}, 5) == file));
}

TEST_CASE("shaded tiles are filtered, and read back the same") {
    Random random(1);
    const Compression compression = GENERATE(Compression::fast, Compression::small);
    Image image = tiled_noise(random, {700, 400}, 20, 3, Alphas{}, false);
    // Each row differs from the one above by a little, which only a filter can use.
    for (int y = 1; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image.at(x, y) = 0xFF000000 | (image.at(x, y - 1) + (image.at(x, y) & 0x010101));
        }
    }
    for (int x = 0; x < image.width(); ++x) image.at(x, 0) |= 0xFF000000;
    const std::string file = png_of(image, {compression, 1});
    CHECK(decoded_by_lodepng(file) == image);
    CHECK(decode_image(file) == image);
    CHECK(std::ssize(file) < image.size().area() / 4);
    CHECK((png_of(image, {compression, 3}, 5) == file));
}

TEST_CASE("parts of a PNG have the pixels of the whole, under any mix of filters") {
    Random random(GENERATE(range(0, 8)));
    const Size size{23, 17};
    lodepng::State state;
    state.info_png.color.colortype = GENERATE(LCT_RGBA, LCT_RGB, LCT_GREY_ALPHA);
    std::vector<unsigned char> filters(size.height);
    for (unsigned char& filter : filters) filter = static_cast<unsigned char>(random.between(0, 4));
    state.encoder.filter_strategy = LFS_PREDEFINED;
    state.encoder.predefined_filters = filters.data();
    std::vector<unsigned char> raw(size.area() * 4);
    for (unsigned char& byte : raw) byte = static_cast<unsigned char>(random.next());
    const std::string file = lodepng_file(state, raw, size);
    const Image expected = decoded_by_lodepng(file);
    CHECK(decode_image(file) == expected);
    const auto somewhere = [&] { return Rect{random.between(0, 19), random.between(0, 13), 4, 4}; };
    const std::array areas{somewhere(), somewhere()};
    const std::vector<Sprite> parts = LazyImage(file, {}).parts(areas);
    for (std::size_t i = 0; i < areas.size(); ++i) {
        CHECK(*parts[i].image() == Image(expected.view().cropped(areas[i])));
    }
}

TEST_CASE("a PNG has a palette exactly when 256 colours suffice") {
    const Size size = GENERATE(Size{20, 20}, Size{600, 500});
    Image image(size, 0x80402010);
    for (int i = 0; i < 255; ++i) image.at(i % 20, size.height - 1 - i / 20) = 0xFF000000 + i;
    CHECK(png_color_type(png_of(image)) == LCT_PALETTE);
    CHECK(decoded_by_lodepng(png_of(image)) == image);
    image.at(size.width - 1, 0) = 0;
    CHECK(png_color_type(png_of(image)) == LCT_RGBA);
    CHECK(decoded_by_lodepng(png_of(image)) == image);
}

TEST_CASE("repeated tiles compress well, and better still on request") {
    Random random(1);
    const Image image = tiled_noise(random, {1024, 512}, 16, 6, Alphas::opaque, true);
    const std::size_t fast = png_of(image).size();
    CHECK(std::ssize(png_of(image)) < image.size().area() * 4 / 8);
    CHECK(png_of(image, {Compression::small}).size() < fast);
}

TEST_CASE("a damaged PNG is an error") {
    Random random(2);
    check_damage_is_handled(png_of(random_image(random, {5, 4}, Alphas::any)));
}

TEST_CASE("a failed save keeps the earlier file") {
    const TempDir folder;
    save_png(folder / "a.png", Image({2, 1}, red));
    CHECK(error_code([&] { save_png(folder / "a.png", Image()); }) == "bad-argument");
    CHECK(load_image(folder / "a.png") == Image({2, 1}, red));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
    CHECK(error_code([&] {
              save_png(folder / "a.png/b.png", Image({1, 1}));
          }) == "unwritable-file");
}

TEST_CASE("an image is known by its content, and its errors name the file") {
    const TempDir folder;
    CHECK(load_image(folder.write("a.JPG", png_of(Image({1, 1}, blue)))).at(0, 0) == blue);
    CHECK(error_code([&] { return load_image(folder / "none.png"); }) == "missing-file");
    const auto pointer = folder.write("b.png", "version https://git-lfs.github.com/spec/v1\n");
    CHECK(error_code([&] { return load_image(pointer); }) == "lfs-pointer");
    CHECK_THROWS_WITH(load_image(folder.write("c.png", "text")), Catch::Contains("c.png"));
}

TEST_CASE("the image cache shares an image until it changes or is let go") {
    const TempDir folder;
    const auto file = folder.write_png("a.png", Image({1, 1}, red));
    ImageCache cache;
    auto first = cache.load(file);
    CHECK(cache.load(folder / "./a.png") == first);
    CHECK(cache.load(file, {.color_key = Color{255, 0, 0}})->at(0, 0) == 0);
    folder.write_png("a.png", Image({300, 2}, blue));
    CHECK(cache.load(file)->at(0, 0) == blue);
    const std::weak_ptr<const Image> dropped = cache.load(file);
    CHECK(dropped.expired());

    ImageCache keeping(1 << 20);
    const std::weak_ptr<const Image> kept = keeping.load(file);
    CHECK_FALSE(kept.expired());
}

TEST_CASE("a full image cache lets go of the image that was used longest ago") {
    const TempDir folder;
    for (const char* name : {"a", "b", "c"}) folder.write_png(name, Image({10, 10}, red));
    // At 4 or 5 bytes a pixel, two fit and three do not.
    ImageCache cache(1100);
    const std::weak_ptr<const Image> first = cache.load(folder / "a");
    const std::weak_ptr<const Image> second = cache.load(folder / "b");
    CHECK(cache.load(folder / "a") == first.lock());
    const std::weak_ptr<const Image> third = cache.load(folder / "c");
    CHECK_FALSE(first.expired());
    CHECK(second.expired());
    CHECK_FALSE(third.expired());
}

}  // namespace rastile::test
