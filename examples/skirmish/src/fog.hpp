#pragma once
#include "dungeon.hpp"

namespace emberkeep {

/// Light and the fog of war, as one picture that multiplies the scene. A cell is black until a hero
/// has seen it, and from then on has the light of the lamps and the heroes that can see it.
class Fog {
public:
    Fog(Stage& stage, Dungeon& dungeon);

    /// Adds a light that stays. `radius` is in cells, and `strength` is out of 255.
    void add_lamp(Point cell, int radius, int strength);
    /// Call it once a tick, with the cells of the heroes.
    void update(const std::vector<Point>& eyes);

    [[nodiscard]] bool in_sight(Point cell) { return at(cell).in_sight; }
    /// A small map of all that has been seen, and where a place in the world is on it.
    const std::shared_ptr<LivePicture> chart = std::make_shared<LivePicture>(Size{58, 29});
    [[nodiscard]] static Point on_chart(Vec2 place) {
        return snap(place * (1.0 / 16)) - Point{7, 3};
    }

private:
    struct Cell {
        Point corner;  ///< Of its patch in the picture.
        bool is_wall = false;
        bool explored = false;
        bool in_sight = false;
        int lamps = 0;
        int lantern = 0;  ///< The light that the heroes carry.
        int wanted = 0;
        int shown = 0;  ///< It follows `wanted`, so that the fog lifts softly.
    };

    [[nodiscard]] Cell& at(Point cell) { return cells_[cell.y * width_ + cell.x]; }
    void look_from(Point eye);

    NavGrid& sight_;
    int width_;
    Sprite patch_;
    std::shared_ptr<LivePicture> light_;
    std::vector<Cell> cells_;
    std::vector<Point> eyes_;
};

}  // namespace emberkeep
