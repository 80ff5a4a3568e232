#pragma once
#include "dungeon.hpp"

namespace emberkeep {

/// A kind of fighter. Distances are in pixels on the ground.
struct Breed {
    const char* sheet;
    int health;
    double speed;  ///< A tick.
    double reach;
    Color splinters;
    Filter filter;
    bool flinches = true;  ///< A blow knocks it back, and spoils its own.
};

inline constexpr Filter passes_heroes{.category = 4, .mask = ~4U};
inline constexpr Breed knight{"knight.json", 5, 1.9, 34, Color::rgb(0xEA5548), passes_heroes};
inline constexpr Breed witch{"witch.json", 5, 1.9, 34, Color::rgb(0x3CC0A4), passes_heroes};
inline constexpr Breed skeleton{"skeleton.json", 2, 1.1, 28, Color::rgb(0xF1E6C8)};
inline constexpr Breed bat{"bat.json", 1, 1.7, 22, Color::rgb(0xD09AEB)};
inline constexpr Breed king{"king.json", 20, 0.9, 48, Color::rgb(0xFBD858), {}, false};

/// A hero or a monster. They differ only in what steers them.
class Fighter {
public:
    Fighter(Stage& stage, const Breed& kind, Vec2 place);

    /// Walks along `way`, which is on the ground and at most 1 long, and starts a blow if asked to.
    /// Returns true in the tick in which a blow falls.
    bool act(Vec2 way, bool strike);
    [[nodiscard]] bool reaches(const Fighter& other) const;
    void take_blow(const Fighter& from);

    [[nodiscard]] ActorId actor() const { return animator_.actor(); }
    [[nodiscard]] Vec2 position() const { return stage_->scene.position(actor()); }
    /// The offset to a place, on the ground.
    [[nodiscard]] Vec2 way_to(Vec2 place) const { return on_ground(place - position()); }

    const Breed* breed;
    int health;
    int ticks_since_hurt = 1000;
    bool awake = false;

private:
    Stage* stage_;
    Animator animator_;
    int heading_ = 90;
    bool striking_ = false;
    Vec2 knock_;
};

}  // namespace emberkeep
