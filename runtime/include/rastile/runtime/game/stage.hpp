#pragma once
#include <rastile/runtime/collision.hpp>
#include <rastile/runtime/game/timers.hpp>
#include <rastile/runtime/scene.hpp>

#include <vector>

namespace rastile {

class Game;
class Level;

/// One screen of a game, such as its title, a level or a menu. Derive from it, and fill `scene` in
/// the constructor. A game has a stack of stages, of which the top one runs.
class Stage {
    friend class Game;
    friend class Level;

    // First, so that it outlives a level that a timer holds.
    std::vector<Level*> levels_;

public:
    explicit Stage(Game& owner) : game(owner) {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    virtual ~Stage() = default;

    /// One tick, 1/60 s. It comes after the timers, and before the frame is drawn.
    virtual void update() {}
    /// The stage has come to the top: for the first time, or because the one above it left.
    virtual void entered() {}
    /// A file of `Game::assets` was read again. Levels and pictures are already up to date.
    virtual void reloaded() {}
    /// For a stage that shows a scene other than its own.
    [[nodiscard]] virtual Scene& shown() { return scene; }

    Game& game;
    Scene scene;  ///< Its clock runs while the stage is on top; the game sets it in each tick.
    /// Call its `step` once in each `update` that moves something through it.
    CollisionWorld world{scene};
    Timers timers;
    /// If set before the stage comes to the top, the one beneath stands still behind it.
    bool see_through = false;
};

/// A change of stage. The old one stands still while the picture fades out.
struct Fade {
    int ticks = 0;  ///< Out, and as many in again. With 0, the change shows in the next frame.
    Color color = black;
};

}  // namespace rastile
