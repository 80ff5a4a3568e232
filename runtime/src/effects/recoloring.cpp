#include "effects/recoloring.hpp"

#include <fmt/core.h>

#include <bitset>
#include <numeric>

#include "effects/effect_checks.hpp"

namespace rastile {
namespace {

/// How many places up its colours have moved.
int cycle_position(const PaletteCycle& cycle, std::int64_t time_ms) {
    const std::int64_t steps = floor_div(time_ms, std::abs(std::int64_t{cycle.step_ms}));
    return static_cast<int>(
        floor_mod<std::int64_t>(cycle.step_ms > 0 ? steps : -steps, cycle.count));
}

const std::uint8_t* index_row(const Image& image, Rect source, int y) {
    return &image.indexing()
                ->indices[static_cast<std::size_t>(source.y + y) * image.width() + source.x];
}

}  // namespace

Recoloring::Recoloring(const Effects& effects, std::size_t number, std::int64_t time_ms)
    : palette_(number == 0 ? &effects.palette : &effects.other_palettes[number - 1]) {
    std::iota(sources_.begin(), sources_.end(), std::uint8_t{0});
    for (const PaletteCycle& cycle : effects.cycles) {
        std::uint8_t* const first = sources_.data() + cycle.first;
        std::rotate(first, first + cycle.count - cycle_position(cycle, time_ms),
                    first + cycle.count);
        cycled_end_ = std::max(cycled_end_, cycle.first + cycle.count);
    }
}

Pixel Recoloring::pixel(std::uint8_t index, const Palette& own) const {
    if (own[index].a == 0) return 0;
    const Palette& palette = palette_->empty() ? own : *palette_;
    const int highest = std::max<int>(index, cycled_end_ - 1);
    if (highest >= std::ssize(palette)) {
        fail_on_effect(
            fmt::format("{} uses index {}, and the palette has {} colours",
                        highest == index ? "an image" : "a cycle", highest, palette.size()),
            "give a palette with a colour for every index");
    }
    return premultiply(palette[sources_[index]]);
}

bool cycles_turn(std::span<const PaletteCycle> cycles, std::int64_t from_ms, std::int64_t to_ms) {
    return std::any_of(cycles.begin(), cycles.end(), [&](const PaletteCycle& cycle) {
        return cycle_position(cycle, from_ms) != cycle_position(cycle, to_ms);
    });
}

bool RecoloredBlock::suits(const Sprite& sprite) {
    return !sprite.empty() && sprite.image()->indexing() != nullptr;
}

void RecoloredBlock::assign(const Sprite& sprite, Flip flip) {
    image_ = sprite.image().get();
    source_ = sprite.source();
    flip_ = flip;
    block_ = prepared(sprite, flip);
    pixels_.resize(source_.area() + block_padding);
    uses_.clear();
    std::bitset<256> listed;
    for (int y = 0; y < source_.height; ++y) {
        for (const std::uint8_t index : std::span(index_row(*image_, source_, y), source_.width)) {
            if (listed[index]) continue;
            listed[index] = true;
            uses_.push_back({index, premultiply(image_->indexing()->palette[index])});
        }
    }
}

bool RecoloredBlock::update(const Recoloring& recoloring) {
    std::array<Pixel, 256> colors;
    bool changed = false;
    for (const Use use : uses_) {
        colors[use.index] = recoloring.pixel(use.index, image_->indexing()->palette);
        changed |= colors[use.index] != use.shown;
    }
    if (!changed) return false;

    for (Use& use : uses_) use.shown = colors[use.index];
    const Size size = flipped(source_.size(), flip_);
    const auto offset_of = [&](int x, int y) {
        const Rect place = flipped({x, y, 1, 1}, source_.size(), flip_);
        return std::ptrdiff_t{place.y} * size.width + place.x;
    };
    const std::ptrdiff_t step = offset_of(1, 0) - offset_of(0, 0);
    for (int y = 0; y < source_.height; ++y) {
        const std::uint8_t* const indices = index_row(*image_, source_, y);
        const std::ptrdiff_t first = offset_of(0, y);
        for (int x = 0; x < source_.width; ++x) pixels_[first + x * step] = colors[indices[x]];
    }
    block_ = classify({pixels_.data(), size, size.width});
    return true;
}

}  // namespace rastile
