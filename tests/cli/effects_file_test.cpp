#include <rastile/runtime/film.hpp>
#include <rastile/runtime/renderer.hpp>

#include <lodepng.h>

#include "support/support.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

/// A paletted picture of 4 x 4 pixels. Index n is the grey of level 16 × n, and 0 is clear.
std::string digits_png(std::string_view digits) {
    lodepng::State state;
    state.encoder.auto_convert = 0;
    for (LodePNGColorMode* mode : {&state.info_raw, &state.info_png.color}) {
        mode->colortype = LCT_PALETTE;
        for (int grey = 0; grey < 160; grey += 16)
            lodepng_palette_add(mode, grey, grey, grey, grey == 0 ? 0 : 255);
    }
    std::vector<unsigned char> indices;
    for (const char digit : digits) indices.push_back(digit - '0');
    std::vector<unsigned char> png;
    REQUIRE(lodepng::encode(png, indices, 4, 4, state) == 0);
    return {png.begin(), png.end()};
}

/// Scenes of 4 x 4 pixels, read back as digits. The layer "ground" has tiles of 2 x 2.
struct EffectsFolder : TempDir {
    EffectsFolder() {
        write("digits.png", digits_png("1234567887654321"));
        write_png("bar.png", Image({4, 1}, 0xFF909090));
        write_png("dot.png", Image({1, 1}, 0xFF909090));
        Image push({2, 1}, 0xFF808000);  // Every other column looks one strength to the right.
        push.at(0, 0) = 0xFFFF8000;
        write_png("push.png", push);
        write("reversed.hex",
              "909090\n808080\n707070\n606060\n505050\n404040\n303030\n202020\n101010\n");
        write("map.tmx",
              R"(<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2">
<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="digits.png"/>
<tile id="1"><properties><property name="in_front" type="bool" value="true"/></properties></tile>
</tileset><layer name="ground" width="2" height="2"><data encoding="csv">1,2,3,4</data></layer></map>)");
    }

    /// `rest` begins on line 2.
    std::filesystem::path scene(const std::string& rest) const {
        return write("film.json", R"({"version": 1, "size": [4, 4], "frames": 10,)"
                                  "\n" +
                                      rest + "}");
    }

    /// Draws every frame up to `number`, so that what is kept between frames is tested too.
    [[nodiscard]] std::string digits(const std::string& rest, int number = 0) const {
        Film film = load_film(scene(rest));
        Image image(film.size());
        Renderer renderer;
        do {
            renderer.draw(film.scene(), image);
        } while (film.frame() < number && film.advance());
        std::string rows;
        for (int y = 0; y < 4; ++y) {
            for (int x = 0; x < 4; ++x) rows += "0123456789abcdef"[(image.at(x, y) & 255) / 16];
            rows += '/';
        }
        return rows;
    }
};

const std::string plain_digits = "1234/5678/8765/4321/";
const std::string digits_map = R"("maps": [{"file": "map.tmx"}], )";

std::string on_ground(const std::string& effects, const std::string& later_events = "") {
    return digits_map + R"("events": [{"frame": 0, "layer": "ground", "effects": {)" + effects +
           "}}" + later_events + "]";
}

std::string on_camera(const std::string& effects) {
    return digits_map + R"("cameras": [{"effects": {)" + effects + "}}]";
}

struct EffectCase {
    std::string effects;
    int frame;
    std::string expected;
};

// Frame n is at n / 60 s, so a step of 50 ms takes three frames.
const EffectCase layer_effect_cases[] = {
    {R"("palette": "reversed.hex")", 0, "8765/4321/1234/5678/"},
    {R"("cycles": [{"first": 1, "count": 3, "step_ms": 50}])", 3, "3124/5678/8765/4213/"},
    {R"("cycles": [{"first": 1, "count": 3, "step_ms": -50}])", 3, "2314/5678/8765/4132/"},
    {R"("other_palettes": ["reversed.hex"], "line_palette": [0, 1, 0, 0])", 0,
     "1234/4321/8765/4321/"},
    {R"("other_palettes": ["reversed.hex"], "line_palette": {"strips": [[2, 1]]})", 0,
     "1234/5678/1234/5678/"},
    {R"("matrix": [[2, 0], [0, 1], [0, 1]])", 0, "0000/1122/5566/8877/"},
    {R"("matrix": {"pivot": [2, 2], "rotation": 90})", 0, "4851/3762/2673/1584/"},
    {R"("matrix": {"pivot": [2, 2], "rotation": 30, "spin": 20})", 3, "4851/3762/2673/1584/"},
    {R"("matrix": {"scale": [1, 2]})", 0, "1234/1234/5678/5678/"},
    {R"("matrix": [[1, 0], [0, 1], [2, 1]], "edges": "clamp")", 0, "1112/1112/5556/8887/"},
    {R"("matrix": [[1, 0], [0, 1], [2, 1]], "edges": "wrap")", 0, "2143/3412/7856/6587/"},
    {R"("line_walks": [[[3.5, 1.5], [-1, 0]], null, [[0.5, 0.5], [1, 1]], null])", 0,
     "8765/0000/1661/0000/"},
    // Row 3 is half a pixel below the horizon: it shows the map's row 2 ahead, at its natural size.
    {R"("line_walks": {"eye": [2, 3.5], "height": 0.5, "horizon": 3, "focal_length": 2})", 0,
     "0000/0000/0000/5678/"},
    {R"("line_walks": {"eye": [2, 3.5], "height": 0.5, "horizon": 3, "focal_length": 2, "velocity": [0, -0.5]})",
     2, "0000/0000/0000/1234/"},
    {R"("line_walks": {"eye": [0.5, 2], "height": 0.5, "horizon": 3, "focal_length": 2, "spin": 45})",
     2, "0000/0000/0000/3762/"},
    {R"("line_scroll": [1, -1, [0, 2], 0])", 0, "0123/6780/1234/4321/"},
    // With a period of 4, a wave goes 0, 1, 0, -1.
    {R"("line_scroll": {"wave": {"amplitude": 1, "period": 4}})", 0, "1234/0567/8765/3210/"},
    {R"("line_scroll": {"wave": {"amplitude": 1, "period": 4, "speed": 0.5}, "from_row": 1})", 2,
     "1234/5678/7650/4321/"},
    {R"("line_scroll": {"vertical_wave": {"amplitude": 1, "period": 4}})", 0,
     "1234/1234/8765/0000/"},
    {R"("line_scroll": {"strips": [[1, 0.5], [3, -1]]})", 3, "1234/0567/0876/1000/"},
    {R"("line_opacity": [1, 0, 0.5, 1])", 0, "1234/0000/4332/4321/"},
    {R"("line_opacity": {"gradient": [[0, 1], [2, 0]]})", 0, "1234/2334/0000/0000/"},
    {R"("column_width": 2, "column_scroll": [1, -1])", 0, "0078/1265/5621/8700/"},
    {R"("column_width": 1, "column_scroll": {"wave": {"amplitude": 1, "period": 4, "speed": 1}})",
     1, "0274/1668/5725/8301/"},
};

const EffectCase filter_cases[] = {
    {R"("displacement": {"image": "push.png", "strength": [1, 0]})", 0, "2244/6688/7755/3311/"},
    {R"("displacement": {"image": "push.png", "strength": [1, 0], "velocity": [0.5, 0]})", 2,
     "1334/5778/8665/4221/"},
    {R"("mosaic": 2)", 0, "6688/6688/3311/3311/"},
    {R"("wash": "#7f000000")", 0, "0112/2334/4332/2110/"},
    {R"("wash": {"from": "#00000000", "to": "#fe000000", "frames": 4})", 2, "0112/2334/4332/2110/"},
    {R"("wash": {"from": "#00909090", "to": "#909090", "frames": 4})", 9, "9999/9999/9999/9999/"},
    {R"("dither": {"palette": ["#101010", "#808080"], "spread": 0})", 0, "1111/8888/8888/1111/"},
    {R"("mask": {"image": "bar.png", "position": [1, 0], "velocity": [0, 0.5]})", 3,
     "0000/0678/0000/0000/"},
    {R"("mask": {"image": "bar.png", "inverted": true})", 0, "0000/5678/8765/4321/"},
    {R"("window": {"box": [0, 0, 4, 4], "round": true, "inverted": true})", 0,
     "1004/0000/0000/4001/"},
    {R"("window": {"box": [0, 0, 4, 4], "growth": -0.5})", 2, "0000/0670/0760/0000/"},
    {R"("window": {"box": [0, 0, 4, 4], "growth": -1})", 9, "0000/0000/0000/0000/"},
};

}  // namespace

TEST_CASE_METHOD(EffectsFolder, "each of a layer's effects is read from a scene file") {
    for (const auto& [effects, frame, expected] : layer_effect_cases) {
        INFO(effects);
        CHECK(digits(on_ground(effects), frame) == expected);
    }
}

TEST_CASE_METHOD(EffectsFolder, "a scene file filters a layer, an actor and a camera alike") {
    for (const auto& [effects, frame, expected] : filter_cases) {
        INFO(effects);
        CHECK(digits(on_ground(effects), frame) == expected);
        CHECK(digits(on_camera(effects), frame) == expected);
        CHECK(digits(R"("actors": [{"image": "digits.png", "effects": {)" + effects + "}}]",
                     frame) == expected);
    }
}

TEST_CASE_METHOD(EffectsFolder,
                 "a scene file gives a camera its background, and an actor an outline") {
    CHECK(digits(R"("cameras": [{"effects": {"line_background":
        {"gradient": [[1, "#202020"], [3, "#606060"]]}}}])") == "2222/2222/4444/6666/");
    CHECK(digits(on_camera(R"("window": {"box": [0, 1, 4, 2]}, "backdrop": "#909090")")) ==
          "9999/5678/8765/9999/");
    CHECK(digits(R"("actors": [{"image": "dot.png", "position": [1, 1],
        "effects": {"outline": "#303030"}}])") == "0300/3930/0300/0000/");
}

TEST_CASE_METHOD(EffectsFolder,
                 "an effect moves from the frame that set it, until it is replaced") {
    const std::string film = on_ground(R"("line_opacity": [1, 1, 1, 0])", R"(,
        {"frame": 4, "layer": "ground", "effects": {"line_scroll": {"strips": [[0, 1]]}}},
        {"frame": 7, "layer": "ground", "effects": {"line_scroll": [-1, 0, 0, 0]}})");
    CHECK(digits(film, 4) == "1234/5678/8765/0000/");
    CHECK(digits(film, 6) == "0012/0056/0087/0000/");
    CHECK(digits(film, 9) == "2340/5678/8765/0000/");
    CHECK(digits(R"("actors": [{"name": "a", "image": "bar.png",
        "effects": {"line_scroll": {"strips": [[0, 1]]}}}],
        "events": [{"frame": 2, "actor": "a", "remove": true}])",
                 5) == "0000/0000/0000/0000/");
}

TEST_CASE_METHOD(EffectsFolder, "null turns an effect off, or all of them") {
    const auto check = [&](const EffectCase& set) {
        INFO(set.effects);
        const std::string later = R"(, {"frame": 1, "layer": "ground", "effects": )";
        CHECK(digits(on_ground(set.effects, later + "null}"), 4) == plain_digits);
        CHECK(digits(on_ground(set.effects, later + R"({"palette": null, "cycles": null,
            "other_palettes": null, "line_palette": null, "matrix": null, "edges": null,
            "line_walks": null, "line_scroll": null, "line_opacity": null, "column_scroll": null,
            "displacement": null, "mosaic": null, "wash": null, "dither": null, "mask": null,
            "window": null}})"),
                     4) == plain_digits);
    };
    for (const EffectCase& set : layer_effect_cases) check(set);
    for (const EffectCase& set : filter_cases) check(set);
}

TEST_CASE_METHOD(EffectsFolder, "tiles are in front by their property, or by a list") {
    const std::string bar = R"("actors": [{"image": "bar.png", "z": 1}], )";
    CHECK(digits(bar + R"("maps": [{"file": "map.tmx"}])") == "9999/5678/8765/4321/");
    CHECK(digits(bar + R"("maps": [{"file": "map.tmx", "front_z": 2}])") == "9934/5678/8765/4321/");
    CHECK(digits(bar + on_ground(R"("front_tiles": [1], "front_z": 2)")) == "1299/5678/8765/4321/");
}

TEST_CASE_METHOD(EffectsFolder, "an image layer takes a layer's keys and an actor's effects") {
    write("map.tmx",
          R"(<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2">
<imagelayer name="ground"><image source="digits.png"/></imagelayer></map>)");
    const std::string film = on_ground(R"("palette": "reversed.hex", "line_scroll": [1, 0, 0, 0])",
                                       R"(, {"frame": 1, "layer": "ground", "position": [0, 1]})");
    CHECK(digits(film) == "0876/4321/1234/5678/");
    CHECK(digits(film, 1) == "0000/8765/4321/1234/");
    CHECK(error_code([&] {
              return digits(
                  on_ground("", R"(, {"frame": 1, "layer": "ground", "set": [0, 0], "tile": 0})"));
          }) == "unknown-key");
}

TEST_CASE_METHOD(EffectsFolder, "a bad effect is reported at its own key") {
    const auto line_of = [&](const std::string& rest) {
        try {
            (void)load_film(scene(rest));
        } catch (const Error& error) {
            CHECK(error.code() == "bad-effect");
            CHECK(error.diagnostics().size() == 1);
            return error.diagnostics().front().where.line;
        }
        return 0;
    };
    CHECK(line_of(on_camera("\"wash\": \"#102030\",\n\"mosaic\": 0,\n\"backdrop\": \"#102030\"")) ==
          3);
    CHECK(line_of(on_ground(
              "\n\"line_palette\": [0, 0, 0, 2],\n\"other_palettes\": [\"reversed.hex\"]")) == 3);
    CHECK(line_of(on_ground("\"mosaic\": 2,\n\n\"palette\": [\"#000000\"]")) == 4);

    // The layer has only the indices 1, 2, 5 and 6, until an event gives it a tile with 7 and 8.
    write("map.tmx",
          R"(<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="digits.png"/></tileset>
<layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>)");
    write("seven.hex", "000000\n101010\n202020\n303030\n404040\n505050\n606060\n");
    const std::string palette = R"("palette": "seven.hex")";
    const std::string edit =
        ",\n"
        R"({"frame": 3, "layer": "ground", "set": [0, 0], "tile": 2})";
    CHECK(line_of(on_ground(palette)) == 0);
    CHECK(line_of(on_ground(palette, edit)) == 3);
    CHECK(line_of(on_ground("", edit +
                                    ",\n"
                                    R"({"frame": 4, "layer": "ground", "effects": {)" +
                                    palette + "}}")) == 4);
}

TEST_CASE_METHOD(EffectsFolder, "a window that grows past the end of coordinates stops there") {
    CHECK(digits(on_ground(R"("window": {"box": [-268435456, 0, 4, 4], "growth": 1})"), 2) ==
          "0000/0000/0000/0000/");
}

TEST_CASE_METHOD(EffectsFolder, "a bad effect in a scene file is a located error, with status 1") {
    const std::string cases[][3] = {
        {on_ground(R"("matrix": [[1, 2], [2, 4], [0, 0]])"), "bad-effect", "singular"},
        {on_ground(R"("matrix": {"scale": 0})"), "bad-value", "scale"},
        {on_ground(R"("matrix": {}, "line_walks": {})"), "bad-effect", "both"},
        {on_ground(R"("line_scroll": [1, 2, 3])"), "bad-effect", "3 entries"},
        {on_ground(R"("column_scroll": [1, 2, 3])"), "bad-effect", "3 entries"},
        {on_ground(R"("palette": ["#000000", "#ffffff"])"), "bad-effect", "2 colours"},
        {on_ground(R"("palette": "gone.hex")"), "missing-file", "gone.hex"},
        {on_ground(R"("cycles": [{"first": 8, "count": 9}])"), "bad-effect", "index 16"},
        {on_ground(R"("line_palette": [0, 0, 0, 1])"), "bad-effect", "line_palette"},
        {on_ground(R"("line_opacity": {"gradient": [[3, 1], [1, 0]]})"), "bad-value", "3"},
        {on_ground(R"("line_opacity": {"gradient": []})"), "bad-value", "no stop"},
        {on_ground(R"("edges": "mirror")"), "bad-value", "mirror"},
        {on_ground(R"("mosiac": 2)"), "unknown-key", "mosaic"},
        {on_ground(R"("outline": "#ffffff")"), "bad-effect", "an actor"},
        {on_ground(R"("backdrop": "#ffffff")"), "bad-effect", "a camera"},
        {on_camera(R"("front_z": 2)"), "bad-effect", "a layer"},
        {on_camera(R"("mosaic": 0)"), "bad-effect", "mosaic is 0"},
        {on_camera(R"("line_scroll": [0, 0, 0, 0])"), "bad-effect", "a layer or an actor"},
        {on_camera(R"("displacement": {"image": "push.png", "strength": [33, 0]})"), "bad-effect",
         "33"},
        {on_camera(R"("dither": {})"), "missing-key", "palette"},
        {on_camera(R"("window": {"round": true})"), "missing-key", "box"},
        {R"("actors": [{"image": "dot.png", "effects": []}])", "wrong-type", "effects"},
        {R"("actors": [{"image": "dot.png", "effects": {"palette": "reversed.hex"}}])",
         "bad-effect", "no indices"},
        {R"("actors": [{"name": "a", "image": "digits.png", "effects": {"palette": "reversed.hex"}}], )"
         R"("events": [{"frame": 5, "actor": "a", "image": "dot.png"}])",
         "bad-effect", "no indices"},
    };
    for (const auto& [rest, code, words] : cases) {
        INFO(rest);
        scene(rest);
        const Outcome outcome = run_rastile({"render", "film.json", "-o", "out.png"}, path());
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.err, Catch::Contains("film.json:2:") && Catch::Contains(code) &&
                                    Catch::Contains(words));
        CHECK_FALSE(std::filesystem::exists(*this / "out.png"));
    }
}
