#pragma once
#include <algorithm>
#include <chrono>

namespace rastile::bench {

/// The mean microseconds of `step(n)` for n from 1 to `steps`, in the fastest of three passes.
/// Step 0 warms the caches.
template <class Step>
double microseconds_each(int steps, const Step& step) {
    using Clock = std::chrono::steady_clock;
    double best = 1e300;
    for (int pass = 0; pass < 3; ++pass) {
        step(0);
        const Clock::time_point start = Clock::now();
        for (int number = 1; number <= steps; ++number) step(number);
        best = std::min(
            best, std::chrono::duration<double, std::micro>(Clock::now() - start).count() / steps);
    }
    return best;
}

}  // namespace rastile::bench
