#include <rastile/raster/image_file.hpp>
#include <rastile/raster/palette_file.hpp>
#include <rastile/runtime/effect_tables.hpp>
#include <rastile/runtime/map_placement.hpp>
#include <rastile/runtime/renderer.hpp>

using namespace rastile;

namespace {

constexpr Size frame{320, 180};
constexpr int rows = frame.height;
constexpr int tick = 30;

struct Sample {
    void palette_swap() {
        scene.edit(actor).effects->palette = load_palette(art / "blue.hex");
        scene.edit(layer).effects->palette = load_palette(art / "autumn.hex");
    }

    void cycling() {
        scene.edit(layer).effects->cycles = {{.first = 6, .count = 8, .step_ms = 60}};
    }

    void fade() {
        scene.edit(camera).effects->wash = Color::rgb(0x101040, 150);
        scene.edit(layer).effects->palette = mixed(day, night, 0.25);
    }

    void line_palette() {
        Effects& flooded = *scene.edit(layer).effects;
        flooded.other_palettes = {load_palette(art / "deep.hex")};
        flooded.line_palette.assign(116, 0);
        flooded.line_palette.resize(rows, 1);
    }

    void sky_gradient() {
        const GradientStop sky[] = {{0, Color::rgb(0x2C3C8C)}, {156, Color::rgb(0xFFD890)}};
        scene.edit(camera).effects->line_background = gradient(sky, rows);
    }

    void reflection() {
        Effects& water = *scene.edit(actor).effects;
        water.line_scroll.resize(rows);
        water.line_opacity.resize(rows);
        for (int row = 112; row < rows; ++row) {
            water.line_scroll[row].x =
                Wave{.amplitude = 2, .period = 9, .phase = tick * 0.25}.at(row);
            water.line_opacity[row] = 342 - row;
        }
    }

    void parallax_strips() {
        Effects& land = *scene.edit(layer).effects;
        land.edges = Edges::wrap;
        land.line_scroll.assign(122, {-tick / 4, 0});
        land.line_scroll.resize(rows, {-tick, 0});
    }

    void column_offsets() {
        Effects& flag = *scene.edit(actor).effects;
        flag.column_width = 2;
        flag.column_scroll.resize(frame.width / 2);
        for (int column = 0; column < frame.width / 2; ++column)
            flag.column_scroll[column] = Wave{.amplitude = 6, .period = 35}.at(column);
    }

    void heat_haze() {
        scene.edit(layer).effects->displacement = {.map = Sprite(load_image(art / "haze.png")),
                                                   .strength = {3, 1},
                                                   .offset = {0, tick / 2}};
    }

    void affine() {
        scene.edit(layer).effects->matrix = Matrix::about({32, 32}, 30, {0.9, 0.9});
        scene.edit(layer).effects->edges = Edges::wrap;
    }

    void mode_7() {
        const PerspectiveFloor floor{
            .frame = frame, .eye = {150, 470}, .height = 32, .horizon = 56};
        floor.fill(scene.edit(layer).effects->line_walks);

        const auto spot = floor.project({140, 400});
        Actor& tree = scene.edit(actor);
        tree.space = Space::screen;
        tree.visible = spot.has_value();
        if (spot) {
            tree.position = spot->position;  // Of its pivot, which should be at its foot.
            tree.scale = {spot->scale, spot->scale};
            tree.z = 10'000 - spot->distance;
        }
    }

    void rotated_actors() {
        Actor& sails = scene.edit(actor);
        sails.pivot = {52, 52};
        sails.rotation = 25;
        sails.scale = {1.5, 1.5};
    }

    void outline() {
        scene.edit(actor).effects->outline = Color::rgb(0xFFD048);
        scene.edit(actor).effects->wash = Color::rgb(0x201C40);  // It covers the outline too.
    }

    void blend_modes() {
        scene.edit(actor).paint.blend = BlendMode::subtract;
        scene.edit(layer).paint.blend = BlendMode::multiply;
    }

    void front_tiles() {
        const Map garden = load_map(art / "garden.tmj");
        place_map(scene, garden, {.front_z = 5});
    }

    void spotlight() {
        scene.edit(camera).effects->mask = {Sprite(load_image(art / "spot.png")), {54, 24}};
        scene.edit(camera).effects->backdrop = Color::rgb(0x101028);
    }

    void iris() {
        const Rect box{85, 13, 150, 150};
        scene.edit(camera).effects->window = {.box = box, .round = true};
    }

    void mosaic() {
        Effects& view = *scene.edit(camera).effects;
        view.mosaic = 5;
    }

    void dither() {
        const Palette greens = load_palette(art / "handheld.hex");
        scene.edit(camera).effects->dither = {.palette = greens, .spread = 72};
    }

    [[nodiscard]] Image draw() {
        Image image(frame);
        scene.set_time_ms(200);
        Renderer().draw(scene, image);
        return image;
    }

    std::filesystem::path art = "examples/effects/assets";
    Palette day = load_palette(art / "day.hex");
    Palette night = load_palette(art / "night.hex");
    Scene scene;
    PlacementId layer = scene.place(load_map(art / "falls.tmj").layers.front().tiles);
    ActorId actor = scene.add(
        Actor{.sprite = Sprite(load_image(art / "balloon.png")), .position = {60, 90}, .z = 1});
    CameraId camera = scene.add(Camera{});
};

}  // namespace

/// Fails if a sample leaves the picture as it was.
int main() {
    const Image plain = Sample().draw();
    for (const auto effect :
         {&Sample::palette_swap, &Sample::cycling, &Sample::fade, &Sample::line_palette,
          &Sample::sky_gradient, &Sample::reflection, &Sample::parallax_strips,
          &Sample::column_offsets, &Sample::heat_haze, &Sample::affine, &Sample::mode_7,
          &Sample::rotated_actors, &Sample::outline, &Sample::blend_modes, &Sample::front_tiles,
          &Sample::spotlight, &Sample::iris, &Sample::mosaic, &Sample::dither}) {
        Sample sample;
        (sample.*effect)();
        if (sample.draw() == plain) return 1;
    }
    return 0;
}
