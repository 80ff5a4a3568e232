#include <rastile/raster/image_file.hpp>
#include <rastile/raster/painter.hpp>
#include <rastile/runtime/map_picture.hpp>
#include <rastile/tilemap/terrain_brush.hpp>

using namespace rastile;

namespace {

Image picture_of(const Map& map, Rect region) {
    return MapPicture(World{.maps = {map}}, {.region = region}).image();
}

}  // namespace

/// Given a path, it saves the page's picture there.
int main(int argc, char** argv) {
    const Map shore = load_map("examples/docs/maps/shore.tmx");
    Tilemap& ground = *shore.find_layer("ground")->tiles;
    const TerrainBrush brush(shore, "shore", {.seed = 7});
    const int water = brush.terrain("water");
    const int grass = brush.terrain("grass");
    brush.fill(ground, ground.bounds(), [&](Point cell) {
        const Point way = cell - Point{8, 6};
        return way.x * way.x + 3 * way.y * way.y < 40 ? grass : water;
    });
    const TerrainEdit pond = brush.paint(ground, {6, 6}, water);  // It changes 3 × 3 cells.

    Map village = load_map("examples/adventure/assets/rainbell.ldtk", {.rerun_rules = true});
    constexpr std::uint32_t river = 3;  // One of the layer's IntGrid values.
    for (int x = 10; x < 18; ++x) village.set_int_grid("Terrain", {x, 13}, river);
    const IntGridEdit bend = village.set_int_grid("Terrain", {17, 14}, river);

    Image both({584, 192});
    Painter(both).draw(Sprite(picture_of(shore, {0, 0, 288, 192})), {0, 0});
    Painter(both).draw(Sprite(picture_of(village, {32, 96, 288, 192})), {296, 0});
    if (argc > 1) save_png(argv[1], both);
    return pond.cells_changed == 9 && bend.cells_visited == 9 && bend.cells_changed > 1 ? 0 : 1;
}
