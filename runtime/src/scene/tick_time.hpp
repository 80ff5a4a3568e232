#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>

namespace rastile {

/// A scene's time at a tick. It is rounded up, because an animation advances once the time exceeds
/// a whole number of milliseconds, which the rounded time does exactly when the true time does.
[[nodiscard]] constexpr std::int64_t tick_time_ms(std::int64_t tick, int rate_hz) {
    return ceil_div<std::int64_t>(tick * 1000, rate_hz);
}

}  // namespace rastile
