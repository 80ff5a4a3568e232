#pragma once
#include <rastile/runtime/effects.hpp>

#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "raster/block.hpp"

namespace rastile {

using IndexSet = std::bitset<256>;

/// Which colour each index shows at one moment.
class Recoloring {
public:
    /// `number` is as in `Effects::line_palette`. `effects` must outlive it. `since_ms` is when the
    /// same pictures last took their colours from the same palettes and cycles, if they have.
    Recoloring(const Effects& effects, std::size_t number, std::int64_t time_ms,
               std::optional<std::int64_t> since_ms = {});

    /// The indices whose colour may have changed since then.
    [[nodiscard]] const IndexSet& stale() const { return stale_; }

    /// Throws `bad-effect` if the palette lacks the index.
    [[nodiscard]] Color color(std::uint8_t index, const Palette& own) const;

private:
    const Palette* palette_;
    std::array<std::uint8_t, 256> sources_;
    IndexSet stale_;
    int cycled_end_ = 0;
};

/// Whether some cycle stands differently at the two times.
[[nodiscard]] bool cycles_advance(std::span<const PaletteCycle> cycles, std::int64_t from_ms,
                                  std::int64_t to_ms);

/// An indexed sprite in other colours. They are looked up when they change, not when they are
/// drawn, so a recoloured picture takes every fast path.
class RecoloredBlock {
public:
    [[nodiscard]] static bool suits(const Sprite& sprite);

    /// Reuses its memory. The sprite must suit it, and last until the next `assign`.
    void assign(const Sprite& sprite, Flip flip);
    /// Returns true if a pixel changed. Unless one did, it costs at most the sprite's colours.
    bool update(const Recoloring& recoloring);

    /// Its address never changes.
    [[nodiscard]] const Block& block() const { return block_; }

private:
    struct Use {
        std::uint8_t index = 0;
        Color shown;
    };

    IndexSet used_;
    const Image* image_ = nullptr;
    Size size_;  ///< Once flipped.
    std::vector<Use> uses_;
    std::vector<std::uint8_t> indices_;  ///< Flipped, with no gap between rows.
    std::vector<Pixel> pixels_;
    Block block_;
};

}  // namespace rastile
