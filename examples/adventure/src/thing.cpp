#include "thing.hpp"

#include "area.hpp"

namespace rainbell {

Thing::Thing(Area& owner, const Spawn& spawn, std::string tag, Collider collider, const char* sheet)
    : area(owner),
      entity(spawn.object),
      actor(owner.scene.add(spawn.actor)),
      tag_(std::move(tag)),
      animator_(owner, actor, owner.game.assets.sprite_sheet(sheet)) {
    collider.box = spawn.own_box();
    collider.movement.top_down = true;
    area.world.add(actor, collider);
    if (tag_.empty()) area.scene.edit(actor) = spawn.actor;
}

Thing::~Thing() {
    area.scene.remove(actor);
}

void Thing::animate() {
    if (!tag_.empty()) animator_.play(tag_);
}

Vec2 Thing::position() const {
    return area.scene.get(actor).position;
}

void Thing::finish_for_good() {
    gone = true;
    area.remember(entity.iid);
}

}  // namespace rainbell
