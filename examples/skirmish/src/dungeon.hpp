#pragma once
#include <rastile/rastile.hpp>

namespace emberkeep {
using namespace rastile;

// The map's two layers come first. Whoever has `standing_z` is sorted among the walls.
inline constexpr double inlay_z = 0.5;
inline constexpr double standing_z = 1;
inline constexpr double halo_z = 2;
inline constexpr double light_z = 3;
inline constexpr double spark_z = 4;
inline constexpr double hud_z = 5;

/// The ground is drawn half as high as it is wide. These convert an offset between the two.
constexpr Vec2 on_ground(Vec2 offset) {
    return {offset.x, offset.y * 2};
}
constexpr Vec2 on_screen(Vec2 offset) {
    return {offset.x, offset.y / 2};
}

/// Six rooms and their corridors, which are dug afresh in an empty map.
class Dungeon {
public:
    explicit Dungeon(Stage& stage);

    /// Stands the tile of that class in a cell.
    void put(Point cell, std::string_view class_name);
    /// Whether the tile that stands in a cell has that class.
    [[nodiscard]] bool has(Point cell, std::string_view class_name) const;

    Level level;
    NavGrid paths;
    NavGrid sight;                ///< It looks over low things, such as tombs.
    std::vector<Point> braziers;  ///< One in the middle of each room.

private:
    void dig(RandomSource& random);
    void furnish(Point middle, RandomSource& random);
};

}  // namespace emberkeep
