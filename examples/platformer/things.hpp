#pragma once
#include <memory>

#include "fox.hpp"

namespace foxlight {

/// An object of the map, brought to life. It is gone once its actor leaves the scene.
class Thing {
public:
    Thing(Coast& coast, const Spawn& spawn, const Collider& collider);
    virtual ~Thing() = default;

    virtual void update() {}
    /// On each tick that the fox touches it.
    virtual void meet(Fox& /*fox*/, Score& /*score*/) {}

    const ActorId actor;

protected:
    [[nodiscard]] Vec2 position() const { return coast_.scene.get(actor).position; }

    Coast& coast_;
};

/// One for each raft, beetle, wasp, mushroom, lantern and gem in the map.
[[nodiscard]] std::vector<std::unique_ptr<Thing>> spawn_things(Coast& coast);

}  // namespace foxlight
