#include <rastile/raster/sprite_sheet.hpp>

#include "image_bytes.hpp"

namespace rastile::test {
namespace {

using AsePixels = std::vector<Pixel>;
using AseChunks = std::vector<std::string>;

std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

std::string ase_name(const std::string& name) {
    return u16s({std::ssize(name)}) + name;
}

std::string ase_chunk(int type, const std::string& data) {
    return u32s({std::ssize(data) + 6}) + u16s({type}) + data;
}

struct AseLayer {
    int flags = 1;
    int type = 0;
    int depth = 0;
    int blend = 0;
    int opacity = 255;
};

std::string ase_layer(AseLayer layer = {}) {
    return ase_chunk(0x2004, u16s({layer.flags, layer.type, layer.depth, 0, 0, layer.blend}) +
                                 u32s({layer.opacity}) + ase_name("layer") +
                                 (layer.type == 2 ? u32s({0}) : ""));
}

std::string ase_cel(int layer, Rect area, const std::string& pixels, int opacity = 255, int z = 0) {
    return ase_chunk(0x2005, u16s({layer, area.x, area.y}) + u8s({opacity}) + u16s({2, z}) +
                                 zeros(5) + u16s({area.width, area.height}) + zlib_packed(pixels));
}

std::string ase_rgba(std::initializer_list<Pixel> straight) {
    std::string bytes;
    for (const Pixel pixel : straight) bytes += u8s({pixel >> 16, pixel >> 8, pixel, pixel >> 24});
    return bytes;
}

std::string ase_dot(int layer, Pixel color, int x = 0) {
    return ase_cel(layer, {x, 0, 1, 1}, ase_rgba({color}));
}

/// Green, red, blue.
std::string ase_palette() {
    return ase_chunk(0x2019, u32s({3, 0, 2, 0, 0}) + u16s({0}) + ase_rgba({green}) + u16s({1}) +
                                 ase_rgba({red}) + ase_name("red") + u16s({0}) + ase_rgba({blue}));
}

/// Frame n lasts 10 × (n + 1) ms.
std::string ase_file(Size size, int bits, const std::vector<AseChunks>& frames, int flags = 1) {
    std::string file = u32s({0}) +
                       u16s({0xA5E0, std::ssize(frames), size.width, size.height, bits}) +
                       u32s({flags});
    file.resize(128);
    int duration_ms = 0;
    for (const AseChunks& chunks : frames) {
        std::string data;
        for (const std::string& chunk : chunks) data += chunk;
        file += u32s({std::ssize(data) + 16}) +
                u16s({0xF1FA, std::ssize(chunks), duration_ms += 10, 0, 0, 0}) + data;
    }
    return file;
}

AsePixels ase_row(int width, const AseChunks& chunks, int flags = 1) {
    return decoded_pixels(ase_file({width, 1}, 32, {chunks}, flags));
}

/// A row of frames of one pixel, whose blue channel is the frame's number.
std::shared_ptr<const Image> numbered_frames(int count) {
    Image image({count, 1});
    for (int x = 0; x < count; ++x) image.at(x, 0) = 0xFF000000 + x;
    return std::make_shared<const Image>(image);
}

std::vector<int> frame_numbers(const std::shared_ptr<const Animation>& animation) {
    std::vector<int> numbers;
    for (const AnimationFrame& frame : *animation)
        numbers.push_back(static_cast<int>(frame.sprite.view().at(0, 0) & 255));
    return numbers;
}

}  // namespace

TEST_CASE("Aseprite layers are merged from the back, clipped to the canvas") {
    const std::string file = ase_file({3, 1}, 32,
                                      {{ase_layer(), ase_layer(), ase_dot(1, blue, 1),
                                        ase_cel(0, {-1, 0, 3, 1}, ase_rgba({green, red, red}))}});
    CHECK(decoded_pixels(file) == AsePixels{red, blue, 0});
    check_damage_is_handled(file);
    CHECK(ase_row(1, {ase_layer(), ase_layer(), ase_cel(0, {0, 0, 1, 1}, ase_rgba({red}), 255, 1),
                      ase_dot(1, blue)}) == AsePixels{red});
    CHECK(decoded_pixels(
              ase_file({1, 1}, 16, {{ase_layer(), ase_cel(0, {0, 0, 1, 1}, u8s({255, 128}))}})) ==
          AsePixels{0x80808080});
}

TEST_CASE("hidden Aseprite layers, those of hidden groups, and references are left out") {
    CHECK(ase_row(4, {ase_layer({.flags = 0}), ase_layer({.flags = 0, .type = 1}),
                      ase_layer({.depth = 1}), ase_layer({.flags = 65}), ase_layer(),
                      ase_dot(0, red), ase_dot(2, red, 1), ase_dot(3, red, 2),
                      ase_dot(4, red, 3)}) == AsePixels{0, 0, 0, red});
}

TEST_CASE("Aseprite opacity multiplies, and a group's counts only where the file says so") {
    CHECK(ase_row(1, {ase_layer({.opacity = 128}),
                      ase_cel(0, {0, 0, 1, 1}, ase_rgba({red}), 128)}) == AsePixels{0x40400000});
    const AseChunks group{ase_layer({.type = 1, .opacity = 128}), ase_layer({.depth = 1}),
                          ase_layer({.depth = 1}), ase_dot(1, red), ase_dot(2, blue)};
    CHECK(ase_row(1, group, 1) == AsePixels{blue});
    CHECK(ase_row(1, group, 3) == AsePixels{0x80000080});
}

TEST_CASE("Aseprite blend modes") {
    const auto mixed = [](int blend, Pixel back, Pixel front) {
        return ase_row(1, {ase_layer(), ase_layer({.blend = blend}), ase_dot(0, back),
                           ase_dot(1, front)})
            .front();
    };
    CHECK(mixed(1, 0xFF80FF00, 0xFF808080) == 0xFF408000);   // Multiply.
    CHECK(mixed(10, 0xFF80FF00, 0xFF808080) == 0xFF007F80);  // Difference.
    CHECK(mixed(12, 0xFF404040, red) == 0xFF404040);         // Hue leaves grey alone.
    CHECK(mixed(13, 0xFF640000, 0xFF808080) == 0xFF1E1E1E);  // No saturation: 0.3 × 100.
    CHECK(mixed(14, 0xFF1E1E1E, red) == 0xFF640000);         // Colour: red, as light as that.
    CHECK(mixed(15, red, 0xFF1E1E1E) == 0xFF640000);         // Luminosity: the same, swapped.
    CHECK(mixed(16, 0xFF80FF00, 0xFF101010) == 0xFF90FF10);  // Addition.
    CHECK(mixed(17, 0xFF80FF00, 0xFF101010) == 0xFF70EF00);  // Subtraction.
    CHECK(mixed(18, 0xFF11FF00, 0xFF333333) == 0xFF55FF00);  // Division.
    CHECK(mixed(17, 0, red) == red);
}

TEST_CASE("an Aseprite blend mode counts for more over a more opaque pixel") {
    // Black at alpha 128 under white: normal gives 255, and multiply 0. Moving from one to the
    // other by 128/255 twice leaves 127, and then 63.
    CHECK(ase_row(1, {ase_layer(), ase_layer({.blend = 1}), ase_dot(0, 0x80000000),
                      ase_dot(1, 0xFFFFFFFF)}) == AsePixels{0xFF3F3F3F});
}

TEST_CASE("in a grey Aseprite file, the modes that mix channels are normal") {
    const int blend = GENERATE(12, 13, 14, 15);
    CHECK(decoded_pixels(ase_file(
              {1, 1}, 16,
              {{ase_layer(), ase_layer({.blend = blend}), ase_cel(0, {0, 0, 1, 1}, u8s({50, 255})),
                ase_cel(1, {0, 0, 1, 1}, u8s({200, 255}))}})) == AsePixels{0xFFC8C8C8});
}

TEST_CASE(
    "an Aseprite z-index skips hidden groups' layers, and other groups' if they are blended") {
    const auto shown = [](int group_flags, int file_flags) {
        return ase_row(1,
                       {ase_layer(), ase_layer({.flags = group_flags, .type = 1}),
                        ase_layer({.depth = 1}), ase_layer(),
                        ase_cel(0, {0, 0, 1, 1}, ase_rgba({red}), 255, 2), ase_dot(3, blue)},
                       file_flags)
            .front();
    };
    CHECK(shown(1, 1) == blue);
    CHECK(shown(1, 3) == red);
    CHECK(shown(0, 1) == red);
}

TEST_CASE("an indexed Aseprite file keeps its indices, and its clear one shows on a background") {
    const auto image = [](AseLayer back, AseLayer front) {
        return decode_image(ase_file({3, 1}, 8,
                                     {{ase_palette(), ase_layer(back), ase_layer(front),
                                       ase_cel(0, {0, 0, 3, 1}, u8s({0, 1, 1})),
                                       ase_cel(1, {0, 0, 3, 1}, u8s({0, 0, 2}))}}));
    };
    CHECK(pixels_in(image({}, {})) == AsePixels{0, red, blue});
    CHECK(image({}, {}).indexing()->indices == std::vector<std::uint8_t>{0, 1, 2});
    CHECK(pixels_in(image({.flags = 9}, {})) == AsePixels{green, red, blue});
    CHECK(pixels_in(image({.flags = 9}, {.opacity = 128})) == AsePixels{green, red, 0xFF7F0080});
}

TEST_CASE("Aseprite's two older palettes count where there is no newer one") {
    const auto pixels = [](const AseChunks& palettes) {
        AseChunks chunks = palettes;
        chunks.insert(chunks.end(), {ase_layer(), ase_cel(0, {0, 0, 2, 1}, u8s({1, 2}))});
        return decoded_pixels(ase_file({2, 1}, 8, {chunks}));
    };
    // One packet, which skips one entry and then has two.
    const auto old = [](int type, int full) {
        return ase_chunk(type, u16s({1}) + u8s({1, 2, 0, 0, full, 0, full, 0}));
    };
    CHECK(pixels({old(0x0004, 255)}) == AsePixels{blue, green});
    CHECK(pixels({old(0x0011, 63)}) == AsePixels{blue, green});
    CHECK(pixels({ase_palette(), old(0x0004, 255)}) == AsePixels{red, blue});
}

TEST_CASE("an Aseprite tilemap layer is drawn, with its flips") {
    const std::string art = zlib_packed(ase_rgba({0, 0, 0, 0, red, green, blue, 0}));
    const std::string file = ase_file(
        {6, 2}, 32,
        {{ase_chunk(0x2023, u32s({0, 6, 2}) + u16s({2, 2, 1}) + zeros(14) + ase_name("") +
                                u32s({std::ssize(art)}) + art),
          ase_layer({.type = 2}),
          ase_chunk(0x2005, u16s({0, 0, 0}) + u8s({255}) + u16s({3, 0}) + zeros(5) +
                                u16s({3, 1, 32}) +
                                u32s({0x1FFFFFFF, 0x80000000, 0x40000000, 0x20000000}) + zeros(10) +
                                zlib_packed(u32s({0, 0x80000001, 0x20000001})))}});
    CHECK(decoded_pixels(file) == AsePixels{0, 0, green, red, red, blue, 0, 0, 0, blue, green, 0});
    check_damage_is_handled(file);
}

TEST_CASE("a sheet from an Aseprite file has its frames, linked cels, tags and pivot") {
    const std::string link =
        ase_chunk(0x2005, u16s({0, 0, 0}) + u8s({255}) + u16s({1, 0}) + zeros(5) + u16s({0}));
    const std::string tags = ase_chunk(0x2018, u16s({1}) + zeros(8) + u16s({1, 2}) + u8s({1}) +
                                                   u16s({0}) + zeros(10) + ase_name("back"));
    const std::string slice = ase_chunk(
        0x2022, u32s({1, 3, 0}) + ase_name("body") + u32s({0, 1, 0, 3, 2, 1, 1, 1, 1, 0, 2}));
    const TempDir folder;
    const SpriteSheet sheet = load_sprite_sheet(
        folder.write("hero.ase", ase_file({4, 2}, 32,
                                          {{ase_layer(), ase_dot(0, 0xFF000007), tags, slice},
                                           {ase_dot(0, 0xFF000008)},
                                           {link}})));
    CHECK(frame_numbers(sheet.frames()) == std::vector{7, 8, 7});
    CHECK(frame_numbers(sheet.animation("back")) == std::vector{7, 8});
    CHECK(sheet.animation("back")->front().duration_ms == 30);
    CHECK(sheet.pivot() == Vec2{1, 2});
    CHECK(sheet.pivot(Flip::horizontal) == Vec2{3, 2});
    CHECK(sheet.find_slice("body")->at(2)->center == Rect{1, 1, 1, 1});
    CHECK_THROWS_WITH(sheet.animation("bakc"), Catch::Contains("did you mean \"back\""));
}

TEST_CASE("tags play forward, backward and to and fro, for ever or some times") {
    const auto played = [](PlayDirection direction, int repeat, int to = 2) {
        return cut_sprite_sheet(numbered_frames(4),
                                {.frame = {1, 1}, .tags = {{"a", 0, to, direction, repeat}}})
            .animation("a");
    };
    using enum PlayDirection;
    CHECK(frame_numbers(played(forward, 0)) == std::vector{0, 1, 2});
    CHECK(frame_numbers(played(reverse, 0)) == std::vector{2, 1, 0});
    CHECK(frame_numbers(played(ping_pong, 0)) == std::vector{0, 1, 2, 1});
    CHECK(frame_numbers(played(ping_pong_reverse, 0)) == std::vector{2, 1, 0, 1});
    CHECK(frame_numbers(played(ping_pong, 0, 0)) == std::vector{0});
    CHECK(frame_numbers(played(ping_pong, 3)) == std::vector{0, 1, 2, 1, 0, 1, 2, 2});
    const auto twice = played(forward, 2, 1);
    CHECK(frame_numbers(twice) == std::vector{0, 1, 0, 1, 1});
    CHECK(frame_at(*twice, 1'000'000) == 4);
    CHECK(error_code([&] { return played(forward, 0, 4); }) == "bad-animation");
    CHECK(error_code([&] { return played(forward, 1 << 30); }) == "limit-exceeded");
}

TEST_CASE("a grid sheet skips its margin and spacing") {
    Image image({6, 2});
    image.at(3, 1) = 0xFF000005;
    const auto shared = std::make_shared<const Image>(image);
    CHECK(frame_numbers(
              cut_sprite_sheet(shared, {.frame = {1, 1}, .margin = 1, .spacing = 1}).frames()) ==
          std::vector{0, 5, 0});
    CHECK(error_code([&] {
              return cut_sprite_sheet(shared, {.frame = {7, 1}});
          }) == "bad-argument");
}

TEST_CASE("Aseprite's JSON export") {
    const TempDir folder;
    folder.write_png("hero.png", *numbered_frames(3));
    const auto frame = [](int x, const std::string& more = "") {
        return R"({"frame": {"x": )" + std::to_string(x) + R"(, "y": 0, "w": 1, "h": 1})" + more +
               "}";
    };
    const auto load = [&](const std::string& frames, const std::string& meta = "") {
        return load_sprite_sheet(
            folder.write("hero.json", R"({"frames": )" + frames + R"(, "meta": {)" + meta + "}}"));
    };
    const std::string three = "[" + frame(0) + "," + frame(1) + "," + frame(2) + "]";

    SECTION("makes a clear frame of one that is trimmed to nothing") {
        const SpriteSheet sheet =
            load("[" + frame(1) + R"(, {"frame": {"x": 0, "y": 0, "w": 0, "h": 0}}])");
        CHECK(Image(sheet.frames()->at(1).sprite.view()) == Image({1, 1}));
    }
    SECTION("keeps an object's order and its repeated keys, and finds an unnamed image") {
        const SpriteSheet sheet = load(R"({"2": )" + frame(2, R"(, "duration": 70)") +
                                       R"(, "10": )" + frame(1) + R"(, "2": )" + frame(2) + "}");
        CHECK(frame_numbers(sheet.frames()) == std::vector{2, 1, 2});
        CHECK(sheet.frames()->front().duration_ms == 70);
    }
    SECTION("gives a trimmed frame its margins back") {
        const SpriteSheet sheet = load(
            "[" +
                frame(2,
                      R"(, "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 4, "h": 1})") +
                "]",
            R"("image": "C:\\art\\hero.png", "scale": "1")");
        CHECK(pixels_in(sheet.frames()->front().sprite.view()) == AsePixels{0, 0xFF000002, 0, 0});
    }
    SECTION("reads a quoted repeat, and forgives tags past the end") {
        const SpriteSheet sheet = load(three, R"("frameTags": [
            {"name": "once", "from": 1, "to": 9, "direction": "pingpong_reverse", "repeat": "1"},
            {"name": "gone", "from": 3, "to": 4, "direction": "forward"}])");
        CHECK(frame_numbers(sheet.animation("once")) == std::vector{2, 1, 1});
        CHECK_FALSE(sheet.has_animation("gone"));
    }
    SECTION("pads frames whose pivot moves, and moves their slices along") {
        const SpriteSheet sheet = load(three, R"("slices": [{"name": "feet", "keys": [
            {"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 0, "y": 1}},
            {"frame": 2, "bounds": {"x": 1, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 1, "y": 1}}]}])");
        CHECK(sheet.pivot() == Vec2{2, 1});
        CHECK(pixels_in(sheet.frames()->at(1).sprite.view()) == AsePixels{0, 0, 0xFF000001});
        CHECK(pixels_in(sheet.frames()->at(2).sprite.view()) == AsePixels{0xFF000002, 0, 0});
        CHECK(sheet.find_slice("feet")->at(1)->bounds == Rect{2, 0, 1, 1});
    }
    SECTION("keeps the pivot where its slice is hidden") {
        const SpriteSheet sheet = load(three, R"("slices": [{"name": "feet", "keys": [
            {"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 1, "y": 1}},
            {"frame": 1, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}, "pivot": {"x": 0, "y": 0}}]}])");
        CHECK(sheet.pivot() == Vec2{1, 1});
        CHECK(sheet.size() == Size{1, 1});
        CHECK(sheet.find_slice("feet")->at(2)->bounds.empty());
    }
    SECTION("goes by the frames' names where only some were exported") {
        const auto named = [&](int a, int b, int c) {
            const auto key = [](int n) { return "\"hero2 " + std::to_string(n) + ".aseprite\": "; };
            return "{" + key(a) + frame(0) + "," + key(b) + frame(1) + "," + key(c) + frame(2) +
                   "}";
        };
        const std::string idle = R"("frameTags": [{"name": "idle", "from": 0, "to": 1})";
        const std::string both = idle + R"(, {"name": "run", "from": 2, "to": 4}])";
        const SpriteSheet one_tag = load(named(2, 3, 4), both);
        CHECK(frame_numbers(one_tag.animation("run")) == std::vector{0, 1, 2});
        CHECK_FALSE(one_tag.has_animation("idle"));
        CHECK(frame_numbers(load(named(0, 2, 4), both).animation("run")) == std::vector{1, 2});
        // These are all the frames, counted from 1.
        CHECK(frame_numbers(load(named(1, 2, 3), idle + "]").animation("idle")) ==
              std::vector{0, 1});
    }
    SECTION("says what is wrong") {
        CHECK(error_code([&] { return load("[]"); }) == "bad-animation");
        CHECK(error_code([&] { return load("[" + frame(3) + "]"); }) == "bad-animation");
        CHECK(error_code([&] { return load(three, R"("image": "none.png")"); }) == "missing-file");
        CHECK(error_code([&] { return load("["); }) == "syntax-error");
        CHECK(error_code([&] { return load_sprite_sheet(folder / "hero.png"); }) == "wrong-kind");
    }
}

}  // namespace rastile::test
