#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/limits.hpp>
#include <rastile/raster/paint.hpp>
#include <rastile/raster/text_layout.hpp>
#include <rastile/tilemap/property.hpp>
#include <rastile/tilemap/tilemap.hpp>
#include <rastile/tilemap/wang_set.hpp>

#include <filesystem>
#include <optional>

namespace rastile {

class ImageCache;

namespace detail {
struct AutoLayers;
}  // namespace detail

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

/// The string and formatting of a Tiled text object.
struct ObjectText {
    std::string value;
    std::string font_family;
    int pixel_size = 16;  ///< The height of the font.
    Color color = black;
    Align align = Align::start;  ///< Justified text counts as `start`.
    Align vertical_align = Align::start;
    bool wrap = false;  ///< Wrap lines at the object's width.
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
};

/// A Tiled object or an LDtk entity, including what it inherits from its template and its tile.
struct MapObject {
    int id = 0;       ///< 0 if it has none. LDtk entities are numbered from 1 within their level.
    std::string iid;  ///< LDtk only.
    std::string name;
    std::string class_name;
    ObjectShape shape = ObjectShape::rectangle;
    Vec2 position;  ///< The anchor's position, in pixels as stored. See `Map::to_pixels`.
    Vec2 size;      ///< In pixels. For a tile object it defaults to the tile's size.
    Vec2 anchor;    ///< Where `position` is in the box: (0, 0) is top-left and (1, 1) bottom-right.
    double rotation = 0;  ///< Degrees clockwise, about `position`.
    double opacity = 1;   ///< From 0 to 1.
    bool visible = true;
    Tile tile = no_tile;            ///< Includes flip bits. See `Map::find_tile`.
    std::vector<Vec2> points;       ///< Polygon or polyline vertices, relative to `position`.
    ObjectText text;                ///< Text objects only.
    std::optional<Color> color;     ///< LDtk only: the entity's colour in the editor.
    std::vector<std::string> tags;  ///< LDtk only.
    Properties properties;
    int line = 0;  ///< Its line in the source file, counted from 1.

    /// The object's box, rounded to the nearest pixels. It ignores `rotation`.
    [[nodiscard]] Rect box() const noexcept;
};

/// The metadata of one tile in a tileset.
struct TileInfo {
    std::string class_name;
    Properties properties;
    std::vector<MapObject> shapes;  ///< Collision shapes, relative to the tile's top-left.
    int line = 0;                   ///< Its line in the tileset's file.
};

/// A Tiled or LDtk tileset: a `Sheet` of tile images, plus the editor's metadata.
struct Tileset {
    std::shared_ptr<const Sheet> sheet;
    std::uint32_t first_id = 1;  ///< The tile id of index 0 in this map (Tiled's `firstgid`).
    std::filesystem::path file;  ///< Empty if it is embedded in the map.
    std::string class_name;
    Properties properties;
    std::map<std::uint32_t, TileInfo> tiles;  ///< By index. Only tiles with metadata are listed.
    /// The `MapObject::anchor` of its tile objects, if the tileset sets one.
    std::optional<Vec2> object_anchor;
    int line = 0;  ///< The line of the map that refers to it; 0 if only a template does.
    /// For each index, the source tiles combined into it, from back to front. Only in an LDtk
    /// level's last tilesets, which are generated for stacked, offset and translucent tiles and
    /// entity images.
    std::vector<std::vector<Tile>> stacks;
    bool keeps_aspect = false;  ///< A resized tile object keeps its aspect ratio within its box.
    /// The size of the tileset's grid if that is isometric. Its tiles' collision shapes are then in
    /// isometric coordinates.
    std::optional<Size> isometric_grid;
    std::vector<WangSet> wang_sets;  ///< Tiled only. See `TerrainBrush`.
};

/// The definition of one value of an LDtk IntGrid.
struct IntGridValue {
    std::uint32_t value = 0;
    std::string name;
    Color color;
};

/// The values of an LDtk IntGrid layer. 0 is an empty cell.
struct IntGrid {
    Size cell;  ///< In pixels.
    TileGrid cells;
    std::vector<IntGridValue> values;
    /// Set with `LoadOptions::rerun_rules`: the values as tiles of their colours, which scenes and
    /// collision worlds share. Change them with `Map::set_int_grid`.
    std::shared_ptr<Tilemap> tiles;
};

/// What `Map::set_int_grid` did, in all the layers whose rules read that IntGrid.
struct IntGridEdit {
    std::int64_t cells_visited = 0;  ///< The cells at which rules were tried.
    std::int64_t cells_changed = 0;  ///< The cells that got another tile.
    bool added_tileset = false;      ///< `Map::tilesets` ends in a new one, for new stacks.
};

/// A Tiled group layer. Its offset, opacity and so on are already applied to its layers.
struct LayerGroup {
    int id = 0;
    std::string name;
    std::string class_name;
    Properties properties;
    int line = 0;
};

enum class LayerKind : std::uint8_t { tiles, objects, image };

enum class DrawOrder : std::uint8_t {
    top_down,  ///< Sorted by the stored y; ties keep their file order.
    index,     ///< In file order.
};

/// A tile, object or image layer. The settings of its parent groups are already applied.
struct MapLayer {
    LayerKind kind = LayerKind::tiles;
    int id = 0;
    std::string iid;  ///< LDtk only.
    std::string name;
    std::string class_name;
    std::vector<std::string> groups;  ///< The names of its parent groups, outermost first.
    Vec2 offset;                      ///< In pixels.
    Vec2 parallax{1, 1};  ///< As in Tiled: 1 scrolls with the map, and 0 is fixed to the screen.
    double parallax_scale = 1;  ///< LDtk's scale for a distant layer, about the level's centre.
    bool visible = true;
    Paint paint;
    Properties properties;
    int line = 0;

    std::shared_ptr<Tilemap> tiles;  ///< Tile layers only. Copies of the layer share it.
    /// LDtk IntGrid layers only. Their auto-layer tiles are in `tiles`.
    std::optional<IntGrid> int_grid;
    std::vector<MapObject> objects;  ///< Object layers only, in file order.
    DrawOrder draw_order = DrawOrder::top_down;
    std::optional<Color> color;  ///< The editor's outline colour for an object layer.
    Sprite image;                ///< Image layers only. May be empty.
    bool repeat_x = false;
    bool repeat_y = false;

    /// The layer's name prefixed with its groups, such as `house/roof`.
    [[nodiscard]] std::string path() const;
    /// Whether `wanted` is the layer's name or its path.
    [[nodiscard]] bool is_called(std::string_view wanted) const noexcept;
};

/// The background image of an LDtk level. It is clipped to the level.
struct Backdrop {
    Sprite image;   ///< Already cropped. Empty if the level has none.
    Vec2 position;  ///< Its top-left corner, in the level's pixels.
    Vec2 scale{1, 1};
    bool repeat = false;
};

/// An LDtk level that touches or overlaps another.
struct Neighbour {
    std::string iid;
    std::string direction;  ///< `n`, `ne` and so on; `<` is below, `>` above and `o` overlapping.
};

enum class Editor : std::uint8_t { tiled, ldtk };

/// A Tiled map or an LDtk level. Copies share their sheets and tilemaps. The `find` functions
/// search linearly, and return the first match or null, valid until the map's vectors change.
struct Map {
    Editor editor = Editor::tiled;
    std::filesystem::path file;
    std::string name;  ///< The level's identifier, or the file's name without its extension.
    std::string class_name;
    Point position;  ///< Its position in the world, in pixels.
    Projection projection;
    Size size;  ///< In cells. An infinite map can extend beyond it.
    bool infinite = false;
    std::optional<Color> background;
    Vec2 parallax_origin;  ///< In pixels.
    Properties properties;
    std::vector<Tileset> tilesets;  ///< Sorted by `first_id`.
    std::vector<MapLayer> layers;   ///< From back to front, with groups flattened.
    std::vector<LayerGroup> groups;
    /// The tileset, template and image files that it uses, without duplicates.
    std::vector<std::filesystem::path> dependencies;
    int line = 0;        ///< Its line in `file`.
    int world_line = 0;  ///< Its line in a Tiled world file.

    // LDtk only.
    std::string iid;
    std::string world_name;  ///< Set if the project has several worlds.
    int depth = 0;           ///< The level's world depth: which floor it is on.
    Size pixel_size;         ///< It need not be a whole number of cells.
    Backdrop backdrop;
    std::vector<Neighbour> neighbours;
    std::shared_ptr<detail::AutoLayers> auto_layers;  ///< The rules, for `set_int_grid`.

    /// A copy with tilemaps of its own, so that an edit to either does not show in the other.
    [[nodiscard]] Map clone() const;

    /// Sets a value of an LDtk IntGrid layer, and renews the auto-layer tiles near it. Scenes and
    /// collision worlds that have the map follow. The map must have been loaded with
    /// `LoadOptions::rerun_rules`. Throws `unknown-layer`, `unknown-tile` for a value that the
    /// layer does not define, `outside-map`, `limit-exceeded` and `bad-argument`, and has then
    /// changed nothing.
    IntGridEdit set_int_grid(std::string_view layer_name, Point cell, std::uint32_t value);
    /// The same for a rectangle of cells, row by row. Also throws `ragged-rows`.
    IntGridEdit set_int_grid(std::string_view layer_name, Rect area,
                             std::span<const std::uint32_t> values);

    /// Finds a layer by name, or by its path through groups, such as `house/roof`.
    [[nodiscard]] const MapLayer* find_layer(std::string_view layer_name) const;
    [[nodiscard]] const MapObject* find_object(std::string_view object_name) const;
    [[nodiscard]] const MapObject* find_object(std::int64_t id) const;
    /// The objects of a class, from the back layer to the front, and then in file order.
    [[nodiscard]] std::vector<const MapObject*> objects_of_class(std::string_view wanted) const;

    // These take the tile of a cell or an object, and ignore its flip bits.
    [[nodiscard]] const Tileset* find_tileset(Tile tile) const;
    [[nodiscard]] SheetTile find_tile(Tile tile) const;
    [[nodiscard]] const TileInfo* find_tile_info(Tile tile) const;

    /// Converts a position as stored in the file to map pixels, without the layer's offset. The two
    /// differ on isometric and oblique maps.
    [[nodiscard]] Vec2 to_pixels(Vec2 stored) const noexcept;
    /// The map's bounds in its own pixels: those of `size` cells, or an LDtk level's `pixel_size`.
    [[nodiscard]] Rect pixel_bounds() const noexcept;
    /// The pixel bounds of a range of cells, as Tiled computes them.
    [[nodiscard]] Rect pixel_bounds(Rect cells) const noexcept;
};

/// The maps in one file: a single map, a Tiled world's maps, or an LDtk project's levels.
struct World {
    std::filesystem::path file;
    std::vector<Map> maps;
    Properties properties;
    /// Every other file that was read, without duplicates.
    std::vector<std::filesystem::path> dependencies;

    /// Finds a map by name or iid. Null if there is none.
    [[nodiscard]] const Map* find_map(std::string_view name) const;
    /// Resolves an LDtk entity reference, searching all levels. Both are null if there is no match.
    [[nodiscard]] std::pair<const Map*, const MapObject*> find_entity(std::string_view iid) const;
};

class FileSource;

struct LoadOptions {
    /// Load only the map with this name. For LDtk it can also be an iid, `World/Level`, or a
    /// world's name, which loads all of that world's levels.
    std::string level;
    /// The `.tiled-project` that defines classes and enums. By default, the nearest one in the
    /// map's folder or above it.
    std::filesystem::path project;
    Limits limits;
    ImageCache* images = nullptr;       ///< If set, decoded images are shared through it.
    Diagnostics* warnings = nullptr;    ///< If set, warnings are appended to it.
    const FileSource* files = nullptr;  ///< For rastile's own tools. Null reads from the disk.
    /// Loads all that it can of a faulty file, with markers for the tiles, images and maps that are
    /// missing. Errors are then appended to `warnings`, and thrown only if no map could be read.
    bool keep_going = false;
    /// Makes an LDtk project's auto-layer tiles from its rules, in place of the saved ones, and
    /// keeps the rules for `Map::set_int_grid`.
    bool rerun_rules = false;
};

/// Loads a Tiled map, a Tiled world or an LDtk project. The format is detected from the content,
/// not the extension. Throws an `Error` that lists every error found, or `unknown-level`. A fault
/// in something that no visible layer shows is only a warning, and a marker stands in for what it
/// spoils. Time and memory are proportional to the size of the files. Several threads can load at
/// once.
[[nodiscard]] World load_world(const std::filesystem::path& file, const LoadOptions& options = {});

/// Like `load_world`, for one map. If the file has several, returns `options.level`, or else the
/// first. Throws `empty-world` if it has none.
[[nodiscard]] Map load_map(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace rastile
