#pragma once

namespace rastile {

// Hints that memory will soon be needed. They are always inlined, since g++ takes a function that
// only prefetches for one that does nothing, and drops the calls.
#if defined(__GNUC__) || defined(__clang__)
[[gnu::always_inline]] inline void prefetch(const void* address) noexcept {
    __builtin_prefetch(address);
}
[[gnu::always_inline]] inline void prefetch_to_write(const void* address) noexcept {
    __builtin_prefetch(address, 1);
}
/// Into the second-level cache, for what will be needed later and would crowd the first.
[[gnu::always_inline]] inline void prefetch_for_later(const void* address) noexcept {
    __builtin_prefetch(address, 0, 2);
}
#else
inline void prefetch_for_later(const void* /*address*/) noexcept {}
inline void prefetch(const void* /*address*/) noexcept {}
inline void prefetch_to_write(const void* /*address*/) noexcept {}
#endif

}  // namespace rastile
