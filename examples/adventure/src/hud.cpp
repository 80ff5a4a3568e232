#include "hud.hpp"

#include <algorithm>

namespace rainbell {
namespace {

constexpr std::uint32_t chart_group = 2;
constexpr int shrink = 8;
constexpr Rect minimap_window{264, 6, 50, 32};

/// Places the IntGrid of every level on this floor of the world. Gives the area that they cover.
Rect draw_chart(Stage& stage, int depth) {
    Rect covered;
    for (const Map& map : stage.game.assets.world(world_file)->maps) {
        if (map.depth != depth) continue;
        stage.scene.place(collision_cells(*map.find_layer("Terrain")),
                          {.position = map.position, .groups = chart_group});
        covered = covered.united(map.pixel_bounds().moved(map.position));
    }
    return covered;
}

}  // namespace

Hud::Hud(Stage& stage, const Map& level)
    : stage_(stage),
      minimap_(stage.scene,
               {.view = {minimap_window.width * shrink, minimap_window.height * shrink},
                .bounds = draw_chart(stage, level.depth)},
               {.viewport = minimap_window, .zoom = 1.0 / shrink, .sees = chart_group}) {
    Game& game = stage.game;
    Scene& scene = stage.scene;
    for (int i = 0; i < 4; ++i)
        hearts_.push_back(
            scene.add(picture(game, "heart", {11.0 + 12 * i, 14}, screen_z, Space::screen)));
    key_ = scene.add(picture(game, "Key", {13, 24}, screen_z, Space::screen));
    clapper_ = scene.add(picture(game, "Clapper", {11, 31}, screen_z, Space::screen));
    marker_ = scene.add(
        Shape{.figure = Figure::rectangle({-12, -16, 24, 24}), .z = air_z, .groups = chart_group});
    for (const int gap : {1, 2, 3}) {
        const auto [x, y, width, height] = minimap_window;
        scene.add(Shape{.figure = Figure::rectangle(
                            {x - gap, y - gap, width + 2 * gap, height + 2 * gap}, Fill::outline),
                        .z = screen_z,
                        .color = gap == 2 ? cream : ink,
                        .space = Space::screen});
    }

    std::string name = level.name;
    std::ranges::replace(name, '_', ' ');
    const int width = measure_text(name).width + 20;
    const ActorId plaque = scene.add(panel(game, {(game.size().width - width) / 2, 4, width, 19}));
    const TextId banner = scene.add(caption(game, name, 8));
    stage.timers.tween({.from = 8, .to = -16, .ticks = 20, .ease = Ease::in, .delay_ticks = 110},
                       [&scene, plaque, banner](double y) {
                           scene.edit(plaque).position.y = y - 4;
                           scene.edit(banner).position.y = y;
                       });
}

void Hud::show(const Progress& progress, Vec2 hero) {
    Scene& scene = stage_.scene;
    const auto sheet = cast(stage_.game);
    for (int i = 0; i < std::ssize(hearts_); ++i) {
        scene.edit(hearts_[i]).animation =
            sheet->animation(i < progress.hearts ? "heart" : "no-heart");
        scene.edit(hearts_[i]).visible = i < progress.most_hearts();
    }
    scene.edit(key_).visible = progress.keys > 0;
    scene.edit(clapper_).visible = progress.has("Clapper");

    // In whole pixels of the minimap, so that it is redrawn only when it would look different.
    const Vec2 spot = to_vec2(snap(hero * (1.0 / shrink)) * shrink);
    minimap_.follow(spot);
    scene.edit(marker_).position = spot;
    scene.edit(marker_).color = scene.time_ms() % 600 < 400 ? Color::rgb(0xE2495A) : cream;
}

}  // namespace rainbell
