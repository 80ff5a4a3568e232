#pragma once
#include "coast.hpp"
#include "menus.hpp"

namespace foxlight {

class Title final : public Coast {
public:
    explicit Title(Game& owner);

    void entered() override;
    void update() override;
};

void open_pause_screen(Game& game);

/// Night falls, the lamp turns, and the score is shown.
class Ending final : public Coast {
public:
    Ending(Game& owner, Score score);

    void entered() override;
    void update() override;

private:
    void show_score();

    Score score_;
    Vec2 lamp_;
    ActorId beam_;
    double beam_degrees_ = 120;
    bool score_shown_ = false;
};

}  // namespace foxlight
