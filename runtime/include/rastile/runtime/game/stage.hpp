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
    friend class StageStack;

    // First, so that it outlives a level that a timer holds.
    std::vector<Level*> levels_;
    int frozen_ticks_ = 0;

public:
    explicit Stage(Game& owner) : game(owner) {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    virtual ~Stage() = default;

    /// Called once a tick (1/60 s), after the timers and before the frame is drawn.
    virtual void update() {}
    /// Called when the stage becomes the top one: at first, and whenever the one above it is
    /// popped.
    virtual void entered() {}
    /// Called after a hot reload. Levels and images are already up to date.
    virtual void reloaded() {}
    /// Called in place of `update` during a `freeze`, to shake the camera or to note a press.
    virtual void update_frozen() {}
    /// The scene to draw. Override it to show a scene other than `scene`.
    [[nodiscard]] virtual Scene& shown() { return scene; }

    /// Hit stop: holds the scene's clock, the timers and `update` for the next `ticks` ticks. It
    /// replaces an earlier freeze, so 0 ends one.
    void freeze(int ticks) noexcept { frozen_ticks_ = ticks; }

    Game& game;
    Scene scene;  ///< Its clock runs while the stage is on top; the game sets it in each tick.
    /// Call its `step` once in each `update` that moves something through it.
    CollisionWorld world{scene};
    Timers timers;
    /// Show the stage beneath, frozen, behind this one. Set it before this stage becomes the top
    /// one.
    bool see_through = false;
};

/// A fade between two stages. The old stage is frozen while it fades out.
struct Fade {
    int ticks = 0;  ///< The length of the fade-out, and of the fade-in. 0 for a cut.
    Color color = black;
};

}  // namespace rastile
