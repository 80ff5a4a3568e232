#include "render/effects/recoloring.hpp"

#include <fmt/core.h>

#include <cstring>
#include <numeric>

#include "scene/effects/checks.hpp"

namespace rastile {
namespace {

/// How many places up its colours have moved.
int cycle_position(const PaletteCycle& cycle, std::int64_t time_ms) {
    const std::int64_t steps = floor_div(time_ms, std::abs(std::int64_t{cycle.step_ms}));
    return static_cast<int>(
        floor_mod<std::int64_t>(cycle.step_ms > 0 ? steps : -steps, cycle.count));
}

[[noreturn]] void fail_on_index(const char* user, int index, const Palette& palette) {
    fail_on_effect(fmt::format("{} uses index {}, and the palette has {} colours", user, index,
                               palette.size()),
                   "give a palette with a colour for every index");
}

/// The index whose colour each index shows.
std::array<std::uint8_t, 256> cycled_indices(std::span<const PaletteCycle> cycles,
                                             std::int64_t time_ms) {
    std::array<std::uint8_t, 256> sources;
    std::iota(sources.begin(), sources.end(), std::uint8_t{0});
    for (const PaletteCycle& cycle : cycles) {
        std::uint8_t* const first = sources.data() + cycle.first;
        std::rotate(first, first + cycle.count - cycle_position(cycle, time_ms),
                    first + cycle.count);
    }
    return sources;
}

void look_up(std::span<const std::uint8_t> indices, const std::array<Pixel, 256>& colors,
             Pixel* to) {
    std::size_t n = 0;
    // Four are read before any is stored, so that they can be stored as one.
    for (; n + 4 <= indices.size(); n += 4) {
        const std::array four{colors[indices[n]], colors[indices[n + 1]], colors[indices[n + 2]],
                              colors[indices[n + 3]]};
        std::memcpy(to + n, four.data(), sizeof four);
    }
    for (; n < indices.size(); ++n) to[n] = colors[indices[n]];
}

/// Equal for two alphas that give a picture the same `Coverage` and the same ink.
int alpha_class(std::uint8_t alpha) {
    return alpha == 0 || alpha == 255 ? alpha : 1;
}

}  // namespace

Recoloring::Recoloring(const Effects& effects, std::size_t number, std::int64_t time_ms,
                       std::optional<std::int64_t> since_ms)
    : palette_(number == 0 ? &effects.palette : &effects.other_palettes[number - 1]),
      sources_(cycled_indices(effects.cycles, time_ms)) {
    for (const PaletteCycle& cycle : effects.cycles)
        cycled_end_ = std::max(cycled_end_, cycle.first + cycle.count);
    if (!since_ms) {
        stale_.set();
        return;
    }
    const auto before = cycled_indices(effects.cycles, *since_ms);
    for (int index = 0; index < cycled_end_; ++index)
        stale_[index] = sources_[index] != before[index];
}

Color Recoloring::color(std::uint8_t index, const Palette& own) const {
    if (own[index].a == 0) return own[index];
    const Palette& palette = palette_->empty() ? own : *palette_;
    const int highest = std::max<int>(index, cycled_end_ - 1);
    if (highest >= std::ssize(palette))
        fail_on_index(highest == index ? "an image" : "a cycle", highest, palette);
    return palette[sources_[index]];
}

bool cycles_advance(std::span<const PaletteCycle> cycles, std::int64_t from_ms,
                    std::int64_t to_ms) {
    return std::any_of(cycles.begin(), cycles.end(), [&](const PaletteCycle& cycle) {
        return cycle_position(cycle, from_ms) != cycle_position(cycle, to_ms);
    });
}

bool RecoloredBlock::suits(const Sprite& sprite) {
    return !sprite.empty() && sprite.image()->indexing() != nullptr;
}

void RecoloredBlock::assign(const Sprite& sprite, Flip flip) {
    image_ = sprite.image().get();
    const Rect source = sprite.source();
    size_ = flipped(source.size(), flip);
    block_ = prepared(sprite, flip);
    pixels_.resize(source.area() + block_padding);
    indices_.resize(source.area());

    const Indexing& indexing = *image_->indexing();
    const auto offset_of = [&](int x, int y) {
        const Rect place = flipped({x, y, 1, 1}, source.size(), flip);
        return std::ptrdiff_t{place.y} * size_.width + place.x;
    };
    const std::ptrdiff_t step = offset_of(1, 0) - offset_of(0, 0);
    std::array<bool, 256> used{};
    for (int y = 0; y < source.height; ++y) {
        const std::uint8_t* const from =
            &indexing.indices[static_cast<std::size_t>(source.y + y) * image_->width() + source.x];
        std::uint8_t* const to = indices_.data() + offset_of(0, y);
        for (int x = 0; x < source.width; ++x) used[to[x * step] = from[x]] = true;
    }
    uses_.clear();
    used_.reset();
    for (std::size_t index = 0; index < indexing.palette.size(); ++index) {
        if (!used[index]) continue;
        used_.set(index);
        uses_.push_back({static_cast<std::uint8_t>(index), indexing.palette[index]});
    }
}

bool RecoloredBlock::update(const Recoloring& recoloring) {
    if ((used_ & recoloring.stale()).none()) return false;
    const Palette& own = image_->indexing()->palette;
    bool changed = false;
    // It goes through them all before it changes any, since one may throw.
    for (const Use use : uses_) {
        const Color color = recoloring.color(use.index, own);
        changed |= color != use.shown && premultiply(color) != premultiply(use.shown);
    }
    if (!changed) return false;

    std::array<Pixel, 256> colors;
    bool same_shape = block_.pixels == pixels_.data();
    for (Use& use : uses_) {
        const Color color = recoloring.color(use.index, own);
        same_shape &= alpha_class(color.a) == alpha_class(use.shown.a);
        use.shown = color;
        colors[use.index] = premultiply(color);
    }
    look_up(indices_, colors, pixels_.data());
    if (!same_shape) block_ = classify({pixels_.data(), size_, size_.width});
    return true;
}

}  // namespace rastile
