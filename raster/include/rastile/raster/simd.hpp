#pragma once
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace rastile {

/// The SIMD instruction set used for drawing. Every level produces the same pixels. `automatic`
/// picks the fastest that the CPU supports, and `scalar` uses no SIMD.
enum class SimdLevel : std::uint8_t { automatic, scalar, sse2, avx2, avx512, neon, wasm };

/// The level's name, as `--simd` takes it: that of its enumerator, or `auto`.
[[nodiscard]] std::string_view to_string(SimdLevel level) noexcept;
/// The level with this name, or nothing if there is none.
[[nodiscard]] std::optional<SimdLevel> parse_simd_level(std::string_view name) noexcept;

/// The levels that this build can run on this CPU, fastest last.
[[nodiscard]] std::vector<SimdLevel> supported_simd_levels();

}  // namespace rastile
