#pragma once
#include <cpuid.h>

namespace rastile {

struct X86Features {
    bool avx2 = false;
    bool avx512 = false;  ///< F, CD, DQ and BW.
};

/// What both the CPU and the operating system support. `__builtin_cpu_supports` would need a
/// runtime library that clang-cl does not link.
inline X86Features x86_features() {
    static const X86Features features = [] {
        const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
        unsigned a = 0;
        unsigned b = 0;
        unsigned c = 0;
        unsigned d = 0;
        if (__get_cpuid(1, &a, &b, &c, &d) == 0 || !has(c, bit_OSXSAVE | bit_AVX) ||
            __get_cpuid_count(7, 0, &a, &b, &c, &d) == 0)
            return X86Features{};
        // A bit for each set of registers that the operating system saves.
        unsigned saved = 0;
        __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
        const bool avx2 = has(saved, 0x06) && has(b, bit_AVX2);
        return X86Features{avx2,
                           avx2 && has(saved, 0xE0) &&
                               has(b, bit_AVX512F | bit_AVX512CD | bit_AVX512DQ | bit_AVX512BW)};
    }();
    return features;
}

}  // namespace rastile
