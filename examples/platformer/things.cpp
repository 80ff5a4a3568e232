#include "things.hpp"

namespace foxlight {
namespace {

/// Swings between an object's place and one that is `dx` and `dy` pixels away, there and back in
/// `ticks` each.
class Swing {
public:
    explicit Swing(const Spawn& spawn)
        : start_(spawn.actor.position),
          reach_{spawn.object.properties.get_number("dx"),
                 spawn.object.properties.get_number("dy")},
          ticks_(std::max(spawn.object.properties.get_number("ticks", 70), 1.0)) {}

    /// On whole pixels, so that a rider does not jitter.
    Vec2 next() {
        const double along = (1 - direction(180 * ++age_ / ticks_).x) / 2;
        return start_ + to_vec2(snap(reach_ * along));
    }

private:
    Vec2 start_;
    Vec2 reach_;
    double ticks_;
    double age_ = 0;
};

class Raft final : public Thing {
public:
    Raft(Coast& coast, const Spawn& spawn)
        : Thing(coast, spawn,
                {.box = {-23, -11, 46, 6},
                 .response = Response::solid,
                 .one_way = true,
                 .movement = {.unstoppable = true}}),
          swing_(spawn) {}

    void update() override { coast_.world.move_and_slide(actor, swing_.next() - position()); }

private:
    Swing swing_;
};

class Animated : public Thing {
protected:
    Animated(Coast& coast, const Spawn& spawn, Rect box)
        : Thing(coast, spawn, {.box = box}), animator_(coast, actor, coast.sheet) {}

    Animator animator_;
};

/// It hurts the fox, unless the fox comes down on it.
class Enemy : public Animated {
public:
    Enemy(Coast& coast, const Spawn& spawn) : Animated(coast, spawn, {-6, -9, 12, 9}) {}

    void meet(Fox& fox, Score& /*score*/) override {
        if (!fox.is_falling() || fox.position().y > position().y - 2) return fox.hurt(position());
        fox.bounce(4);
        coast_.sound("stomp");
        coast_.spark("puff", position() - Vec2{0, 5});
        coast_.scene.remove(actor);
    }
};

/// Walks to and fro near its home, and turns at walls, ledges and thorns.
class Beetle final : public Enemy {
public:
    using Enemy::Enemy;

    void update() override {
        const MoveResult moved = coast_.world.move_and_slide(actor, {0.375 * heading_, 2});
        const auto ahead = coast_.world.cast_ray(moved.position + Vec2{8.0 * heading_, -8}, {0, 12},
                                                 {.triggers = true, .ignore = actor});
        const bool is_safe = ahead && coast_.class_of(ahead->tile) != "thorns" &&
                             (moved.position.x - home_) * heading_ < 28;
        if (moved.normal.x != 0 || (moved.grounded && !is_safe)) heading_ = -heading_;
        animator_.play("beetle", heading_ < 0 ? Flip::horizontal : Flip::none);
        coast_.scene.edit(actor).pivot.y -= moved.foot_gap;
    }

private:
    double home_ = position().x;
    int heading_ = -1;
};

class Wasp final : public Enemy {
public:
    Wasp(Coast& coast, const Spawn& spawn) : Enemy(coast, spawn), swing_(spawn) {}

    void update() override {
        coast_.world.move_and_slide(actor, swing_.next() - position());
        animator_.play("wasp", Flip::horizontal);
    }

private:
    Swing swing_;
};

class Mushroom final : public Animated {
public:
    Mushroom(Coast& coast, const Spawn& spawn) : Animated(coast, spawn, {-8, -11, 16, 11}) {}

    void update() override { animator_.play(tag_); }

    void meet(Fox& fox, Score& /*score*/) override {
        if (!fox.is_falling()) return;
        fox.bounce(7.75);
        coast_.sound("spring");
        tag_ = "mushroom-bounce";
        animator_.rewind();
    }

private:
    const char* tag_ = "mushroom";
};

/// A checkpoint.
class Lantern final : public Animated {
public:
    Lantern(Coast& coast, const Spawn& spawn) : Animated(coast, spawn, {-6, -64, 12, 64}) {}

    void update() override { animator_.play(lit_ ? "lantern-lit" : "lantern"); }

    void meet(Fox& fox, Score& /*score*/) override {
        if (fox.hearts() == 0) return;
        fox.rest_at(position());
        if (lit_) return;
        lit_ = true;
        const Vec2 flame = position() - Vec2{0, 24};
        coast_.add_glow(flame);
        coast_.spark("sparkle", flame);
        coast_.sound("lantern");
    }

private:
    bool lit_ = false;
};

class Gem final : public Animated {
public:
    Gem(Coast& coast, const Spawn& spawn) : Animated(coast, spawn, {-6, -14, 12, 12}) {}

    void update() override { animator_.play("gem"); }

    void meet(Fox& /*fox*/, Score& score) override {
        ++score.gems;
        coast_.sound("gem");
        coast_.spray("sparkle", position() - Vec2{0, 8}, 4);
        coast_.scene.remove(actor);
    }
};

template <class Kind>
void spawn_all(Coast& coast, const std::string& class_name,
               std::vector<std::unique_ptr<Thing>>& things) {
    for (const Spawn& spawn : coast.level.take(class_name)) {
        things.push_back(std::make_unique<Kind>(coast, spawn));
    }
}

}  // namespace

Thing::Thing(Coast& coast, const Spawn& spawn, const Collider& collider)
    : actor(coast.scene.add(spawn.actor)), coast_(coast) {
    coast.world.add(actor, collider);
}

std::vector<std::unique_ptr<Thing>> spawn_things(Coast& coast) {
    std::vector<std::unique_ptr<Thing>> things;
    spawn_all<Raft>(coast, "raft", things);
    spawn_all<Beetle>(coast, "beetle", things);
    spawn_all<Wasp>(coast, "wasp", things);
    spawn_all<Mushroom>(coast, "mushroom", things);
    spawn_all<Lantern>(coast, "lantern", things);
    spawn_all<Gem>(coast, "gem", things);
    return things;
}

}  // namespace foxlight
