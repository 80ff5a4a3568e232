#pragma once
#include <span>
#include <vector>

#include "collision/touches.hpp"
#include "tilemap/lattice.hpp"

namespace rastile::collision {

struct Layer;

/// Makes one contact of a body's touches of neighbouring cells that are in one region.
///
/// Between steps, such a contact is held as the touch that began it, which is not `live` and which
/// every event repeats, followed by the touches that are live.
class RegionContacts {
public:
    struct Event {
        TileTouch touch;
        Phase phase = Phase::enter;
    };

    /// Takes one body's touches of regions: those that were held, and this tick's. `teleports` is
    /// its count as of now. Appends what is to be held next to `lasting`. The events are valid
    /// until the next call.
    std::span<const Event> compare(std::span<const TileTouch> held,
                                   std::span<const TileTouch> fresh, std::uint32_t teleports,
                                   std::span<const Layer> layers, std::vector<TileTouch>& lasting);

private:
    enum class Age : std::uint8_t { first, held, passed, live };

    struct Node {
        TileTouch touch;
        Age age = Age::passed;
        std::uint32_t parent = 0;  ///< In the sets of connected nodes, whose roots come first.
    };

    void connect(std::span<Node> region, const Lattice& lattice);
    void report(std::span<Node> region, std::vector<TileTouch>& lasting);

    std::vector<Node> nodes_;
    std::vector<Event> events_;
};

}  // namespace rastile::collision
