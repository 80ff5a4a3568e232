#pragma once
#include "look.hpp"

namespace rainbell {

class Area;

/// An entity that does something. Its actor leaves the scene with it.
class Thing {
public:
    /// With a `tag`, it shows that animation of `sheet`. By default it stands in the way.
    Thing(Area& owner, const Spawn& spawn, std::string tag,
          Collider collider = {.response = Response::solid}, const char* sheet = "cast.json");
    Thing(const Thing&) = delete;
    Thing& operator=(const Thing&) = delete;
    virtual ~Thing();

    virtual void update() {}
    /// On each tick that Pip overlaps it or presses against it.
    virtual void touched() {}
    virtual void struck(Vec2 /*push*/) {}
    [[nodiscard]] virtual bool usable() const { return false; }
    virtual void used() {}
    /// Whether it holds open the bars that name it. One that is gone does too.
    [[nodiscard]] virtual bool satisfied() const { return false; }

    void animate();
    [[nodiscard]] Vec2 position() const;

    Area& area;
    const MapObject entity;
    const ActorId actor;
    bool gone = false;

protected:
    /// It is gone, and does not come back with the level.
    void finish_for_good();

    std::string tag_;
    Animator animator_;
};

/// Bring to life a level's people, chests, doors and the like; and its enemies.
void spawn_furniture(Area& area);
void spawn_monsters(Area& area);

/// Leaves a heart behind, now and then.
void drop_loot(Area& area, Vec2 position);

}  // namespace rainbell
