#pragma once
#include <rastile/runtime/collision.hpp>

#include <memory>
#include <vector>

#include "collision/broad_phase.hpp"
#include "collision/fixed.hpp"
#include "collision/neighbourhood.hpp"
#include "collision/regions.hpp"
#include "collision/solid_map.hpp"
#include "collision/touches.hpp"
#include "collision/undo_log.hpp"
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

/// The pixels within which a box's corner can move, with no cell in the way.
struct Clearance {
    Point origin;
    std::uint16_t width = 0;
    std::uint16_t height = 0;

    /// For a box whose corner is in `pixel`, among `free` pixels. Empty if it is not well inside.
    [[nodiscard]] static Clearance in(Rect free, Size box, Point pixel) {
        // Further out, a position as a `double` could round into the next pixel.
        constexpr int exact_reach = 1 << 22;
        const Clearance clearance{free.origin(), static_cast<std::uint16_t>(free.width - box.width),
                                  static_cast<std::uint16_t>(free.height - box.height)};
        return clearance.holds(pixel) && lies_within(free, inflated({}, exact_reach)) ? clearance
                                                                                      : Clearance{};
    }
    [[nodiscard]] bool holds(Point pixel) const {
        return static_cast<unsigned>(pixel.x - origin.x) < width &&
               static_cast<unsigned>(pixel.y - origin.y) < height;
    }
};

/// What a step reads of every actor that has a collider.
struct alignas(64) Body {
    // What a pair or a game looks up comes first, so that it shares a cache line.
    ActorId actor;
    std::uint32_t teleports = 0;  ///< In this tick.
    FixedPoint velocity{};
    FixedPoint corner{};  ///< The box's top-left.
    Rect offsets;

    std::uint8_t pressed = 0;  ///< The `Direction::bit` of each side that was stopped in this tick.
    bool removed = false;
    bool solid = false;
    bool plain = false;  ///< A wall simply stops it: it has no nudge, step or `unstoppable`.

    std::uint32_t tick = 0;  ///< Which one is this tick, as far as the body knows.
    /// A step that leaves it touching no cell sets these two. All else that changes the body or the
    /// cells around it empties the clearance.
    Clearance clearance;
    Point pixel;         ///< Of the corner.
    FixedPoint start{};  ///< The corner before this tick's moves.
    Vec2 shown;          ///< The position last seen in the scene. Any other is a teleport.

    [[nodiscard]] Box box() const { return Box::at(corner, offsets.size()); }
    [[nodiscard]] bool has_velocity() const { return (velocity[0] | velocity[1]) != 0; }
    /// Where the corner is when the actor is at `position`.
    [[nodiscard]] FixedPoint corner_at(Vec2 position) const {
        const auto on_axis = [](double pixels, int offset) {
            return std::clamp(to_fixed(pixels) + offset * one_pixel, -world_edge, world_edge);
        };
        return {on_axis(position.x, offsets.x), on_axis(position.y, offsets.y)};
    }
    [[nodiscard]] Vec2 position() const {
        return to_pixels({corner[0] - offsets.x * one_pixel, corner[1] - offsets.y * one_pixel});
    }
};

static_assert(sizeof(Body) == 128, "two cache lines");

/// What is seldom read of a body.
struct alignas(64) BodyDetails {
    Neighbourhood cells;
    std::uint32_t held_count = 0;  ///< Its entries in `State::held_tiles`.
    Filter pair_filter;            ///< It meets nothing if the body is one-way, or has no response.
    Collider collider;
    BodyIndex carrier = no_body;
    std::uint32_t carried_tick = 0;
    Vec2 given_position;  ///< At the last teleport.
};

static_assert(sizeof(BodyDetails) == 128, "two cache lines");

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
    [[nodiscard]] Point normal(const Box& other, Direction direction) const;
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

/// An event whose tile is still to be read.
struct UnreadTile {
    const Tilemap* tilemap = nullptr;
    std::uint32_t contact = 0;
    std::optional<std::uint32_t> held;
};

struct State {
    explicit State(Scene& followed) : scene(followed) {}

    [[nodiscard]] static State& of(CollisionWorld& world) noexcept { return *world.state_; }

    /// Catches up with the scene's placements and their tiles.
    void refresh_layers();
    /// Tells all that keep cells that those under some world pixels have changed.
    void note_change(Rect pixels) noexcept;
    /// Catches up with a body's actor. Returns false if it is gone.
    bool refresh(BodyIndex index);

    /// Takes the position that the scene holds.
    void jump(BodyIndex index, Vec2 position);
    void place(BodyIndex index, FixedPoint corner);
    void remove_body(BodyIndex index);
    /// Closes the gaps that removed bodies left.
    void compact();
    [[nodiscard]] BodyIndex find_body(ActorId actor) const noexcept;

    /// How many pairs of actors may touch in a step, and again in the moves between two steps.
    [[nodiscard]] std::size_t pair_limit() const noexcept {
        return std::max<std::size_t>(1'000'000, 16 * bodies.size());
    }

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
    /// The last such areas, in a ring, for readers that do not keep time with the steps.
    std::array<Rect, 64> recent_changes;
    std::uint64_t change_count = 0;
    bool has_had_regions = false;

    std::vector<Body> bodies;  ///< In the order they were added.
    std::vector<BodyDetails> details;
    std::vector<BodyIndex> body_by_slot;
    std::size_t solid_count = 0;
    std::vector<BodyIndex> solids;  ///< In order. Empty if it must be listed again.
    SolidMap solid_map;             ///< Up to date in a step, once the solids have moved.
    std::size_t removed_count = 0;
    BroadPhase broad_phase;

    /// The size of `pair_touches` past which the running step fails, and so notes no more.
    std::size_t most_pair_touches = SIZE_MAX;
    UndoLog undo_log;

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
        std::vector<UnreadTile> unread_tiles;
        Touches<TileTouch> body_touches;
        RegionContacts regions;
        std::vector<TileTouch> held_tiles;
        std::vector<PairTouch> held_pairs;
    } scratch;
};

/// Moves a body, with all that it carries and pushes. Touches of tiles go to `touches`.
MoveResult move_body(State& state, BodyIndex index, FixedPoint delta, MoveOptions options,
                     Touches<TileTouch>& touches);

void step_world(State& state);

/// The error for a world whose `pair_touches` have passed the limit.
[[nodiscard]] Error too_many_contacts(State& state);
/// Throws `bad-argument` unless both coordinates are finite.
void require_finite(Vec2 vector, const char* name);
/// Throws `bad-argument` unless a collider can be this large.
void require_box_size(Size size);

}  // namespace rastile::collision
