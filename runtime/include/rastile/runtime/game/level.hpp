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
class ObjectSprites;
}  // namespace detail

struct LevelOptions {
    std::string name;  ///< Which LDtk level, or which map of a world. By default, the first.
    MapPlacementOptions placement;
    CollisionRules collision;
    bool collides = true;   ///< Add its tiles to the stage's `world`.
    bool in_world = false;  ///< Add `Map::position`, so that levels lie as in the editor's world.
    /// Use the collision data in a map that is not orthogonal, even if `collision` names nothing as
    /// solid or one-way.
    bool any_projection = false;
};

/// A Tiled object or an LDtk entity, in world pixels, from which the game spawns an actor.
struct Spawn {
    MapObject object;  ///< Its name, properties and points.
    Rect box;          ///< Its bounds, before rotation.
    /// Ready for `Scene::add`: its tile if it has one, at its anchor, with its layer's z.
    Actor actor;

    /// `box` relative to `actor`, as `Collider::box` needs it.
    [[nodiscard]] Rect own_box() const { return box.moved(-snap(actor.position)); }
};

/// A map that is loaded into a stage: it is drawn, it collides, and it is hot-reloaded, until this
/// object is destroyed. It has its own copy of the cells, so edits do not affect another `Level` of
/// the same file. The stage must outlive it.
class Level {
public:
    /// Loads `file` from `Game::assets`, and copies its cells. Throws as `load_world` and
    /// `CollisionWorld::add` do, and `unknown-level`.
    Level(Stage& stage, std::filesystem::path file, LevelOptions options = {});
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();  // NOLINT(bugprone-exception-escape): it removes only ids that the scene holds.

    /// The map, and what it added to the scene. A hot reload replaces both, ids included.
    [[nodiscard]] const Map& map() const noexcept { return map_; }
    [[nodiscard]] const PlacedMap& placed() const noexcept { return placed_; }
    /// The map's bounds, in world pixels.
    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }

    /// Find a layer by name, or throw `unknown-layer`. The references are valid until a reload.
    [[nodiscard]] const PlacedLayer& layer(std::string_view name) const;
    [[nodiscard]] Tilemap& tiles(std::string_view layer_name) const;

    /// As `Map::set_int_grid`, which needs `rerun_rules` in `Assets::load_options`. The tags of the
    /// new tiles take effect too, for collision and `in_front`. A reload undoes the edits.
    IntGridEdit set_int_grid(std::string_view layer_name, Point cell, std::uint32_t value);
    IntGridEdit set_int_grid(std::string_view layer_name, Rect area,
                             std::span<const std::uint32_t> values);

    /// Hands the objects of a class over to the game, from the back layer forward, in file order.
    /// The level stops showing them, even after a reload.
    std::vector<Spawn> take(std::string_view class_name);
    /// The first object with this name, or else of this class. Throws `unknown-object`.
    [[nodiscard]] Spawn find(std::string_view name) const;

private:
    friend class Game;

    /// Shows the newest version of the file. If it throws, the old one stays.
    void refresh();
    /// Applies the tags of the tileset that an edit has added.
    void apply_new_tags();
    [[nodiscard]] Spawn spawn_of(std::size_t layer_index, const MapObject& object,
                                 detail::ObjectSprites& looks) const;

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
