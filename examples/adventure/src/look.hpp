#pragma once
#include <rastile/rastile.hpp>

/// What the game's stages share: its files, its depths and its colours.
namespace rainbell {
using namespace rastile;

inline constexpr const char* world_file = "rainbell.ldtk";
inline constexpr int cell = 16;

// The terrain is at z 0.
inline constexpr double floor_z = 0.5;
inline constexpr double standing_z = 1;  ///< Sorted by feet, so that Pip walks behind trees.
inline constexpr double air_z = 2;
inline constexpr double screen_z = 10;

inline constexpr Color ink = Color::rgb(0x1F1A2E);
inline constexpr Color cream = Color::rgb(0xFFF8E7);
inline constexpr Color gold = Color::rgb(0xFFE878);

[[nodiscard]] inline std::shared_ptr<const SpriteSheet> cast(Game& game) {
    return game.assets.sprite_sheet("cast.json");
}

inline void play(Game& game, const std::string& effect) {
    game.audio.play(game.assets.sound("sounds/" + effect + ".ogg"));
}

/// One of the cast's animations, standing at `position`.
[[nodiscard]] inline Actor picture(Game& game, std::string_view tag, Vec2 position, double z,
                                   Space space = Space::world) {
    return {.position = position,
            .z = z,
            .pivot = cast(game)->pivot(),
            .feet = 0,
            .animation = cast(game)->animation(tag),
            .space = space};
}

[[nodiscard]] inline Actor panel(Game& game, Rect area) {
    return {.sprite = nine_slice(game.assets.sprite("panel.png"), {5, 5, 5, 5}, area.size()),
            .position = to_vec2(area.origin()),
            .z = screen_z,
            .space = Space::screen};
}

/// A line across the middle of the screen.
[[nodiscard]] inline Text caption(const Game& game, std::string words, double y,
                                  Color color = cream) {
    return {.value = std::move(words),
            .position = {0, y},
            .z = screen_z + 1,
            .color = color,
            .style = {.align = Align::center, .box = {game.size().width, 0}},
            .shadow = Shadow{.color = ink}};
}

}  // namespace rainbell
