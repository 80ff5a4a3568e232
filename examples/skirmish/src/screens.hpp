#pragma once
#include "battle.hpp"
#include "menus.hpp"

namespace emberkeep {

[[nodiscard]] GameOptions game_options();
void open_pause_screen(Game& game);

/// Asks how many will play, and then for their names.
class Title final : public Keep {
public:
    explicit Title(Game& owner);

    void entered() override;
    void update() override;

private:
    void choose();
    void take_name();

    int choice_ = 0;
    Names names_;  ///< The last one is being typed.
    TextId line_;
    TextId hint_;
};

struct Outcome {
    Names names;
    bool won = false;
    int slain = 0;
    int seconds = 0;
};

class Ending final : public Keep {
public:
    Ending(Game& owner, Outcome result);

    void entered() override;
    void update() override;

    const Outcome outcome;

private:
    bool may_leave_ = false;
};

}  // namespace emberkeep
