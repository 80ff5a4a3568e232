#pragma once
#include <rastile/tilemap/map.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace rastile {

/// A tileset, and what all the maps that were seen take from it.
struct TilesetRecord {
    std::string name;
    std::filesystem::path file;  ///< Its own, or the one that it is embedded in.
    Size tile_size;
    std::int64_t tiles = 0;
    int maps = 0;  ///< How many use a tile of it.
    std::set<std::uint32_t> used;
    std::set<std::uint32_t> unused;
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

/// What some files hold. It keeps no cells and no images, so a whole project fits.
class Inventory {
public:
    /// Adds a map, a world, an LDtk project or a tileset. Throws as `load_world` does.
    void add_file(const std::filesystem::path& file, const LoadOptions& options);
    /// `input` is the file that was loaded to get it. A map that is already there is skipped.
    void add_map(const Map& map, const std::filesystem::path& input, const Limits& limits);

    std::vector<MapRecord> maps;
    std::vector<TilesetRecord> tilesets;
    std::set<std::filesystem::path> dependencies;

private:
    /// A file, with a name and a line for what it holds several of.
    using Key = std::tuple<std::filesystem::path, std::string, int>;

    std::size_t add_tileset(const Tileset& tileset, const std::filesystem::path& holder,
                            const Limits& limits);

    std::set<Key> known_maps_;
    std::map<Key, std::size_t> known_tilesets_;
};

}  // namespace rastile
