#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/limits.hpp>
#include <rastile/raster/paint.hpp>
#include <rastile/raster/text_layout.hpp>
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

/// What a text object says, and how the editor sets it.
struct ObjectText {
    std::string value;
    std::string font_family;
    int pixel_size = 16;  ///< The height of the font.
    Color color = black;
    Align align = Align::start;  ///< Justified text counts as `start`.
    Align vertical_align = Align::start;
    bool wrap = false;  ///< At the object's width.
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
};

/// A Tiled object or an LDtk entity, with what its template and its tile give it.
struct MapObject {
    int id = 0;       ///< 0 if it has none. LDtk's entities count from 1 within their level.
    std::string iid;  ///< LDtk only.
    std::string name;
    std::string class_name;
    ObjectShape shape = ObjectShape::rectangle;
    Vec2 position;  ///< Of the anchor, in pixels as stored. See `Map::to_pixels`.
    Vec2 size;      ///< In pixels. A tile object that states none has its tile's.
    Vec2 anchor;  ///< Where `position` is in the box: (0, 0) is its top-left, (1, 1) the opposite.
    double rotation = 0;  ///< Degrees clockwise, about `position`.
    double opacity = 1;   ///< From 0 to 1.
    bool visible = true;
    Tile tile = no_tile;            ///< With its flips. See `Map::find_tile`.
    std::vector<Vec2> points;       ///< Of a polygon or polyline, relative to `position`.
    ObjectText text;                ///< Of a text object.
    std::optional<Color> color;     ///< LDtk only: the entity's colour in the editor.
    std::vector<std::string> tags;  ///< LDtk only.
    Properties properties;
    int line = 0;  ///< In the file that holds it, from 1.

    /// `size` around the anchor, to the nearest pixels. It ignores `rotation`.
    [[nodiscard]] Rect box() const noexcept;
};

/// What a tileset says about one tile, besides its picture.
struct TileInfo {
    std::string class_name;
    Properties properties;
    std::vector<MapObject> shapes;  ///< For collision, relative to the picture's top-left.
    int line = 0;                   ///< In the tileset's file.
};

/// A sheet, with what the editor says about it and about its tiles.
struct Tileset {
    std::shared_ptr<const Sheet> sheet;
    std::uint32_t first_id = 1;  ///< The tile id that index 0 has in this map.
    std::filesystem::path file;  ///< Empty if it is embedded.
    std::string class_name;
    Properties properties;
    std::map<std::uint32_t, TileInfo> tiles;  ///< By index; only those that have something to say.
    /// The `MapObject::anchor` of its tile objects, if the tileset states one.
    std::optional<Vec2> object_anchor;
    int line = 0;  ///< Where the map names it; 0 if only a template does.
    /// An LDtk level's last tileset is made up for its stacked, shifted and translucent tiles, and
    /// for its entities' pictures. This gives, by index, the plain tiles in each, from the back.
    std::vector<std::vector<Tile>> stacks;
    bool keeps_aspect = false;  ///< A resized tile object is fitted within its box, not stretched.
};

/// What one value of an LDtk IntGrid means.
struct IntGridValue {
    std::uint32_t value = 0;
    std::string name;
    Color color;
};

/// An LDtk IntGrid layer's numbers. 0 is an empty cell.
struct IntGrid {
    Size cell;  ///< In pixels.
    TileGrid cells;
    std::vector<IntGridValue> values;
};

/// A Tiled group layer. Its offset, opacity and the like are folded into its layers.
struct LayerGroup {
    int id = 0;
    std::string name;
    std::string class_name;
    Properties properties;
    int line = 0;
};

enum class LayerKind : std::uint8_t { tiles, objects, image };

enum class DrawOrder : std::uint8_t {
    top_down,  ///< By a stable sort on the stored y.
    index,     ///< In file order.
};

/// One layer. What its groups contribute is already folded in.
struct MapLayer {
    LayerKind kind = LayerKind::tiles;
    int id = 0;
    std::string iid;  ///< LDtk only.
    std::string name;
    std::string class_name;
    std::vector<std::string> groups;  ///< The names of the groups around it, outermost first.
    Vec2 offset;                      ///< In pixels.
    Vec2 parallax{1, 1};  ///< Tiled's factor: 1 scrolls with the map and 0 stays on the screen.
    double parallax_scale = 1;  ///< LDtk shrinks a distant layer by this, about the level's centre.
    bool visible = true;
    Paint paint;
    Properties properties;
    int line = 0;

    std::shared_ptr<Tilemap> tiles;  ///< Of a tile layer. Copies of the layer share it.
    /// Of an LDtk IntGrid layer, whose `tiles` are its auto tiles.
    std::optional<IntGrid> int_grid;
    std::vector<MapObject> objects;  ///< Of an object layer, in file order.
    DrawOrder draw_order = DrawOrder::top_down;
    std::optional<Color> color;  ///< In which the editor outlines an object layer's shapes.
    Sprite image;                ///< Of an image layer. It may be empty.
    bool repeat_x = false;
    bool repeat_y = false;

    /// Its name after those of its groups, such as `house/roof`.
    [[nodiscard]] std::string path() const;
    /// Whether that is its name or its path.
    [[nodiscard]] bool is_called(std::string_view wanted) const noexcept;
};

/// The picture behind an LDtk level, which clips it.
struct Backdrop {
    Sprite image;   ///< Already cropped. Empty if the level has none.
    Vec2 position;  ///< Of its top-left corner, in the level's pixels.
    Vec2 scale{1, 1};
    bool repeat = false;
};

/// An LDtk level that touches or overlaps another.
struct Neighbour {
    std::string iid;
    std::string direction;  ///< `n`, `ne` and so on; `<` is below, `>` above and `o` overlapping.
};

enum class Editor : std::uint8_t { tiled, ldtk };

/// A Tiled map or an LDtk level. The `find` calls give the first match or null, by a linear
/// search; what they give is valid until the map's lists change. A copy shares its sheets and
/// tilemaps with the original.
struct Map {
    Editor editor = Editor::tiled;
    std::filesystem::path file;
    std::string name;  ///< The level's identifier, or the file's name without its extension.
    std::string class_name;
    Point position;  ///< In its world, in pixels.
    Projection projection;
    Size size;  ///< In cells. It does not bound an infinite map.
    bool infinite = false;
    std::optional<Color> background;
    Vec2 parallax_origin;  ///< In pixels.
    Properties properties;
    std::vector<Tileset> tilesets;  ///< Sorted by `first_id`.
    std::vector<MapLayer> layers;   ///< From back to front, with groups flattened.
    std::vector<LayerGroup> groups;
    /// The tilesets, templates and images that it was made from, each once.
    std::vector<std::filesystem::path> dependencies;
    int line = 0;        ///< In `file`.
    int world_line = 0;  ///< Where a Tiled world places it.

    // LDtk only.
    std::string iid;
    std::string world_name;  ///< In a project of several worlds.
    int depth = 0;           ///< The floor of its world that the level is on.
    Size pixel_size;         ///< It need not be a whole number of cells.
    Backdrop backdrop;
    std::vector<Neighbour> neighbours;

    /// By its name, or by its path through groups, such as `house/roof`.
    [[nodiscard]] const MapLayer* find_layer(std::string_view layer_name) const;
    [[nodiscard]] const MapObject* find_object(std::string_view object_name) const;
    [[nodiscard]] const MapObject* find_object(std::int64_t id) const;
    /// Layer by layer from the back, in file order.
    [[nodiscard]] std::vector<const MapObject*> objects_of_class(std::string_view wanted) const;

    // These take a cell's or an object's tile, and ignore its flips.
    [[nodiscard]] const Tileset* find_tileset(Tile tile) const;
    [[nodiscard]] SheetTile find_tile(Tile tile) const;
    [[nodiscard]] const TileInfo* find_tile_info(Tile tile) const;

    /// Where a stored position lies in the map's picture, before its layer's offset. The two differ
    /// on isometric and oblique maps.
    [[nodiscard]] Vec2 to_pixels(Vec2 stored) const noexcept;
    /// The rectangle around `size` cells, in the map's own pixels; of a level, its `pixel_size`.
    [[nodiscard]] Rect pixel_bounds() const noexcept;
    /// The rectangle around some cells, as Tiled measures it.
    [[nodiscard]] Rect pixel_bounds(Rect cells) const noexcept;
};

/// All that one file holds: a single map, a Tiled world's maps, or an LDtk project's levels.
struct World {
    std::filesystem::path file;
    std::vector<Map> maps;
    Properties properties;
    /// Every other file that was read, each once.
    std::vector<std::filesystem::path> dependencies;

    /// By its name or its iid. Null if there is none.
    [[nodiscard]] const Map* find_map(std::string_view name) const;
    /// What an LDtk reference leads to, in whichever level. Both are null if there is none.
    [[nodiscard]] std::pair<const Map*, const MapObject*> find_entity(std::string_view iid) const;
};

class FileSource;

struct LoadOptions {
    /// Load only the map of this name. In LDtk it can also be an iid, `World/Level`, or a world's
    /// name, which gives all its levels.
    std::string level;
    /// The `.tiled-project` that defines classes and enums. By default, the nearest one in the
    /// map's folder or above it.
    std::filesystem::path project;
    Limits limits;
    ImageCache* images = nullptr;       ///< If set, decoded images are shared through it.
    Diagnostics* warnings = nullptr;    ///< If set, warnings are appended to it.
    const FileSource* files = nullptr;  ///< For rastile's own tools. Null reads from the disk.
};

/// Reads a Tiled map or world, or an LDtk project. Content decides which, not the extension.
/// Throws an `Error` that lists every error that was found, or `unknown-level`. Time and memory
/// follow the size of the files. Several threads can load at once.
[[nodiscard]] World load_world(const std::filesystem::path& file, const LoadOptions& options = {});

/// The same, for one map. Of several, it gives `options.level`, or else the first; it throws
/// `empty-world` if there is none.
[[nodiscard]] Map load_map(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace rastile
