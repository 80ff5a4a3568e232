#pragma once
#include <rastile/tilemap/map.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "tiled/encodings.hpp"
#include "tiled/node.hpp"
#include "tiled/properties.hpp"
#include "tilemap/file_kind.hpp"
#include "tilemap/sheet_art.hpp"

namespace rastile::tiled {

/// An image that a tileset, a tile or an image layer names.
struct NamedImage {
    std::shared_ptr<const LazyImage> image;  ///< Null if it could not be opened.
    Size declared;
    std::string written;  ///< Its path. Empty if it is embedded.
    Location where;       ///< With no column, which is slow to find.
};

/// A tileset, apart from any map. If it could not be read, its `sheet` is null to `validate`, and
/// otherwise all markers.
struct LoadedTileset {
    Tileset tileset;
    std::uint32_t declared_end = 0;            ///< One past its last index, by its own account.
    std::vector<std::filesystem::path> files;  ///< Its own, and its images.
    std::vector<NamedImage> images;
    Diagnostics errors;  ///< Held, until it is known whether any tile is shown.
    std::map<std::uint32_t, Diagnostics> tile_errors;  ///< The same, for single tiles.

    /// Reports what was held, given the tiles that are shown.
    void settle(Reading& reading, const std::set<std::uint32_t>& shown) const;
};

/// A tileset, as one map or template numbers it.
struct TilesetUse {
    std::shared_ptr<const LoadedTileset> loaded;
    std::uint32_t first_id = 1;
    Node node;
};

/// Sorted by `first_id`.
using TilesetUses = std::vector<TilesetUse>;

/// An object with its template applied, but not yet its tile or its class. The id in
/// `object.tile` is an index into `tileset`.
struct ObjectDraft {
    MapObject object;
    std::shared_ptr<const LoadedTileset> tileset;
    bool lacks_picture = false;  ///< Its tile or its template is missing.

    // Of a template.
    Properties stated;
    std::vector<std::filesystem::path> files;  ///< Its own, and those that it names.
};

/// A tile layer whose cells are counted and yet to be decoded.
struct PendingLayer {
    std::shared_ptr<const Document> document;
    std::shared_ptr<const TilesetUses> tilesets;
    std::shared_ptr<Tilemap> tiles;
    std::string context;
    std::vector<CellData> parts;
    std::size_t map = 0;    ///< In the world.
    std::size_t layer = 0;  ///< In that map.
};

/// Reads one input of Tiled's and all that it names, each tileset and template only once.
class Reader {
public:
    Reader(Reading& reading, const std::filesystem::path& folder)
        : reading_(reading), properties_(reading, folder) {}

    /// Gives no maps for a tileset, a template or a project, which are only checked.
    void read(const ParsedFile& file, World& world);
    /// A tileset file, apart from any map.
    [[nodiscard]] Tileset read_lone_tileset(const ParsedFile& file);

private:
    friend class MapReader;

    /// Opens what a field names, which must be of that kind, and passes it to `action`.
    void with_document(const std::filesystem::path& file, const Locator& where, FileKind kind,
                       const std::function<void(const std::shared_ptr<const Document>&)>& action);
    /// Adds the map to `world` and gives true, unless it is too broken to draw.
    bool read_map(const std::shared_ptr<const Document>& document, World& world);
    void read_world(const Node& root, World& world);
    void decode_layers(World& world);
    /// Settles the tilesets' errors by whether their tiles are shown, and decodes those that are.
    void prepare_shown_tiles(const World& world);

    // `cell` is the size of the markers for a tileset that does not give one.
    TilesetUses read_tileset_uses(const Node& owner, Size cell);
    std::shared_ptr<const LoadedTileset> read_tileset(const Node& node, Size cell);
    std::shared_ptr<const LoadedTileset> read_external_tileset(const Node& node, Size cell);
    /// Runs `read`, holds its errors, and sees that the result has a sheet.
    std::shared_ptr<const LoadedTileset> make_tileset(
        const Node& node, Size cell, const std::function<void(LoadedTileset&)>& read);
    void read_tileset_file(const std::filesystem::path& file, const Locator& where,
                           LoadedTileset& loaded);
    void read_tileset_body(const Node& node, LoadedTileset& loaded);
    TileInfo read_tile_info(const Node& tile);
    /// The picture of a tileset, a tile or an image layer, which must have one.
    NamedImage read_image(const Node& owner, std::vector<std::filesystem::path>& files);

    ObjectDraft read_object(const Node& node, const TilesetUses& tilesets);
    const ObjectDraft* find_template(const Node& instance);
    ObjectDraft read_template(const Node& root);
    /// Applies what the object's tile and class give it.
    void finish_object(ObjectDraft& draft, const Node& node);

    Reading& reading_;
    std::set<std::string> failed_templates_of_layer_;
    PropertyReader properties_;
    std::map<std::string, std::shared_ptr<const LoadedTileset>> tilesets_;
    std::vector<std::shared_ptr<const LoadedTileset>> all_tilesets_;
    std::map<std::string, std::optional<ObjectDraft>> templates_;
    std::map<std::string, Diagnostics> template_errors_;  ///< Held for each layer that names it.
    std::set<const ObjectDraft*> templates_of_map_;
    std::vector<PendingLayer> pending_;
};

/// The class of an object or a tile, which Tiled 1.9 alone saves under `class`.
[[nodiscard]] inline std::string_view class_or_type(const Node& node) {
    return node.text(node.has("class") ? "class" : "type");
}

[[nodiscard]] bool has_image(const Node& owner);

/// Roughly what a copy of it allocates, in bytes.
[[nodiscard]] std::int64_t memory_of(const Tileset& tileset);
/// The same, leaving out its properties.
[[nodiscard]] std::int64_t memory_of(const MapObject& object);

/// Throws `limit-exceeded` at `node` if some of `cells` have no pixel coordinates.
void check_coordinate_range(Rect cells, const Projection& projection, const Node& node);

/// Makes a tile layer's empty tilemap, and charges for the cells that are to fill it.
[[nodiscard]] PendingLayer prepare_tile_layer(const Node& node, const Map& map,
                                              const std::vector<SheetSlot>& sheets,
                                              Reading& reading);

/// The use whose range of ids has `tile`, whether or not its sheet does. Null if there is none.
[[nodiscard]] const TilesetUse* owner_of(const TilesetUses& tilesets, Tile tile);

/// Whether `tile` can be drawn. If not, reports `unknown-tile`, unless its tileset is unreadable
/// and so has been reported already.
bool check_gid(const TilesetUses& tilesets, Tile tile, const Locator& where, Reading& reading);

}  // namespace rastile::tiled
