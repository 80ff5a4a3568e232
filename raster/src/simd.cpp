#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/simd.hpp>

#include <fmt/core.h>

#include <array>

#include "kernels/levels.hpp"

namespace rastile {
namespace {

constexpr std::array<std::string_view, 6> level_names{"auto", "scalar", "sse2",
                                                      "avx2", "avx512", "neon"};

/// Null if this build or this CPU lacks the level. The compiler's test also asks whether the
/// operating system saves the wide registers.
const Kernels* runnable_kernels(SimdLevel level) {
    switch (level) {
        case SimdLevel::scalar: return &kernels::scalar;
#if defined(RASTILE_HAS_X86_KERNELS)
        case SimdLevel::sse2: return &kernels::sse2;
        case SimdLevel::avx2: return __builtin_cpu_supports("avx2") ? &kernels::avx2 : nullptr;
        case SimdLevel::avx512: {
            const bool all =
                __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
            return all ? &kernels::avx512 : nullptr;
        }
#elif defined(RASTILE_HAS_ARM_KERNELS)
        case SimdLevel::neon: return &kernels::neon;
#endif
        default: return nullptr;
    }
}

}  // namespace

std::string_view to_string(SimdLevel level) noexcept {
    return level_names[static_cast<std::size_t>(level)];
}

std::optional<SimdLevel> parse_simd_level(std::string_view name) noexcept {
    for (std::size_t index = 0; index < level_names.size(); ++index) {
        if (level_names[index] == name) return static_cast<SimdLevel>(index);
    }
    return std::nullopt;
}

std::vector<SimdLevel> supported_simd_levels() {
    std::vector<SimdLevel> levels;
    for (std::size_t index = 0; index < level_names.size(); ++index) {
        const auto level = static_cast<SimdLevel>(index);
        if (runnable_kernels(level) != nullptr) levels.push_back(level);
    }
    return levels;
}

const Kernels& kernels_for(SimdLevel level) {
    if (level == SimdLevel::automatic) level = supported_simd_levels().back();
    if (const Kernels* found = runnable_kernels(level)) return *found;
    std::string choices = "auto";
    for (const SimdLevel choice : supported_simd_levels())
        choices += fmt::format(", {}", to_string(choice));
    throw Error("unsupported-simd", fmt::format("this CPU cannot run {}", to_string(level)),
                "choose one of " + choices, {}, Failure::cannot_run);
}

}  // namespace rastile
