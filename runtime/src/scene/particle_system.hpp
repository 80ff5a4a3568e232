#pragma once
#include <rastile/runtime/particles.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace rastile {

/// A particle as it was born. Its place follows from its age, so nothing has to step it.
struct Particle {
    /// A life is divided into this many stages, each with one look.
    static constexpr std::uint32_t stages = 32;

    Point origin;
    Point velocity;             ///< In 2^-24 pixels a millisecond.
    Point curve;                ///< Half its acceleration, in 2^-32 pixels a millisecond squared.
    std::uint32_t born_ms = 0;  ///< The clock's low bits.
    std::uint32_t aging = 0;    ///< In 2^-26 stages a millisecond.

    [[nodiscard]] std::uint32_t age_at(std::int64_t time_ms) const {
        return static_cast<std::uint32_t>(time_ms) - born_ms;
    }
    /// `stages` or more once it has died.
    [[nodiscard]] std::uint64_t stage(std::uint32_t age) const {
        return std::uint64_t{age} * aging >> 26;
    }
    /// The nearest pixel. It must be alive.
    [[nodiscard]] Point position(std::uint32_t age) const {
        const auto travel = [age](std::int64_t speed, std::int64_t bend) {
            return static_cast<int>(((speed * 256 + bend * age) * age + (1LL << 31)) >> 32);
        };
        return origin + Point{travel(velocity.x, curve.x), travel(velocity.y, curve.y)};
    }
};

/// A scene's clock, as far as particles need to know it.
struct SceneClock {
    std::int64_t time_ms = 0;
    std::uint64_t rewinds = 0;       ///< How often it has been set back,
    std::int64_t rewound_to_ms = 0;  ///< and to what, the last time.
};

/// An emitter and its particles.
///
/// It is brought up to date only when it is drawn or edited, so one that is out of view costs
/// nothing. Its particles do not depend on how often that happens.
class ParticleSystem {
public:
    ParticleSystem(Emitter settings, SceneClock clock);

    Emitter emitter;

    /// Adds the particles that `rate` has made since the last call. It must precede each edit.
    void catch_up(SceneClock clock);
    /// Adds particles at the time of the last `catch_up`.
    void burst(int count, Vec2 position);

    /// From the oldest to the newest. Some may have died.
    [[nodiscard]] std::array<std::span<const Particle>, 2> particles() const;
    /// Holds every place that a particle can come to, until the next edit or burst.
    [[nodiscard]] Rect reach() const;

private:
    void add_particle(std::int64_t born_ms, Vec2 position);
    void note_reach(Vec2 position);
    void retire_oldest();

    SceneClock clock_;
    std::vector<Particle> ring_;  ///< The nth particle is in place n modulo the size.
    std::uint64_t oldest_ = 0;
    std::uint64_t born_ = 0;
    std::int64_t next_birth_ = 0;  ///< How much of the next particle is made, in millionths.

    /// The reach of some particles, and when the last of them dies.
    struct Generation {
        Rect reach;
        std::int64_t ends_ms = 0;
    };
    Generation earlier_;
    Generation latest_;
};

/// What is out of range in an emitter, such as "drag must be from 0 to 1". Its first word is the
/// key in a scene file. Empty if nothing is.
[[nodiscard]] std::string emitter_fault(const Emitter& emitter);

}  // namespace rastile
