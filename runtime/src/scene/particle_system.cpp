#include "scene/particle_system.hpp"

#include <rastile/core/random.hpp>

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace rastile {
namespace {

constexpr std::int64_t whole_birth = 1'000'000;
constexpr int largest_side = 256;  ///< Of a particle. The renderer keeps a picture for each stage.

double most_of(Emitter::Range range) {
    return std::max(range.from, range.to);
}

/// Holds every place that a particle born at `position` can come to.
Rect reach_from(const Emitter& emitter, Vec2 position) {
    const double seconds = most_of(emitter.life_ms) / 1000;
    const auto travel = [&](int side, double gravity) {
        return snap(side / 2.0 +
                    (most_of(emitter.speed) + std::abs(gravity) * seconds / 2) * seconds) +
               3;
    };
    return inflated(Rect::at(snap(position), {1, 1}),
                    Point{travel(emitter.area.width, emitter.gravity.x),
                          travel(emitter.area.height, emitter.gravity.y)});
}

Particle make_particle(const Emitter& emitter, std::uint64_t number, Vec2 position) {
    RandomSource random(RandomSource(emitter.seed).next() ^ number);
    const auto within = [&](Emitter::Range range) {
        return range.from + (range.to - range.from) * random.fraction();
    };
    const Vec2 offset{emitter.area.width * within({-0.5, 0.5}),
                      emitter.area.height * within({-0.5, 0.5})};
    const int life_ms = snap(within(emitter.life_ms) + 0.5);
    const double speed = within(emitter.speed) / 1000;
    const Vec2 velocity = direction(within(emitter.angle)) * speed;
    const Vec2 acceleration = emitter.gravity * 1e-6 - velocity * (emitter.drag / life_ms);
    return {.origin = snap(position + offset),
            .velocity = nearest_pixel(velocity * 0x1p24),
            .curve = nearest_pixel(acceleration * 0x1p31),
            .aging = static_cast<std::uint32_t>(
                ceil_div<std::int64_t>(std::int64_t{Particle::stages} << 26, life_ms))};
}

}  // namespace

std::string emitter_fault(const Emitter& emitter) {
    std::string fault;
    const auto check = [&](const char* name, std::initializer_list<double> values, int lowest,
                           int highest) {
        if (!std::ranges::all_of(values,
                                 [&](double value) { return value >= lowest && value <= highest; }))
            fault = fmt::format("{} must be from {} to {}", name, lowest, highest);
    };
    constexpr int fastest = Emitter::greatest_speed;
    const Vec2 area{1.0 * emitter.area.width, 1.0 * emitter.area.height};
    check("rate", {emitter.rate}, 0, Emitter::greatest_capacity);
    check("capacity", {1.0 * emitter.capacity}, 1, Emitter::greatest_capacity);
    check("life_ms", {emitter.life_ms.from, emitter.life_ms.to}, 1, Emitter::longest_life_ms);
    check("speed", {emitter.speed.from, emitter.speed.to}, 0, fastest);
    check("angle", {emitter.angle.from, emitter.angle.to}, -1'000'000, 1'000'000);
    check("drag", {emitter.drag}, 0, 1);
    check("gravity", {emitter.gravity.x, emitter.gravity.y}, -fastest, fastest);
    check("area", {area.x, area.y}, 0, 1 << 16);
    for (const double scale : emitter.scales) check("scales", {scale}, 0, largest_side);

    const double scale = emitter.scales.empty() ? 1 : std::ranges::max(emitter.scales);
    const auto check_size = [&](const Sprite& sprite) {
        if (std::max(sprite.size().width, sprite.size().height) * scale > largest_side)
            fault =
                fmt::format("image and scales must keep a particle within {0} x {0}", largest_side);
    };
    check_size(emitter.sprite);
    if (emitter.animation) {
        for (const AnimationFrame& frame : *emitter.animation) check_size(frame.sprite);
    }
    return fault;
}

ParticleSystem::ParticleSystem(Emitter settings, SceneClock clock)
    : emitter(std::move(settings)), clock_(clock) {}

void ParticleSystem::catch_up(SceneClock clock) {
    if (clock.rewinds != clock_.rewinds) {
        oldest_ = born_ = 0;
        next_birth_ = 0;
        earlier_ = latest_ = {};
        clock_.time_ms = clock.rewound_to_ms;
    }
    // A longer wait is cut short, so that the sums below cannot overflow.
    const auto elapsed = static_cast<std::int64_t>(std::min<std::uint64_t>(
        static_cast<std::uint64_t>(clock.time_ms) - static_cast<std::uint64_t>(clock_.time_ms),
        1U << 31));
    clock_ = clock;
    if (elapsed > Emitter::longest_life_ms) oldest_ = born_;
    // The renderer reports the fault.
    if (!emitter_fault(emitter).empty()) return;
    if (std::ssize(ring_) != emitter.capacity) {
        ring_.resize(emitter.capacity);
        oldest_ = born_;
    }

    const auto rate = static_cast<std::int64_t>(std::llround(emitter.rate * 1000));
    const std::int64_t made = next_birth_ + rate * elapsed;
    const std::int64_t births = made / whole_birth;
    next_birth_ = made % whole_birth;
    if (births > 0) {
        // Those that have been replaced already are only counted.
        const std::int64_t kept = std::min<std::int64_t>(births, emitter.capacity);
        if (kept < births) oldest_ = born_ += births - kept;
        for (std::int64_t younger = kept - 1; younger >= 0; --younger) {
            add_particle(clock.time_ms - (younger * whole_birth + next_birth_) / rate,
                         emitter.position);
        }
        note_reach(emitter.position);
    }
    retire_oldest();
}

void ParticleSystem::burst(int count, Vec2 position) {
    if (count <= 0 || !emitter_fault(emitter).empty()) return;
    for (int left = std::min(count, emitter.capacity); left > 0; --left)
        add_particle(clock_.time_ms, position);
    note_reach(position);
}

void ParticleSystem::add_particle(std::int64_t born_ms, Vec2 position) {
    Particle& particle = ring_[born_ % ring_.size()];
    particle = make_particle(emitter, born_, position);
    particle.born_ms = static_cast<std::uint32_t>(born_ms);
    if (++born_ - oldest_ > ring_.size()) ++oldest_;
}

void ParticleSystem::retire_oldest() {
    for (; oldest_ < born_; ++oldest_) {
        const Particle& particle = ring_[oldest_ % ring_.size()];
        if (particle.stage(particle.age_at(clock_.time_ms)) < Particle::stages) break;
    }
}

void ParticleSystem::note_reach(Vec2 position) {
    if (earlier_.reach.empty() || clock_.time_ms > earlier_.ends_ms)
        earlier_ = std::exchange(latest_, {{}, clock_.time_ms});
    latest_ = {latest_.reach.united(reach_from(emitter, position)),
               std::max(latest_.ends_ms, clock_.time_ms + snap(most_of(emitter.life_ms)) + 2)};
}

std::array<std::span<const Particle>, 2> ParticleSystem::particles() const {
    if (oldest_ == born_) return {};
    const auto first = static_cast<std::size_t>(oldest_ % ring_.size());
    const auto count = static_cast<std::size_t>(born_ - oldest_);
    const std::size_t before_end = std::min(count, ring_.size() - first);
    return {std::span(ring_).subspan(first, before_end),
            std::span(ring_).first(count - before_end)};
}

Rect ParticleSystem::reach() const {
    return earlier_.reach.united(latest_.reach).united(reach_from(emitter, emitter.position));
}

}  // namespace rastile
