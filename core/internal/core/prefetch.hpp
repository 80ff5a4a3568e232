#pragma once

// Hints to the optimiser. None changes what a program does, so other compilers go without.
#if defined(__GNUC__) || defined(__clang__)
/// For a function that only prefetches: unless it is inlined, g++ sees no effect and drops it.
#define RASTILE_ALWAYS_INLINE [[gnu::always_inline]] inline
#define RASTILE_NEVER_INLINE [[gnu::noinline]]
#define RASTILE_BUILTIN(call) __builtin_##call
#else
#define RASTILE_ALWAYS_INLINE inline
#define RASTILE_NEVER_INLINE
#define RASTILE_BUILTIN(call) static_cast<void>(0)
#endif

namespace rastile {

RASTILE_ALWAYS_INLINE void prefetch([[maybe_unused]] const void* address) noexcept {
    RASTILE_BUILTIN(prefetch(address));
}
RASTILE_ALWAYS_INLINE void prefetch_to_write([[maybe_unused]] const void* address) noexcept {
    RASTILE_BUILTIN(prefetch(address, 1));
}
/// Into the second-level cache, for what will be needed later and would crowd the first.
RASTILE_ALWAYS_INLINE void prefetch_for_later([[maybe_unused]] const void* address) noexcept {
    RASTILE_BUILTIN(prefetch(address, 0, 2));
}

RASTILE_ALWAYS_INLINE void unreachable() noexcept {
    RASTILE_BUILTIN(unreachable());
}

}  // namespace rastile
