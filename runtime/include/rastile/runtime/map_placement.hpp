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

/// Chooses by name, without regard to letter case.
struct NameFilter {
    std::vector<std::string> show;  ///< If any are given, only these pass.
    std::vector<std::string> hide;  ///< These never pass.

    /// `groups` are the names of what holds the thing: `house/` names all in the group `house`.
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
    Point position;  ///< Of the map's pixel (0, 0), in the world. `Map::position` is not added.
    double z = 0;    ///< Layer i gets z + i.
    MapContent content;
    bool parallax = true;  ///< If false, every layer scrolls with the world.
    /// Gives tile objects `feet`, so that an actor with feet and the layer's z walks among them.
    /// Unset, it is false for `place_map` and true for a `Level`.
    std::optional<bool> sort_by_feet;
    /// If set, the objects for which it is true are left out: those that a game spawns itself.
    std::function<bool(const MapObject&)> omit;
    std::uint32_t groups = 1;  ///< See `Camera::sees`.
    /// If set, tiles whose property `in_front` is true are drawn at this z, in front of actors.
    std::optional<double> front_z;
};

/// An object that is shown. One of the ids is set.
struct PlacedObject {
    std::size_t index = 0;  ///< In `MapLayer::objects`.
    ActorId actor;
    TextId text;
    ShapeId shape;
};

/// A layer that is hidden or filtered out is placed all the same, with `visible` false.
struct PlacedLayer {
    std::string name;
    std::string path;  ///< As `MapLayer::path`.
    double z = 0;
    Point position;        ///< Of the layer's pixel (0, 0) in the world, its offset included.
    PlacementId tiles;     ///< Of a tile layer.
    PlacementId int_grid;  ///< With `MapContent::int_grid`.
    ActorId image;         ///< Of an image layer that has a picture.
    std::vector<PlacedObject> objects;  ///< In drawing order.
};

struct PlacedMap {
    std::vector<PlacedLayer> layers;  ///< One for each of `Map::layers`, in that order.
    std::vector<ActorId> background;  ///< With `MapContent::background`.

    /// The first layer of that name or path, or null.
    [[nodiscard]] const PlacedLayer* find(std::string_view name) const noexcept;
};

/// Adds a map's layers and objects to a scene. The scene shares the map's tilemaps, so an edit to
/// `MapLayer::tiles` shows in it; apart from that, `map` need not outlive the call. The cost
/// follows the layers and objects, not the cells; but an LDtk layer that parallax scales is copied.
/// If it throws, as it does `wrong-type` for an `in_front` that is not a bool, it has added
/// nothing.
PlacedMap place_map(Scene& scene, const Map& map, const MapPlacementOptions& options = {});

/// Removes what `place_map` added and the scene still holds.
void remove_map(Scene& scene, const PlacedMap& placed);

/// The pixels that a map's cells cover, from its own pixel (0, 0). Of an infinite map, those of
/// its 16 × 16 chunks that hold a tile, which costs the cells stored.
[[nodiscard]] Rect map_bounds(const Map& map);

}  // namespace rastile
