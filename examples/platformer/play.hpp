#pragma once
#include "hud.hpp"
#include "things.hpp"

namespace foxlight {

/// The run from the meadow to the lighthouse.
class Play final : public Coast {
public:
    explicit Play(Game& owner);

    void update() override;

private:
    [[nodiscard]] Score count_treasure() const;
    void touch_tile(const TileContact& contact);
    void touch_actor(ActorId other);
    void follow_fox();

    Fox fox_{*this};
    std::vector<std::unique_ptr<Thing>> things_ = spawn_things(*this);
    Score score_ = count_treasure();
    Hud hud_{*this, score_};
    ActorId door_;
    double look_ahead_ = 0;
};

}  // namespace foxlight
