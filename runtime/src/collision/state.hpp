#pragma once
#include <rastile/runtime/collision.hpp>

#include <memory>
#include <vector>

#include "collision/broad_phase.hpp"
#include "collision/fixed.hpp"
#include "collision/neighbourhood.hpp"
#include "collision/touches.hpp"
#include "tilemap/collision_grid.hpp"

namespace rastile::collision {

/// A placement that collides.
struct Layer {
    PlacementId placement;
    std::uint32_t serial = 0;  ///< Grows in the order layers were added.
    Point position;
    std::unique_ptr<CollisionGrid> grid;
    Point
        shift;  ///< From the placement's position, where that is of a picture shrunk for distance.

    [[nodiscard]] Rect extent() const { return grid->extent().moved(position); }
};

/// What a step reads of every actor that has a collider.
struct Body {
    FixedPoint corner{};  ///< The box's top-left.
    FixedPoint velocity{};
    Vec2 shown;  ///< The position last seen in the scene. Any other is a teleport.
    Rect offsets;
    Neighbourhood cells;
    ActorId actor;
    std::uint32_t held_count = 0;  ///< Its entries in `State::held_tiles`.

    std::uint32_t tick = 0;  ///< The one that the next three fields speak of.
    std::uint32_t teleports = 0;
    FixedPoint start{};        ///< The corner before the tick's moves.
    std::uint8_t pressed = 0;  ///< The `Way::bit` of each side that was stopped.

    bool removed = false;
    bool solid = false;
    bool plain = false;  ///< A wall simply stops it: it has no nudge, step or `unstoppable`.

    [[nodiscard]] Box box() const { return Box::at(corner, offsets.size()); }
    [[nodiscard]] bool has_velocity() const { return (velocity[0] | velocity[1]) != 0; }
    [[nodiscard]] Vec2 position() const {
        return to_pixels({corner[0] - offsets.x * one_pixel, corner[1] - offsets.y * one_pixel});
    }
};

/// What is seldom read of a body.
struct BodyDetails {
    Collider collider;
    BodyIndex carrier = no_body;
    std::uint32_t carried_tick = 0;
};

/// A box that collides: a strip of a cell's shape, or an actor's collider.
struct Piece {
    Box box;
    Response response = Response::solid;
    bool one_way = false;
    BodyIndex body = no_body;
    const Layer* layer = nullptr;  ///< The rest is of a cell.
    const CellShape* shape = nullptr;
    Point cell;
    Tile tile = no_tile;

    [[nodiscard]] bool slanted() const { return shape != nullptr && !shape->edges.empty(); }
    /// Its normal, of any length, where `other` meets it on a move this way.
    [[nodiscard]] Point normal(const Box& other, Way way) const;
};

/// Which pieces to gather.
struct Sieve {
    Filter filter;
    bool mutual = true;  ///< If false, a piece's own mask is not consulted.
    bool solids = true;
    bool triggers = false;
    bool actors = true;
    std::array<BodyIndex, 2> ignored{no_body, no_body};

    [[nodiscard]] bool admits(Response response, Filter other) const {
        if (!(response == Response::solid ? solids : response == Response::trigger && triggers)) {
            return false;
        }
        return mutual ? filter.meets(other) : (other.category & filter.mask) != 0;
    }
};

struct State {
    explicit State(Scene& followed) : scene(followed) {}

    /// Catches up with the scene's placements and their tiles.
    void refresh_layers();
    /// Catches up with a body's actor. Gives false if it is gone.
    bool refresh(BodyIndex index);
    /// Takes the position that the scene holds.
    void jump(BodyIndex index, Vec2 position);
    void place(BodyIndex index, FixedPoint corner);
    void remove_body(BodyIndex index);
    /// Closes the gaps that removed bodies left.
    void compact();
    [[nodiscard]] BodyIndex find_body(ActorId actor) const noexcept;

    /// Replaces `pieces` with those that overlap `area`: cells, then actors, in a fixed order.
    void gather(const Box& area, const Sieve& sieve, std::vector<Piece>& pieces);
    /// Appends the bodies that overlap `area`, in order.
    void gather_bodies(const Box& area, std::vector<BodyIndex>& found);
    /// Whether more of the same one-way platform lies on top of the part that `box` comes down on.
    [[nodiscard]] bool top_is_covered(const Piece& piece, const Box& box, const Sieve& sieve);

    Scene& scene;
    std::uint32_t tick = 1;
    std::vector<Layer> layers;
    std::uint32_t next_layer_serial = 0;
    CollisionGrid::Features features;  ///< Of all layers together.
    Patches changed;                   ///< World pixels whose cells changed since the last step.

    std::vector<Body> bodies;  ///< In the order they were added.
    std::vector<BodyDetails> details;
    std::vector<BodyIndex> body_by_slot;
    std::size_t solid_count = 0;
    std::size_t removed_count = 0;
    BroadPhase broad_phase;

    Touches<TileTouch> tile_touches;
    Touches<PairTouch> pair_touches;
    std::vector<TileTouch> held_tiles;
    std::vector<PairTouch> held_pairs;
    std::vector<Crush> new_crushes;

    std::vector<TileContact> tile_contacts;
    std::vector<Contact> contacts;
    std::vector<Crush> crushes;
    std::vector<Hit> hits;

    /// Lists that are kept only for their memory.
    struct Scratch {
        std::vector<Piece> pieces;
        std::vector<Piece> covers;
        std::vector<BodyIndex> candidates;
        std::vector<BodyIndex> stack;
        std::vector<Rect> bounds;
        std::vector<Rect> swept;
        Touches<TileTouch> body_touches;
        std::vector<TileTouch> held_tiles;
        std::vector<PairTouch> held_pairs;
    } scratch;
};

/// Moves a body, with all that it carries and pushes. Touches of tiles go to `touches`.
MoveResult move_body(State& state, BodyIndex index, FixedPoint delta, MoveOptions options,
                     Touches<TileTouch>& touches);

void step_world(State& state);

/// Throws `bad-argument` unless both coordinates are finite.
void require_finite(Vec2 vector, const char* name);
/// Throws `bad-argument` unless a collider can be this large.
void require_box_size(Size size);

}  // namespace rastile::collision
