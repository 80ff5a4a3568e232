#pragma once
#include <rastile/runtime/game/game.hpp>

#include <functional>
#include <utility>

#include "support/support.hpp"

namespace rastile::test {

/// A stage of one colour, whose ticks a test scripts.
class Scripted : public Stage {
public:
    explicit Scripted(Game& owner, Color color = black, std::function<void(Scripted&)> script = {})
        : Stage(owner), on_update(std::move(script)) {
        scene.set_background(color);
    }

    void update() override {
        ++updates;
        if (on_update) on_update(*this);
    }
    void entered() override { ++entries; }
    void reloaded() override { ++reloads; }

    std::function<void(Scripted&)> on_update;
    int updates = 0;
    int entries = 0;
    int reloads = 0;
};

inline constexpr Color pure_red{255, 0, 0};
inline constexpr Color pure_green{0, 255, 0};
inline constexpr Color pure_blue{0, 0, 255};

inline Color color_at(const Game& game, int x = 0, int y = 0) {
    return unpremultiply(game.frame().at(x, y));
}

/// Pushes a `Scripted` stage, and runs its first tick.
inline Scripted& start_scripted(Game& game, std::function<void(Scripted&)> script = {}) {
    game.push<Scripted>({}, black, std::move(script));
    game.step();
    return *game.top<Scripted>();
}

}  // namespace rastile::test
