#pragma once
#include "fighter.hpp"
#include "fog.hpp"

namespace emberkeep {

inline constexpr Color gold = Color::rgb(0xFBD858);
inline constexpr Color chalk = Color::rgb(0xC8C4D6);
inline constexpr Border panel_border{3, 3, 3, 3};

/// A stage in a new dungeon, in which the first brazier burns. Every screen is one.
class Keep : public Stage {
public:
    explicit Keep(Game& owner);

    Dungeon dungeon{*this};
    std::vector<Fighter> heroes;
    std::vector<Point> cold_braziers = dungeon.braziers;

protected:
    void add_heroes(std::size_t count);
    void kindle(Point brazier);
    void burst(Vec2 place, Color color, int count);
    void play(const std::string& sound);
    void add_panel(Rect area);
    /// Adds a line of text in the middle of the screen.
    TextId say(std::string words, int y, Color color = chalk, int size = 1);
    /// Ends a tick: moves the camera towards a place, and lifts the fog round the heroes.
    void look_at(Vec2 place);

    Fog fog_{*this, dungeon};
    FollowCamera camera_{scene, {.view = game.size(), .smoothing = 0.88}};

private:
    void add_halo(Vec2 place, double size);

    std::map<std::uint32_t, EmitterId> sparks_;  ///< One emitter makes all the bursts of a colour.
};

}  // namespace emberkeep
