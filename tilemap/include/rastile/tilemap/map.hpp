#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/limits.hpp>
#include <rastile/raster/paint.hpp>
#include <rastile/tilemap/property.hpp>
#include <rastile/tilemap/tilemap.hpp>

#include <filesystem>
#include <optional>

namespace rastile {

class ImageCache;

enum class ObjectShape : std::uint8_t {
    rectangle,
    ellipse,
    capsule,
    point,
    polygon,
    polyline,
    text,
    tile,
};

/// A Tiled object or an LDtk entity.
struct MapObject {
    int id = 0;
    std::string iid;  ///< LDtk only.
    std::string name;
    std::string class_name;
    ObjectShape shape = ObjectShape::rectangle;
    Vec2 position;  ///< The anchor, as the editor stores it.
    Vec2 size;
    Vec2 anchor;  ///< Where `position` is in the box: (0, 0) is its top-left, (1, 1) the opposite.
    double rotation = 0;  ///< Degrees clockwise, about `position`.
    double opacity = 1;
    bool visible = true;
    Tile tile = no_tile;       ///< In the map's `sheets`.
    std::vector<Vec2> points;  ///< Of a polygon or polyline, relative to `position`.
    Properties properties;
    int line = 0;
};

/// What a tileset says about one tile, besides its picture.
struct TileInfo {
    std::string class_name;
    Properties properties;
    std::vector<MapObject> shapes;  ///< For collision, relative to the picture's top-left.
};

struct Tileset {
    std::shared_ptr<const Sheet> sheet;
    std::uint32_t first_id = 1;
    std::filesystem::path file;  ///< Empty if it is embedded.
    std::string class_name;
    Properties properties;
    std::map<std::uint32_t, TileInfo> tiles;  ///< By index; only those that have something to say.
};

enum class LayerKind : std::uint8_t { tiles, objects, image };

/// One layer. What its groups contribute is already folded in.
struct MapLayer {
    LayerKind kind = LayerKind::tiles;
    int id = 0;
    std::string name;
    std::string class_name;
    std::vector<std::string> groups;  ///< The names of the groups around it, outermost first.
    Vec2 offset;
    Vec2 parallax{1, 1};  ///< Tiled's factor: 1 scrolls with the map and 0 stays on the screen.
    bool visible = true;
    Paint paint;
    Properties properties;
    int line = 0;

    std::shared_ptr<Tilemap> tiles;  ///< Of a tile layer.
    std::vector<MapObject> objects;  ///< Of an object layer, in file order.
    Sprite image;                    ///< Of an image layer. It may be empty.
    bool repeat_x = false;
    bool repeat_y = false;
};

/// A Tiled map or an LDtk level.
struct Map {
    std::filesystem::path file;
    std::string name;  ///< The level's identifier, or the file's name without its extension.
    std::string class_name;
    Point position;  ///< In its world, in pixels.
    Projection projection;
    Size size;  ///< In cells. It does not bound an infinite map.
    bool infinite = false;
    std::optional<Color> background;
    Vec2 parallax_origin;
    Properties properties;
    std::vector<Tileset> tilesets;
    std::vector<MapLayer> layers;  ///< From back to front, with groups flattened.
};

/// All that one file holds: a single map, a Tiled world's maps, or an LDtk project's levels.
struct World {
    std::filesystem::path file;
    std::vector<Map> maps;
};

struct LoadOptions {
    std::string level;  ///< Load only the LDtk level, or the world's map, of this name.
    Limits limits;
    ImageCache* images = nullptr;     ///< Share decoded images with other loads.
    Diagnostics* warnings = nullptr;  ///< If set, warnings are appended to it.
};

/// Reads a Tiled map or world, or an LDtk project. Content decides which, not the extension.
/// Throws an `Error` that lists every error that was found.
[[nodiscard]] World load_world(const std::filesystem::path& file, const LoadOptions& options = {});

/// The same, for one map. Of several, it gives `options.level`, or else the first.
[[nodiscard]] Map load_map(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace rastile
