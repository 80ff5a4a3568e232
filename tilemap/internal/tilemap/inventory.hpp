#pragma once
#include <rastile/tilemap/map.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "tilemap/sheet_art.hpp"

namespace rastile {

/// A tileset, and what all the maps that were seen take from it. Those that are embedded, and cut
/// alike from the same images, are one.
struct TilesetRecord {
    std::string name;
    std::filesystem::path file;  ///< Its own, or the first that it is embedded in.
    Size tile_size;
    std::int64_t tiles = 0;
    int maps = 0;  ///< How many use a tile of it.
    std::set<std::uint32_t> used;
    /// Set by `Inventory::finish`. It leaves out a tile whose pixels something else shows.
    std::vector<std::uint32_t> unused;
    std::set<std::string> aliases;  ///< Every name that maps give it.
};

struct LayerRecord {
    std::string path;  ///< Its name, after those of its groups.
    LayerKind kind = LayerKind::tiles;
    bool visible = true;
    std::int64_t count = 0;  ///< Of cells that are not empty, of objects, or of images.
};

struct MapRecord {
    struct Use {
        std::size_t tileset = 0;  ///< In `Inventory::tilesets`.
        std::uint32_t first_id = 1;
        std::size_t tiles_used = 0;
    };

    std::string name;
    std::filesystem::path file;
    Editor editor = Editor::tiled;
    Projection projection;
    Size size;  ///< In cells.
    bool infinite = false;
    Rect pixels;  ///< In its world.
    std::vector<LayerRecord> layers;
    std::vector<Use> tilesets;
    std::vector<std::filesystem::path> dependencies;
};

/// Where one layer shows a tile.
struct TileUse {
    std::size_t tileset = 0;  ///< In `Inventory::tilesets`.
    std::size_t map = 0;      ///< In `Inventory::maps`.
    std::string layer;
    std::vector<Point> cells;
    std::vector<MapObject> objects;  ///< With only their ids, names and positions.
};

/// What some files hold. It keeps no cells and no images, so a whole project fits.
class Inventory {
public:
    /// Adds a map, a world, an LDtk project or a tileset. Throws as `load_world` does.
    void add_file(const std::filesystem::path& file, const LoadOptions& options);
    /// `input` is the file that was loaded to get it. A map that is already there is skipped.
    void add_map(const Map& map, const std::filesystem::path& input, const Limits& limits);
    /// Works out which tiles are unused. Unless `complete`, none is: a map that could not be loaded
    /// may show any of them.
    void finish(bool complete);

    /// If set before the maps are added, `uses` gets the uses of this index of every tileset.
    std::optional<std::uint32_t> sought;
    std::vector<TileUse> uses;
    bool is_complete = true;
    std::vector<MapRecord> maps;
    std::vector<TilesetRecord> tilesets;
    std::set<std::filesystem::path> dependencies;

private:
    /// A file, with a name and a line for what it holds several of.
    using Key = std::tuple<std::filesystem::path, std::string, int>;

    /// A tile's pixels: an image file's stamp, and a rectangle.
    struct TileArt {
        std::uint32_t index = 0;
        const std::string* image = nullptr;  ///< A key of `shown_`. Null if it has no file.
        Rect area;
    };
    /// A grid lists only its first tile.
    struct TilesetArt {
        std::vector<TileArt> tiles;
        std::optional<SheetGrid> grid;
        int columns = 0;
    };

    void find_uses(const Map& map, const Tileset& tileset, std::size_t record);
    void list_unused(TilesetRecord& record, const TilesetArt& art) const;
    std::size_t add_tileset(const Tileset& tileset, const std::filesystem::path& holder,
                            const Limits& limits);

    std::set<Key> known_maps_;
    std::map<Key, std::size_t> known_tilesets_;
    std::vector<TilesetArt> art_;                     ///< For each of `tilesets`.
    std::map<std::string, std::vector<Rect>> shown_;  ///< By image file, the parts that are used.
};

}  // namespace rastile
