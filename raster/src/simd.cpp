#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/simd.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernels/levels.hpp"
#include "raster/simd_names.hpp"
#ifdef RASTILE_HAS_X86_KERNELS
#include "kernels/arch/x86_features.hpp"
#endif

namespace rastile {
namespace {

bool is_simd_level(SimdLevel level) {
    return !to_string(level).empty();
}

SimdLevel next_simd_level(SimdLevel level) {
    return static_cast<SimdLevel>(static_cast<int>(level) + 1);
}

/// Null if this build or this CPU lacks the level.
const Kernels* runnable_kernels(SimdLevel level) {
    switch (level) {
        case SimdLevel::scalar: return &kernels::scalar;
#if defined(RASTILE_HAS_X86_KERNELS)
        case SimdLevel::sse2: return &kernels::sse2;
        case SimdLevel::avx2: return x86_features().avx2 ? &kernels::avx2 : nullptr;
        case SimdLevel::avx512: return x86_features().avx512 ? &kernels::avx512 : nullptr;
#elif defined(RASTILE_HAS_ARM_KERNELS)
        case SimdLevel::neon: return &kernels::neon;
#elif defined(RASTILE_HAS_WASM_KERNELS)
        case SimdLevel::wasm: return &kernels::wasm;
#endif
        default: return nullptr;
    }
}

}  // namespace

// The one list of levels. It has no default, so the compiler reports an enumerator that it lacks.
std::string_view to_string(SimdLevel level) noexcept {
    switch (level) {
        case SimdLevel::automatic: return "auto";
        case SimdLevel::scalar: return "scalar";
        case SimdLevel::sse2: return "sse2";
        case SimdLevel::avx2: return "avx2";
        case SimdLevel::avx512: return "avx512";
        case SimdLevel::neon: return "neon";
        case SimdLevel::wasm: return "wasm";
    }
    return {};
}

std::optional<SimdLevel> parse_simd_level(std::string_view name) noexcept {
    for (auto level = SimdLevel::automatic; is_simd_level(level); level = next_simd_level(level)) {
        if (to_string(level) == name) return level;
    }
    return std::nullopt;
}

std::vector<SimdLevel> supported_simd_levels() {
    std::vector<SimdLevel> levels;
    for (auto level = SimdLevel::automatic; is_simd_level(level); level = next_simd_level(level)) {
        if (runnable_kernels(level) != nullptr) levels.push_back(level);
    }
    return levels;
}

std::vector<std::string> simd_level_names() {
    std::vector<std::string> names;
    for (auto level = SimdLevel::automatic; is_simd_level(level); level = next_simd_level(level))
        names.emplace_back(to_string(level));
    return names;
}

std::string simd_level_list() {
    std::vector<std::string> names = simd_level_names();
    const std::string last = names.back();
    names.pop_back();
    return fmt::format("{} or {}", fmt::join(names, ", "), last);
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
