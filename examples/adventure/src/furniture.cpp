#include <algorithm>

#include "area.hpp"
#include "screens.hpp"

namespace rainbell {
namespace {

constexpr Collider passable{.response = Response::trigger};

std::vector<std::string> strings_in(const Properties& list) {
    std::vector<std::string> strings;
    for (const Property& item : list) {
        if (const auto* text = std::get_if<std::string>(&item.value)) strings.push_back(*text);
    }
    return strings;
}

struct Talker : Thing {
    Talker(Area& owner, const Spawn& spawn)
        : Thing(owner, spawn, spawn.object.properties.get_string("who", "Sign")) {}

    [[nodiscard]] bool usable() const override { return true; }
    void used() override {
        const bool later = area.progress.has(entity.properties.get_string("after"));
        area.say(tag_ == "Sign" ? "" : tag_,
                 strings_in(entity.properties.get_members(later ? "later_lines" : "lines")));
    }
};

struct Chest : Thing {
    Chest(Area& owner, const Spawn& spawn)
        : Thing(owner, spawn, owner.progress.has(spawn.object.iid) ? "opened" : "Chest") {}

    [[nodiscard]] bool usable() const override { return tag_ == "Chest"; }
    void used() override {
        const std::string item = entity.properties.get_string("item", "Key");
        Progress& progress = area.progress;
        progress.deeds.insert(item);
        if (item == "Key") ++progress.keys;
        if (item == "Heart") progress.hearts = progress.most_hearts();
        tag_ = "opened";
        area.remember(entity.iid);
        play(area.game, "treasure");
        area.say("", {entity.properties.get_string("text")}, item);
    }
};

struct Door : Thing {
    Door(Area& owner, const Spawn& spawn) : Thing(owner, spawn, "", passable) {
        area.scene.edit(actor).visible = false;
    }

    void touched() override {
        const auto [level, door] =
            area.game.assets.world(world_file)->find_entity(entity.properties.get_string("to"));
        if (door == nullptr) return;
        const Properties& spot = door->properties.get_members("arrival");
        const Vec2 feet{spot.get_number("cx") + 0.5, spot.get_number("cy") + 0.75};
        area.travel(*level, to_vec2(level->position) + feet * cell);
    }
};

struct Gate : Thing {
    Gate(Area& owner, const Spawn& spawn) : Thing(owner, spawn, "Gate") {
        gone = area.progress.has(entity.iid);
    }

    [[nodiscard]] bool usable() const override { return true; }
    void used() override {
        if (area.progress.keys == 0)
            return area.say("", {"It is locked. There must be a key somewhere."});
        --area.progress.keys;
        play(area.game, "gate");
        area.flash("puff", position());
        finish_for_good();
    }
};

struct Bars : Thing {
    Bars(Area& owner, const Spawn& spawn)
        : Thing(owner, spawn, "Bars"),
          openers(strings_in(entity.properties.get_members("opened_by"))) {
        gone = area.progress.has(entity.iid);
    }

    void update() override {
        for (const auto& thing : area.things) {
            if (!thing->satisfied() && std::ranges::count(openers, thing->entity.iid) > 0) return;
        }
        play(area.game, "solved");
        area.camera.shake(2, 20);
        area.flash("puff", position());
        finish_for_good();
    }

    std::vector<std::string> openers;
};

struct Boulder : Thing {
    Boulder(Area& owner, const Spawn& spawn) : Thing(owner, spawn, "Boulder") {}

    void touched() override {
        const Vec2 way = area.hero.facing();
        if (steps_left > 0 || dot(position() - area.hero.position(), way) < 4 || ++pushed < 12)
            return;
        pushed = 0;
        if (!area.world.query_box(position() + way * cell - Vec2{7, 15}, {14, 14}).empty()) return;
        area.world.set_velocity(actor, way);
        steps_left = cell;
        play(area.game, "scrape");
    }

    void update() override {
        if (steps_left-- <= 0) area.world.set_velocity(actor, {});
        steps_left = std::max(steps_left, 0);
    }

    int pushed = 0;
    int steps_left = 0;
};

struct Plate : Thing {
    Plate(Area& owner, const Spawn& spawn) : Thing(owner, spawn, "Plate", passable) {
        area.scene.edit(actor).z = floor_z;
    }

    [[nodiscard]] bool satisfied() const override { return tag_ == "pressed"; }
    void update() override {
        const bool covered = std::ranges::any_of(area.things, [&](const auto& thing) {
            return thing->entity.class_name == "Boulder" && thing->position() == position();
        });
        if (covered && !satisfied()) play(area.game, "heart");
        tag_ = covered ? "pressed" : "Plate";
    }
};

struct Bush : Thing {
    Bush(Area& owner, const Spawn& spawn) : Thing(owner, spawn, "Bush") {}

    void struck(Vec2 /*push*/) override {
        gone = true;
        play(area.game, "rustle");
        area.flash("leaves", position());
        drop_loot(area, position());
    }
};

struct Berry : Thing {
    Berry(Area& owner, const Spawn& spawn) : Thing(owner, spawn, "drop", passable) {}

    void touched() override {
        gone = true;
        area.progress.hearts = std::min(area.progress.hearts + 1, area.progress.most_hearts());
        play(area.game, "heart");
    }
};

struct Bell : Thing {
    Bell(Area& owner, const Spawn& spawn) : Thing(owner, spawn, "") {}

    [[nodiscard]] bool usable() const override { return true; }
    void used() override {
        if (!area.progress.has("Clapper"))
            return area.say("", {"The Rainbell swings without a sound. Its clapper is gone."});
        area.game.audio.stop_music();
        play(area.game, "bell");
        area.game.replace<Ending>({110, cream}, area.progress);
    }
};

}  // namespace

void drop_loot(Area& area, Vec2 position) {
    const bool needed = area.progress.hearts < area.progress.most_hearts();
    if (area.game.random.chance(needed ? 0.5 : 0.1))
        area.add<Berry>(Area::spawn_at("Berry", position));
}

void spawn_furniture(Area& area) {
    area.add_all<Talker>("Talker");
    area.add_all<Chest>("Chest");
    area.add_all<Door>("Door");
    area.add_all<Gate>("Gate");
    area.add_all<Bars>("Bars");
    area.add_all<Boulder>("Boulder");
    area.add_all<Plate>("Plate");
    area.add_all<Bush>("Bush");
    area.add_all<Bell>("Bell");
}

}  // namespace rainbell
