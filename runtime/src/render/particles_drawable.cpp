#include "render/particles_drawable.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <utility>

#include "core/spelling.hpp"
#include "render/blit_batch.hpp"

namespace rastile {
namespace {

/// Finding where a few particles are saves repainting the space between them. With more than this,
/// it would cost more than it saves.
constexpr std::size_t most_tracked_particles = 1024;
constexpr std::size_t most_clusters = 128;

[[noreturn]] void fail_on_emitter(const Emitter& emitter, const std::string& fault) {
    throw Error(
        "bad-argument",
        fmt::format("in {}, {}",
                    emitter.name.empty() ? "an emitter" : "the emitter " + in_quotes(emitter.name),
                    fault),
        "change that value");
}

/// The value of a gradient at a stage. `mix(a, b, part)` goes from a to b as `part` goes to 1.
template <class Value, class Mix>
Value at_stage(const std::vector<Value>& stops, Value otherwise, std::size_t stage,
               const Mix& mix) {
    if (stops.empty()) return otherwise;
    constexpr std::size_t last = Particle::stages - 1;
    const std::size_t along = stage * (stops.size() - 1);
    if (along % last == 0) return stops[along / last];
    return mix(stops[along / last], stops[along / last + 1],
               static_cast<double>(along % last) / last);
}

double mix_numbers(double a, double b, double part) {
    return a + (b - a) * part;
}

Color mix_colors(Color a, Color b, double part) {
    const auto channel = [&](std::uint8_t Color::*member) {
        return static_cast<std::uint8_t>(snap(mix_numbers(a.*member, b.*member, part) + 0.5));
    };
    return {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

const Sprite& sprite_at_stage(const Emitter& emitter, std::size_t stage) {
    static const Sprite white_pixel(Image({1, 1}, premultiply(white)));
    if (!emitter.animation || emitter.animation->empty())
        return emitter.sprite.empty() ? white_pixel : emitter.sprite;
    std::int64_t length = 0;
    for (const AnimationFrame& frame : *emitter.animation) length += frame.duration_ms;
    const std::int64_t time_ms = length * static_cast<std::int64_t>(stage) / Particle::stages + 1;
    return (*emitter.animation)[frame_at(*emitter.animation, time_ms)].sprite;
}

Rect box_of_blit(const Blit& blit) {
    return {blit.x, blit.y, blit.block->width, blit.block->height};
}

}  // namespace

bool ParticlesDrawable::has_look_of(const Emitter& emitter) const {
    return look_ && look_->sprite == emitter.sprite && look_->animation == emitter.animation &&
           look_->colors == emitter.colors && look_->scales == emitter.scales;
}

void ParticlesDrawable::prepare_stages(const Emitter& emitter, const Kernels& kernels,
                                       FrameStats& stats) {
    look_.reset();
    swarm_.blits = {};
    largest_ = {};
    DrawCounts counts;
    for (std::size_t stage = 0; stage < Particle::stages; ++stage) {
        const Sprite& sprite = sprite_at_stage(emitter, stage);
        const double scale = at_stage(emitter.scales, 1.0, stage, mix_numbers);
        // The sprite's centre goes to the centre of the particle's pixel, or for an even size its
        // corner.
        const Vec2 centre = to_vec2(Point{sprite.size().width, sprite.size().height}) * 0.5;
        const auto middle = [&](double half) { return snap(2 * half * scale + 0.5) % 2 * 0.5; };
        const Picture picture =
            make_picture(prepared(sprite, Flip::none),
                         Transform{.pivot = centre,
                                   .scale = {scale, scale},
                                   .offset = {middle(centre.x), middle(centre.y)}});
        const Size size = picture.bounds.size();

        stages_[stage] = {};
        if (size.empty()) continue;

        Image image(size);
        Canvas(image, kernels, counts, picture.bounds.origin())
            .draw(picture, {}, {.tint = at_stage(emitter.colors, white, stage, mix_colors)});
        pictures_[stage] = Sprite(std::move(image));
        const Block& block = prepared(pictures_[stage], Flip::none);
        if (block.coverage == Coverage::empty) continue;
        stages_[stage] = {&block, picture.bounds.x, picture.bounds.y};
        largest_ = largest_.united(box_of_blit(stages_[stage]));
    }
    stats.pixels_written += counts.pixels;
    look_ = {emitter.sprite, emitter.animation, emitter.colors, emitter.scales};
}

Rect ParticlesDrawable::place_particles(const ParticleSystem& system, std::size_t& count) {
    Point least{INT32_MAX, INT32_MAX};
    Point most{INT32_MIN, INT32_MIN};
    Blit* next = spare_.data();
    const std::int64_t now = time_ms_;
    for (const std::span<const Particle> part : system.particles()) {
        for (const Particle& particle : part) {
            const std::uint32_t age = particle.age_at(now);
            const std::uint64_t stage = particle.stage(age);
            if (stage >= Particle::stages || stages_[stage].block == nullptr) continue;
            const Point at = particle.position(age);
            *next++ = {stages_[stage].block, at.x + stages_[stage].x, at.y + stages_[stage].y};
            least = {std::min(least.x, at.x), std::min(least.y, at.y)};
            most = {std::max(most.x, at.x), std::max(most.y, at.y)};
        }
    }
    count = next - spare_.data();
    if (count == 0) return {};
    return Rect::from_edges(least.x + largest_.x, least.y + largest_.y, most.x + largest_.right(),
                            most.y + largest_.bottom());
}

/// Particles that were born together are usually near each other, so each joins the box before it.
void ParticlesDrawable::note_changes(std::span<const Blit> blits, Rect bounds) {
    if (blits.size() > most_tracked_particles) return changed_.push_back(bounds);
    const std::size_t first = changed_.size();
    for (const Blit& blit : blits) {
        const Rect box = box_of_blit(blit);
        constexpr std::int64_t wasted_pixels = 2048;
        if (changed_.size() > first &&
            (changed_.size() == first + most_clusters ||
             changed_.back().united(box).area() <= changed_.back().area() + wasted_pixels)) {
            changed_.back() = changed_.back().united(box);
        } else {
            changed_.push_back(box);
        }
    }
}

bool ParticlesDrawable::refresh(const Entry& entry, const FrameContext& context,
                                FrameStats& stats) {
    const ParticleSystem& system = *std::get<Particles>(entry.thing);
    const Emitter& emitter = system.emitter;
    if (const std::string fault = emitter_fault(emitter); !fault.empty())
        fail_on_emitter(emitter, fault);
    const bool looks_different = !has_look_of(emitter) || emitter.blend != swarm_.blend;
    if (!has_look_of(emitter)) prepare_stages(emitter, context.kernels, stats);

    time_ms_ = context.time_ms;
    rewinds_ = context.rewinds;
    spare_.resize(emitter.capacity);

    changed_.reserve(2 * most_clusters);
    changed_.clear();
    std::size_t count = 0;
    const Rect bounds = emitter.visible ? place_particles(system, count) : Rect{};
    const auto blits = std::span(spare_).first(count);
    const auto is_same = [](const Blit& a, const Blit& b) {
        return a.block == b.block && a.x == b.x && a.y == b.y;
    };
    if (!std::ranges::equal(blits, swarm_.blits, is_same)) {
        note_changes(swarm_.blits, footprint_.bounds);
        note_changes(blits, bounds);
    }
    swarm_ = {blits, emitter.blend, emitter.capacity};
    blits_.swap(spare_);
    spare_.resize(emitter.capacity);

    const Rect reach = system.reach();
    const auto feet = [&] { return snap(emitter.position.y + *emitter.feet); };
    footprint_ = {
        .bounds = bounds,
        .animated_bounds =
            Rect::from_edges(reach.x + largest_.x, reach.y + largest_.y,
                             reach.right() + largest_.right(), reach.bottom() + largest_.bottom()),
        .anchoring = {emitter.space, emitter.parallax, emitter.groups},
        .z = emitter.z,
        .feet = emitter.feet ? std::optional(feet()) : std::nullopt,
        .animated = emitter.visible && (emitter.rate > 0 || !system.particles()[0].empty()),
        .changed_parts = changed_,
        .swarm = &swarm_};
    return looks_different;
}

void ParticlesDrawable::paint(const Canvas& canvas, Point anchor, const View& /*view*/) const {
    BlitBatch batch(canvas, {.blend = swarm_.blend});
    for (const auto& [block, x, y] : swarm_.blits) batch.add({block, anchor.x + x, anchor.y + y});
    batch.flush();
}

}  // namespace rastile
