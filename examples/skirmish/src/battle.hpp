#pragma once
#include "keep.hpp"

namespace emberkeep {

using Names = std::vector<std::string>;  ///< One for each player.

/// The game itself: clear each room and light its brazier, and then defeat the king.
class Battle final : public Keep {
public:
    Battle(Game& owner, Names names);

    void entered() override;
    void update() override;
    void update_frozen() override;

    std::vector<Fighter> monsters;

private:
    void steer_hero(std::size_t player);
    void steer_monster(Fighter& monster);
    void land_blow(const Fighter& striker, std::vector<Fighter>& targets);
    void light(Point brazier);
    void spawn(const Breed& breed, Point room);
    void announce(std::string words);
    void add_chart(Point corner);
    void add_gauge(int icon, int count, Point corner, const std::function<int()>& lit);
    void end(bool won);

    Names names_;
    std::vector<DistanceField> trails_;  ///< One leads to each hero.
    std::vector<ActorId> doubles_;       ///< Faint copies of the heroes, in front of the walls.
    int ticks_ = 0;
    int slain_ = 0;
    bool over_ = false;

    TextId news_ = say("", 190, gold);
    TimerId news_timer_{};
};

}  // namespace emberkeep
