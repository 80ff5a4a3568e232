#pragma once
#include <rastile/runtime/scene.hpp>
#include <rastile/tilemap/map.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rastile {

/// A filter on the names of layers or objects. It ignores letter case.
struct NameFilter {
    std::vector<std::string> show;  ///< If any are given, only these pass.
    std::vector<std::string> hide;  ///< These never pass.

    /// Whether a name passes. `groups` are the group layers that contain it: the entry `house`
    /// matches everything in a group of that name too, and `house/` only that.
    [[nodiscard]] bool admits(std::string_view name,
                              std::span<const std::string> groups = {}) const;
};

/// Which parts of a map are shown. By default, what a player would see.
struct MapContent {
    NameFilter layers;
    NameFilter objects;
    bool tile_layers = true;
    bool object_layers = true;
    bool image_layers = true;
    bool ignore_visibility = false;  ///< Show the layers that are hidden in the editor.

    bool texts = true;        ///< Text objects, in the built-in font.
    bool shapes = false;      ///< Outlines of rectangles, ellipses, polygons and the like.
    bool entities = false;    ///< LDtk entities: their tiles, or else their outlines.
    bool int_grid = false;    ///< LDtk IntGrid values, in their colours.
    bool background = false;  ///< The map's colour, and an LDtk level's picture.
};

struct MapPlacementOptions {
    /// Where the map's pixel (0, 0) goes in the world. `Map::position` is not added.
    Point position;
    double z = 0;  ///< Layer i gets z + i.
    MapContent content;
    bool parallax = true;  ///< If false, every layer scrolls with the world.
    /// Y-sorts tile objects by giving them `feet`, so that an actor with feet and the layer's z
    /// walks behind and in front of them. By default false for `place_map`, and true for a `Level`.
    std::optional<bool> sort_by_feet;
    /// Returns true for the objects to leave out, such as those that the game spawns itself.
    std::function<bool(const MapObject&)> omit;
    std::uint32_t groups = 1;  ///< See `Camera::sees`.
    /// If set, tiles whose property `in_front` is true are drawn at this z, in front of actors.
    std::optional<double> front_z;
    /// Names of tile and object layers to y-sort among actors, such as walls and props. They get
    /// `feet`, and all take the z of the frontmost, which `PlacedLayer::z` gives.
    std::vector<std::string> sorted_layers;
};

/// What was added to the scene for one map object. One of the ids is set.
struct PlacedObject {
    std::size_t index = 0;  ///< Its index in `MapLayer::objects`.
    ActorId actor;
    TextId text;
    ShapeId shape;
};

/// What was added to the scene for one layer. A hidden or filtered layer is added too, with
/// `visible` false.
struct PlacedLayer {
    std::string name;
    std::string path;  ///< As `MapLayer::path`.
    double z = 0;
    Point position;        ///< Where the layer's pixel (0, 0) is in the world, with its offset.
    PlacementId tiles;     ///< Set for a tile layer.
    PlacementId int_grid;  ///< Set with `MapContent::int_grid`.
    ActorId image;         ///< Set for an image layer that has an image.
    std::vector<PlacedObject> objects;  ///< In drawing order.
};

struct PlacedMap {
    std::vector<PlacedLayer> layers;  ///< One for each of `Map::layers`, in that order.
    std::vector<ActorId> background;  ///< With `MapContent::background`.

    /// The first layer of that name or path, or null.
    [[nodiscard]] const PlacedLayer* find(std::string_view name) const noexcept;
};

/// Adds a map's layers and objects to a scene. The scene shares the map's tilemaps, so edits to
/// `MapLayer::tiles` show in it; `map` itself need not outlive the call. The cost depends on the
/// layers and objects and not on the cells, except that an LDtk layer with parallax scaling is
/// copied. Throws `wrong-type` if an `in_front` property is not a bool. If it throws, it has added
/// nothing. A name in `sorted_layers` that the map lacks is passed over, as a world's maps differ.
PlacedMap place_map(Scene& scene, const Map& map, const MapPlacementOptions& options = {});

/// Removes what `place_map` added and the scene still holds.
void remove_map(Scene& scene, const PlacedMap& placed);

/// A map's bounds in pixels, relative to its pixel (0, 0). For an infinite map, the bounds of its
/// 16 × 16 chunks that hold a tile; finding them reads every stored cell.
[[nodiscard]] Rect map_bounds(const Map& map);

}  // namespace rastile
