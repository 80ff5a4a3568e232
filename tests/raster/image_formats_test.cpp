#include <rastile/raster/gif_writer.hpp>
#include <rastile/raster/palette_file.hpp>

#include <gif_lib.h>

#include <cstdio>
#include <numeric>

// It needs FILE to be declared.
#include <jpeglib.h>

#include "image_bytes.hpp"

namespace rastile::test {
namespace {

using Pixels = std::vector<Pixel>;

/// `extra` lengthens the header, and `tables` follow it.
std::string bmp_file(Size size, int bits, int compression, const std::string& tables,
                     const std::string& rows, const std::string& extra = {}) {
    const std::string info =
        u32s({40 + std::ssize(extra), size.width, size.height}) + u16s({1, bits}) +
        u32s({compression, 0, 0, 0, bits <= 8 ? std::ssize(tables) / 4 : 0, 0}) + extra + tables;
    return "BM" + u32s({0, 0, 14 + std::ssize(info)}) + info + rows;
}

std::string bmp_colors() {
    return u32s({0xFF0000, 0xFF00, 0xFF});
}

std::string jpeg_file(J_COLOR_SPACE space, std::vector<JSAMPLE> color, bool progressive) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    unsigned char* bytes = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&info, &bytes, &length);
    info.image_width = 19;
    info.image_height = 11;
    info.input_components = static_cast<int>(color.size());
    info.in_color_space = space;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, 100, TRUE);
    if (progressive) jpeg_simple_progression(&info);
    jpeg_start_compress(&info, TRUE);
    std::vector<JSAMPLE> row;
    for (unsigned x = 0; x < info.image_width; ++x)
        row.insert(row.end(), color.begin(), color.end());
    for (JSAMPLE* start = row.data(); info.next_scanline < info.image_height;) {
        jpeg_write_scanlines(&info, &start, 1);
    }
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    std::string file(reinterpret_cast<char*>(bytes), length);
    std::free(bytes);
    return file;
}

/// Its palette is red, green, blue, black. A clear code before each index keeps every code at 8
/// bits.
std::string gif_file(Size screen, Rect area, const std::string& indices, int clear,
                     bool interlaced) {
    std::string codes;
    for (const char index : indices) codes += u8s({0x80, index});
    return "GIF89a" + u16s({screen.width, screen.height}) + u8s({0x81, 0, 0}) +
           u8s({255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}) +
           u8s({0x21, 0xF9, 4, clear >= 0 ? 1 : 0, 0, 0, clear, 0, 0x2C}) +
           u16s({area.x, area.y, area.width, area.height}) +
           u8s({interlaced ? 0x40 : 0, 7, std::ssize(codes) + 1}) + codes + u8s({0x81, 0, 0x3B});
}

struct GifFilm {
    std::vector<Image> frames;
    std::vector<int> delays;
    std::vector<Rect> stored;
};

GifFilm play_gif(const std::filesystem::path& file) {
    GifFileType* gif = DGifOpenFileName(file.string().c_str(), nullptr);
    REQUIRE((gif != nullptr && DGifSlurp(gif) == GIF_OK));
    GifFilm film;
    Image screen({gif->SWidth, gif->SHeight});
    for (int n = 0; n < gif->ImageCount; ++n) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, n, &control);
        const GifImageDesc& area = gif->SavedImages[n].ImageDesc;
        for (int i = 0; i < area.Width * area.Height; ++i) {
            const int index = gif->SavedImages[n].RasterBits[i];
            if (index == control.TransparentColor) continue;
            const GifColorType color = area.ColorMap->Colors[index];
            screen.at(area.Left + i % area.Width, area.Top + i / area.Width) =
                premultiply({color.Red, color.Green, color.Blue});
        }
        film.frames.push_back(screen);
        film.delays.push_back(control.DelayTime);
        film.stored.push_back({area.Left, area.Top, area.Width, area.Height});
    }
    DGifCloseFile(gif, nullptr);
    return film;
}

int widest_channel_gap(Pixel a, Pixel b) {
    int gap = 0;
    for (const int shift : {0, 8, 16, 24}) {
        gap = std::max(
            gap, std::abs(static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255)));
    }
    return gap;
}

}  // namespace

TEST_CASE("BMP rows go bottom-up unless the height is negative, and are padded to four bytes") {
    const std::string rows = u8s({0, 0, 255, 0, 255, 0, 0, 0});
    CHECK(decoded_pixels(bmp_file({1, 2}, 24, 0, "", rows)) == Pixels{blue, red});
    CHECK(decoded_pixels(bmp_file({1, -2}, 24, 0, "", rows)) == Pixels{red, blue});
    check_damage_is_handled(bmp_file({1, 2}, 24, 0, "", rows), 1);
}

TEST_CASE("a paletted BMP keeps its indices") {
    CHECK(decoded_pixels(bmp_file({3, 1}, 1, 0, u32s({0xFF0000, 0xFF00}), u32s({0xA0}))) ==
          Pixels{green, red, green});
    CHECK(decoded_pixels(bmp_file({3, 1}, 4, 0, bmp_colors(), u8s({0x21, 0, 0, 0}))) ==
          Pixels{blue, green, red});
    const Image image = decode_image(bmp_file({3, 1}, 8, 0, bmp_colors(), u8s({2, 0, 9, 0})));
    CHECK(pixels_in(image) == Pixels{blue, red, 0xFF000000});
    CHECK(image.indexing()->indices == std::vector<std::uint8_t>{2, 0, 9});
    const std::string oldest = "BM" + u32s({0, 0, 32, 12}) + u16s({2, 1, 1, 1}) +
                               u8s({255, 0, 0, 0, 0, 255}) + u32s({0x40});
    CHECK(decoded_pixels(oldest) == Pixels{blue, red});
}

TEST_CASE("BMP channels follow their masks, and alpha counts only where a mask names it") {
    CHECK(decoded_pixels(bmp_file({2, 1}, 16, 0, "", u16s({0x7C00, 0x0010}))) ==
          Pixels{red, 0xFF000084});
    CHECK(decoded_pixels(bmp_file({2, 1}, 16, 3, u32s({0xF800, 0x7E0, 0x1F}),
                                  u16s({0x7E0, 0x1F}))) == Pixels{green, blue});
    CHECK(decoded_pixels(bmp_file({1, 1}, 32, 0, "", u32s({0x00FF0000}))) == Pixels{red});
    const std::string masks = u32s({0xFF000000, 0xFF0000, 0xFF00, 0xFF}) + std::string(52, '\0');
    CHECK(decoded_pixels(bmp_file({1, 1}, 32, 3, "", u32s({0xFF000080}), masks)) ==
          Pixels{0x80800000});
    CHECK(error_code([] {
              return decode_image(bmp_file({1, 1}, 24, 1, "", u32s({0})));
          }) == "bad-image");
}

TEST_CASE("BMP runs repeat, copy and jump") {
    const std::string eight = bmp_file({4, 2}, 8, 1, bmp_colors(),
                                       u8s({1, 1, 0, 3, 2, 1, 2, 0, 0, 0, 0, 2, 2, 0, 9, 2, 0, 1}));
    CHECK(decoded_pixels(eight) == Pixels{red, red, blue, blue, green, blue, green, blue});
    check_damage_is_handled(eight);
    CHECK(decoded_pixels(
              bmp_file({6, 1}, 4, 2, bmp_colors(), u8s({3, 0x12, 0, 3, 0x20, 0x10, 0, 1}))) ==
          Pixels{green, blue, green, blue, red, green});
}

TEST_CASE("a JPEG is read in colour, grey and inks, progressive or not") {
    const bool progressive = GENERATE(false, true);
    const auto gap = [&](J_COLOR_SPACE space, std::vector<JSAMPLE> color, Pixel expected) {
        const Image image = decode_image(jpeg_file(space, std::move(color), progressive));
        CHECK(image.size() == Size{19, 11});
        return widest_channel_gap(image.at(18, 10), expected);
    };
    CHECK(gap(JCS_RGB, {200, 100, 30}, 0xFFC8641E) <= 1);
    CHECK(gap(JCS_GRAYSCALE, {77}, 0xFF4D4D4D) == 0);
    CHECK(gap(JCS_CMYK, {255, 0, 128, 128}, 0xFF800040) <= 1);
    check_damage_is_handled(jpeg_file(JCS_RGB, {200, 100, 30}, progressive), 2);
}

TEST_CASE("a GIF gives its first picture, on its screen") {
    const std::string plain = gif_file({3, 1}, {0, 0, 3, 1}, u8s({0, 1, 2}), 1, false);
    CHECK(decoded_pixels(plain) == Pixels{red, 0, blue});
    CHECK(decode_image(plain).indexing()->indices == std::vector<std::uint8_t>{0, 1, 2});
    CHECK(decoded_pixels(gif_file({3, 1}, {1, 0, 1, 1}, u8s({2}), -1, false)) ==
          Pixels{0, blue, 0});
    // Stored as rows 0, 4, 2, 1, 3.
    CHECK(decoded_pixels(gif_file({1, 5}, {0, 0, 1, 5}, u8s({0, 1, 2, 3, 0}), -1, true)) ==
          Pixels{red, 0xFF000000, blue, red, green});
    check_damage_is_handled(plain, 2);
}

TEST_CASE("a written GIF is exact, stores only changes, and keeps the total time") {
    const TempDir folder;
    Random random(3);
    const Image first = random_image(random, {15, 17}, Alphas::opaque);
    Image second = first;
    second.at(2, 3) = second.at(5, 4) = red;
    GifWriter writer(folder / "a.gif", first.size());
    for (int i = 0; i < 6; ++i) writer.add(first, 1000.0 / 60);
    writer.add(second, 700'000);
    CHECK(error_code([&] { writer.add(Image({1, 1}), 10); }) == "bad-argument");
    CHECK_FALSE(exists(folder / "a.gif"));
    writer.finish();
    CHECK(error_code([&] { writer.add(first, 10); }) == "bad-argument");

    const GifFilm film = play_gif(folder / "a.gif");
    CHECK(film.frames == std::vector{first, second, second});
    CHECK(film.delays == std::vector{10, 65535, 70'000 - 65535});
    CHECK(film.stored[1] == Rect{2, 3, 4, 2});
}

TEST_CASE("a GIF of a 60 Hz game has no delay that viewers would stretch") {
    const TempDir folder;
    GifWriter writer(folder / "a.gif", {1, 1});
    for (Pixel i = 0; i < 60; ++i) writer.add(Image({1, 1}, 0xFF000000 + i), 1000.0 / 60);
    writer.finish();
    const std::vector<int> delays = play_gif(folder / "a.gif").delays;
    CHECK(std::ranges::min(delays) == 2);
    CHECK(std::accumulate(delays.begin(), delays.end(), 0) == 100);
}

TEST_CASE("a GIF frame of too many colours gets near ones") {
    const TempDir folder;
    Image ramp({64, 64});
    for (Pixel i = 0; i < 64 * 64; ++i)
        ramp.view().pixels[i] = 0xFF000000 | i / 64 << 18 | i % 64 << 2;
    GifWriter writer(folder / "a.gif", ramp.size());
    writer.add(ramp, 100);
    writer.finish();
    const Image shown = load_image(folder / "a.gif");
    int widest = 0;
    for (int i = 0; i < 64 * 64; ++i) {
        widest =
            std::max(widest, widest_channel_gap(shown.view().pixels[i], ramp.view().pixels[i]));
    }
    // 256 colours would be a grid with steps of 16; with one fewer, one box is twice as long.
    CHECK(widest <= 16);
}

TEST_CASE("palettes are read from GIMP, JASC, RIFF, raw and hex files") {
    const TempDir folder;
    const auto read = [&](const std::string& bytes) {
        return load_palette(folder.write("p", bytes));
    };
    const std::vector<Color> two{{255, 0, 16}, {1, 2, 3}};
    CHECK(read("GIMP Palette\nName: Two\nColumns: 2\n# note\n255   0  16\t8 bit red\n  1 2 3\n") ==
          two);
    CHECK(read("GIMP Palette\nChannels: RGBA\n1 2 3 4 Glass") == std::vector<Color>{{1, 2, 3, 4}});
    CHECK(read("JASC-PAL\r\n0100\r\n2\r\n255 0 16\r\n1 2 3\r\n") == two);
    CHECK(read("\xEF\xBB\xBF"
               "ff0010\r\n\r\n#010203") == two);
    CHECK(read("RIFF" + u32s({24}) + "PAL data" + u32s({12}) + u16s({0x300, 2}) +
               u8s({255, 0, 16, 0, 1, 2, 3, 0})) == two);
    CHECK(read(u8s({9, 8, 7}) + std::string(189, '\0')).front() == Color{9, 8, 7});

    for (const char* bad :
         {"GIMP Palette\n", "GIMP Palette\n1 2 256", "JASC-PAL\n0100\n2\n1 2 3\n", "RIFF"}) {
        CHECK(error_code([&] { return read(bad); }) == "bad-palette");
    }
    CHECK_THROWS_WITH(read("ff0010\nteal\n"),
                      Catch::Contains("p:2") && Catch::Contains("\"teal\""));
}

}  // namespace rastile::test
