#include "hud.hpp"

#include <utility>

namespace foxlight {

std::string clock_text(int ticks) {
    const int seconds = ticks / ticks_per_second;
    return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") +
           std::to_string(seconds % 60);
}

TextId add_caption(Stage& stage, std::string value, Vec2 position, Align align) {
    return stage.scene.add(Text{.value = std::move(value),
                                .position = position,
                                .z = hud_z + 1,
                                .color = Color::rgb(0xFFF4DC),
                                .style = {.align = align, .box = {stage.game.size().width, 0}},
                                .shadow = Shadow{.color = Color::rgb(0x221830)}});
}

void add_panel(Stage& stage, Rect area) {
    const Sprite panel =
        nine_slice(stage.game.assets.sprite("panel.png"), {4, 4, 4, 4}, area.size());
    stage.scene.add(Actor{
        .sprite = panel, .position = to_vec2(area.origin()), .z = hud_z, .space = Space::screen});
}

Hud::Hud(Coast& coast, const Score& score)
    : coast_(coast),
      coins_(add_caption(coast, "", {58, 4}, Align::start)),
      clock_(add_caption(coast, "", {-6, 4}, Align::end)) {
    for (int i = 0; i < Fox::most_hearts; ++i) hearts_.push_back(add_icon("heart", 9 + 10 * i));
    add_icon("coin", 50);
    for (int i = 0; i < score.all_gems; ++i) gems_.push_back(add_icon("gem", 90 + 12 * i));
}

ActorId Hud::add_icon(const char* tag, double x) {
    return coast_.scene.add(Actor{.sprite = coast_.sheet->animation(tag)->front().sprite,
                                  .position = {x, 16},
                                  .z = hud_z,
                                  .pivot = coast_.sheet->pivot(),
                                  .space = Space::screen});
}

void Hud::show(const Score& score, int hearts) {
    Scene& scene = coast_.scene;
    const auto light_first = [&](const std::vector<ActorId>& icons, int count) {
        for (const ActorId icon : icons) {
            scene.edit(icon).paint.tint = count-- > 0 ? white : Color::rgb(0x383050, 160);
        }
    };
    light_first(hearts_, hearts);
    light_first(gems_, score.gems);
    scene.edit(coins_).value = std::to_string(score.coins);
    scene.edit(clock_).value = clock_text(score.ticks);
}

}  // namespace foxlight
