#pragma once
#include "look.hpp"
#include "progress.hpp"

namespace rainbell {

/// Hearts, keys, the level's name, and a minimap: a second camera that sees only a chart.
class Hud {
public:
    Hud(Stage& stage, const Map& level);
    void show(const Progress& progress, Vec2 hero);

private:
    Stage& stage_;
    std::vector<ActorId> hearts_;
    ActorId key_;
    ActorId clapper_;
    FollowCamera minimap_;
    ShapeId marker_;
};

}  // namespace rainbell
