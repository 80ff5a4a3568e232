#pragma once
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace rastile {

/// An instruction set for the drawing kernels. All give the same pixels.
enum class SimdLevel : std::uint8_t { automatic, scalar, sse2, avx2, avx512, neon };

/// `auto`, `scalar`, `sse2`, `avx2`, `avx512` or `neon`.
[[nodiscard]] std::string_view to_string(SimdLevel level) noexcept;
/// Empty for any other name.
[[nodiscard]] std::optional<SimdLevel> parse_simd_level(std::string_view name) noexcept;

/// The levels that this CPU runs, best last.
[[nodiscard]] std::vector<SimdLevel> supported_simd_levels();

}  // namespace rastile
