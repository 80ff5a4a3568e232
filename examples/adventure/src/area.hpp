#pragma once
#include <list>

#include "hero.hpp"
#include "hud.hpp"
#include "progress.hpp"
#include "thing.hpp"

namespace rainbell {

/// One level of the world, being played.
class Area : public Stage {
public:
    Area(Game& owner, Progress so_far);

    void entered() override;
    void update() override;

    template <class Kind>
    void add(const Spawn& spawn) {
        auto thing = std::make_unique<Kind>(*this, spawn);
        thing->animate();
        if (!thing->gone) things.push_back(std::move(thing));
    }
    template <class Kind>
    void add_all(const std::string& entity_name) {
        for (const Spawn& spawn : level.take(entity_name)) add<Kind>(spawn);
    }
    /// For a small thing that the level does not list.
    [[nodiscard]] static Spawn spawn_at(const std::string& entity_name, Vec2 position);
    [[nodiscard]] std::vector<Thing*> things_in(Rect box);

    /// Plays an animation once.
    void flash(const std::string& tag, Vec2 position);
    void say(const std::string& speaker, std::vector<std::string> pages,
             const std::string& item = {});
    /// Notes a deed, and saves the game.
    void remember(const std::string& deed);
    void travel(const Map& destination, Vec2 entrance);

    Progress progress;
    Level level;
    Hero hero;
    FollowCamera camera;
    std::list<std::unique_ptr<Thing>> things;

private:
    void add_scenery();
    void cross_edge();
    [[nodiscard]] Thing* thing_of(ActorId actor) const;

    Hud hud_;
    bool leaving_ = false;
};

}  // namespace rainbell
