#pragma once
#include <rastile/runtime/game/stage.hpp>
#include <rastile/runtime/map_placement.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rastile {

namespace detail {
class ObjectLooks;
}  // namespace detail

struct LevelOptions {
    std::string name;  ///< Of an LDtk level, or of a world's map. By default, the first.
    MapPlacementOptions placement;
    CollisionRules collision;
    bool collides = true;   ///< Its tiles, in the stage's `world`. Only orthogonal maps can.
    bool in_world = false;  ///< Add `Map::position`, so that levels lie as in the editor's world.
};

/// A Tiled object or an LDtk entity, in world pixels, for the game to bring to life.
struct Spawn {
    MapObject object;  ///< Its name, properties and points.
    Rect box;          ///< Before rotation.
    /// Ready for `Scene::add`: its tile if it has one, at its anchor, with its layer's z.
    Actor actor;

    /// `box`, as a `Collider` of `actor` needs it.
    [[nodiscard]] Rect own_box() const { return box.moved(-snap(actor.position)); }
};

/// A map of `Game::assets` in a stage, for as long as this object lives: drawn, collided with, and
/// placed afresh when its files are saved. It has its own copy of the cells, so each `Level` of one
/// file starts as the file is. The stage must outlive it.
class Level {
public:
    /// Costs the cells stored. Throws as `load_world` and `CollisionWorld::add` do, and
    /// `unknown-level`.
    Level(Stage& stage, std::filesystem::path file, LevelOptions options = {});
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();  // NOLINT(bugprone-exception-escape): it removes only ids that the scene holds.

    /// Reloading replaces what these two give, ids included.
    [[nodiscard]] const Map& map() const noexcept { return map_; }
    [[nodiscard]] const PlacedMap& placed() const noexcept { return placed_; }
    /// In world pixels.
    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }

    /// These throw `unknown-layer`. The references are valid until a reload.
    [[nodiscard]] const PlacedLayer& layer(std::string_view name) const;
    [[nodiscard]] Tilemap& tiles(std::string_view layer_name) const;

    /// The objects of a class, layer by layer from the back, in file order. The level no longer
    /// shows them, even after a reload: they are the game's now.
    std::vector<Spawn> take(std::string_view class_name);
    /// The first object with this name, or else of this class. Throws `unknown-object`.
    [[nodiscard]] Spawn find(std::string_view name) const;

private:
    friend class Game;

    /// Shows the newest version of the file. If it throws, the old one stays.
    void refresh();
    [[nodiscard]] Spawn spawn_of(std::size_t layer_index, const MapObject& object,
                                 detail::ObjectLooks& looks) const;

    Stage& stage_;
    std::filesystem::path file_;
    LevelOptions options_;
    std::vector<std::string> taken_;
    std::shared_ptr<const World> source_;
    Map map_;
    PlacedMap placed_;
    Point position_;
    Rect bounds_;
};

}  // namespace rastile
