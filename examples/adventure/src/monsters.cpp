#include <algorithm>

#include "area.hpp"

namespace rainbell {
namespace {

struct Monster : Thing {
    Monster(Area& owner, const Spawn& spawn, std::string tag, int blows, Movement movement = {},
            const char* sheet = "cast.json")
        : Thing(owner, spawn, std::move(tag), {.movement = movement}, sheet), life(blows) {}

    /// Gives this tick's step.
    virtual Vec2 think() = 0;
    virtual void defeated() { drop_loot(area, position()); }

    void update() override {
        if (dazed > 0) --dazed;
        area.scene.edit(actor).paint.tint = dazed % 6 >= 3 ? Color::rgb(0x90A8FF) : white;
        const Vec2 step = think();
        // It stays in the level, though the paths lead out of it.
        const Vec2 move = dazed > 0 ? knock * (dazed / 6.0) : step;
        if (area.level.bounds().contains(snap(position() + move * cell)))
            area.world.move_and_slide(actor, move);
    }

    void touched() override {
        if (dazed == 0) area.hero.hurt(position());
    }

    void struck(Vec2 push) override {
        if (dazed > 0 || gone) return;
        dazed = 18;
        knock = push;
        gone = --life == 0;
        play(area.game, gone ? "quench" : "hit");
        if (!gone) return;
        area.flash("puff", position());
        defeated();
    }

    [[nodiscard]] Vec2 to_hero() const { return area.hero.position() - position(); }

    int life;
    int dazed = 0;
    Vec2 knock;
};

/// Rests, and then hops: at Pip if Pip is near.
struct Cinder : Monster {
    Cinder(Area& owner, const Spawn& spawn) : Monster(owner, spawn, "Cinder", 2) {}

    Vec2 think() override {
        if (tag_ == "hop" && animator_.finished()) {
            tag_ = "Cinder";
            rest = area.game.random.between(20, 60);
        } else if (tag_ == "Cinder" && --rest <= 0) {
            tag_ = "hop";
            way = length(to_hero()) < 90 ? normalized(to_hero())
                                         : direction(area.game.random.between(0, 359)) * 0.5;
        }
        return tag_ == "hop" ? way * 1.1 : Vec2{};
    }

    int rest = 40;
    Vec2 way;
};

/// Flutters over walls and water, and goes home when Pip leaves.
struct Moth : Monster {
    Moth(Area& owner, const Spawn& spawn)
        : Monster(owner, spawn, "Moth", 1, {.unstoppable = true}), home(position()) {
        area.scene.edit(actor).z = air_z;
    }

    Vec2 think() override {
        const Vec2 goal = length(area.hero.position() - home) < 90 ? to_hero() : home - position();
        velocity = velocity * 0.96 + normalized(goal) * 0.035;
        return velocity + direction(angle += 7) * 0.6;
    }

    Vec2 home;
    Vec2 velocity;
    double angle = 0;
};

/// Crouches, leaps at Pip, and shakes off a cinder where he lands. He is out of reach in the air.
struct King : Monster {
    King(Area& owner, const Spawn& spawn) : Monster(owner, spawn, "idle", 9, {}, "king.json") {
        gone = area.progress.has(entity.iid);
    }

    Vec2 think() override {
        awake = awake || length(to_hero()) < 70;
        if (tag_ == "idle" && awake && --rest <= 0) {
            tag_ = "crouch";
        } else if (tag_ == "crouch" && animator_.finished()) {
            tag_ = "leap";
            way = normalized(to_hero()) * std::min(length(to_hero()) / 38, 2.4);
        } else if (tag_ == "leap" && animator_.finished()) {
            land();
        }
        return tag_ == "leap" ? way : Vec2{};
    }

    void land() {
        tag_ = "idle";
        rest = 15 + 6 * life;
        area.camera.shake(4, 16);
        play(area.game, "thud");
        const auto is_cinder = [](const auto& thing) {
            return thing->entity.class_name == "Cinder";
        };
        if (std::ranges::count_if(area.things, is_cinder) < 3)
            area.add<Cinder>(Area::spawn_at("Cinder", position()));
    }

    void touched() override {
        if (tag_ != "leap") Monster::touched();
    }

    void struck(Vec2 push) override {
        if (tag_ != "leap") Monster::struck(push);
    }

    void defeated() override {
        for (int angle = 0; angle < 360; angle += 60)
            area.flash("puff", position() + direction(angle) * 14 - Vec2{0, 8});
        area.camera.shake(5, 40);
        finish_for_good();
    }

    bool awake = false;
    int rest = 10;
    Vec2 way;
};

}  // namespace

void spawn_monsters(Area& area) {
    area.add_all<Cinder>("Cinder");
    area.add_all<Moth>("Moth");
    area.add_all<King>("King");
}

}  // namespace rainbell
