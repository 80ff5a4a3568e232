#include "dungeon.hpp"

namespace emberkeep {
namespace {

constexpr int room_pitch = 12;

Rect cells_around(Point cell, Point margin) {
    return inflated(Rect::at(cell, {1, 1}), margin);
}

}  // namespace

Dungeon::Dungeon(Stage& stage)
    : level(stage, "keep.tmx", {.placement = {.sorted_layers = {"walls"}}, .any_projection = true}),
      paths(stage.world, level.layer("ground").tiles),
      sight(stage.world, level.layer("ground").tiles, {.filter = {.mask = 1}}) {
    for (const int row : {0, 1}) {
        for (const int column : {0, 1, 2})
            braziers.push_back(Point{8, 8} + Point{column, row} * room_pitch);
    }
    dig(stage.game.random);
    for (const Point middle : braziers) {
        furnish(middle, stage.game.random);
        stage.scene.add(Actor{.sprite = stage.game.assets.sprite("mosaic.png"),
                              .position = paths.cell_centre(middle),
                              .z = inlay_z,
                              .pivot = {42, 21}});
    }
}

/// Only floors are painted. The brushes put the walls round them, and the foundations below.
void Dungeon::dig(RandomSource& random) {
    const TerrainBrush ground(level.map(), "ground", {.seed = random.next()});
    const TerrainBrush walls(level.map(), "walls", {.seed = random.next()});
    const auto lay = [&](Rect area, std::string_view terrain) {
        ground.fill(level.tiles("ground"), area, [&](Point) { return ground.terrain(terrain); });
        walls.fill(level.tiles("walls"), area, [&](Point) { return walls.terrain("floor"); });
    };
    const auto join = [&](int from, int to) {
        lay(cells_around(braziers[from], {1, 1}).united(cells_around(braziers[to], {1, 1})),
            "stone");
    };
    // A ring of corridors, sometimes with a short cut across it.
    for (const int room : {0, 1, 3, 4}) join(room, room + 1);
    for (const int room : {0, 1, 2}) {
        if (room != 1 || random.chance(0.5)) join(room, room + 3);
    }
    for (const Point middle : braziers) {
        lay(cells_around(middle, {4, random.between(2, 4)}), "stone");
        lay(cells_around(middle, {random.between(2, 3), 4}), "stone");
        for (const char* patch : {"moss", "moss", "moss", "water", "water"}) {
            const Point cell = middle + nearest_pixel(direction(random.between(0, 359)) * 3.2);
            if (paths.is_open(cell)) lay(cells_around(cell, {}), patch);
        }
    }
}

/// Props keep off the ways between the doors, and a cell apart, so they never block a path.
void Dungeon::furnish(Point middle, RandomSource& random) {
    constexpr const char* inner[] = {"pillar", "pillar", "statue", "ruin", "tomb"};
    constexpr const char* outer[] = {"barrels", "crystals", "tomb"};
    const char* const style = inner[random.between(0, 4)];
    put(middle, "brazier");
    for (const Point corner : {Point{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) {
        // A tall one at the front would hide the brazier.
        put(middle + corner * 2, corner == Point{1, 1} ? "crystals" : style);
        for (const Point cell : {middle + Point{corner.x * 4, corner.y * 2},
                                 middle + Point{corner.x * 2, corner.y * 4}}) {
            if (random.chance(0.35)) put(cell, outer[random.between(0, 2)]);
        }
    }
}

void Dungeon::put(Point cell, std::string_view class_name) {
    const Tileset& tileset = level.map().tilesets.back();
    for (const auto& [index, tile] : tileset.tiles) {
        if (tile.class_name == class_name) level.tiles("walls").set(cell, tileset.first_id + index);
    }
}

bool Dungeon::has(Point cell, std::string_view class_name) const {
    const TileInfo* tile = level.map().find_tile_info(level.tiles("walls").get(cell));
    return tile != nullptr && tile->class_name == class_name;
}

}  // namespace emberkeep
