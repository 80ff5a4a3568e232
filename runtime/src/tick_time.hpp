#pragma once
#include <rastile/core/geometry.hpp>
#include <rastile/runtime/game/timers.hpp>

#include <cstdint>

namespace rastile {

/// A scene's time in a game's tick or a film's frame. An animation turns once the time exceeds a
/// whole number of milliseconds, which the time rounded up does just when the exact time does.
[[nodiscard]] constexpr std::int64_t tick_time_ms(std::int64_t tick) noexcept {
    return ceil_div<std::int64_t>(tick * 1000, ticks_per_second);
}

}  // namespace rastile
