#pragma once
#include <rastile/runtime/effects.hpp>

#include <string>

namespace rastile {

enum class EffectOwner : std::uint8_t { layer, actor, camera };

/// Throws `bad-effect` on all that is wrong whatever the pictures are.
void check_effects(const Effects& effects, EffectOwner owner, Size frame);

[[noreturn]] void fail_on_effect(std::string message, std::string remedy);

[[noreturn]] void fail_on_true_color();

/// Nothing if it is singular, or so nearly that it cannot be sampled.
[[nodiscard]] std::optional<Matrix> inverse_of(const Matrix& matrix) noexcept;

[[nodiscard]] inline bool is_sampled(const Effects& effects) {
    return effects.matrix || !effects.line_walks.empty() || effects.edges != Edges::clear;
}

[[nodiscard]] inline bool is_recolored(const Effects& effects) {
    return !effects.palette.empty() || !effects.cycles.empty() || !effects.other_palettes.empty();
}

inline constexpr int strongest_displacement = 32;
inline constexpr int widest_mosaic = 256;
inline constexpr int farthest_scroll = 1 << 20;
inline constexpr int longest_window_side = 1 << 15;

}  // namespace rastile
