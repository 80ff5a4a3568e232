#pragma once
#include <rastile/runtime/game/game.hpp>
#include <rastile/tilemap/collision_rules.hpp>

#include <optional>

namespace rastile::run {

enum class Perspective : std::uint8_t { top_down, side };

struct PlayOptions {
    CollisionRules collision;
    std::optional<Perspective> perspective;  ///< By default, judged from the map.
};

// Each of these starts the game on a file, and lives in the file of that name.
void view_map(Game& game, const std::filesystem::path& file);
void view_film(Game& game, const std::filesystem::path& file);
void play_map(Game& game, const std::filesystem::path& file, const PlayOptions& options);

/// How far the arrow keys move a view in this tick, in pixels of the frame.
[[nodiscard]] inline Vec2 scrolling(const Input& input) {
    const double speed = input.held("fast") ? 12 : 3;
    return Vec2{input.axis("left", "right"), input.axis("up", "down")} * speed;
}

}  // namespace rastile::run
