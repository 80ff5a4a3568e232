#pragma once
#include <cstdint>
#include <functional>
#include <list>

namespace rastile {

inline constexpr int ticks_per_second = 60;

/// How a tween gathers speed. `in` starts slowly, `out` ends slowly, and `back` overshoots.
enum class Ease : std::uint8_t { linear, in, out, in_out, back, bounce };

/// Maps 0 to 0 and 1 to 1, with the same bits on every machine. `progress` is clamped.
[[nodiscard]] double eased(Ease ease, double progress) noexcept;

/// Names a timer of one `Timers`, and never another of them. Zeroed, it names none.
enum class TimerId : std::uint64_t {};

struct Tween {
    double from = 0;
    double to = 1;
    int ticks = ticks_per_second;
    Ease ease = Ease::linear;
    int delay_ticks = 0;
};

/// Calls functions on later ticks, in the order they were added. A function may add and cancel
/// timers, its own too. A count of ticks below 1 is taken as 1. `cancel`, `running` and `tick`
/// each cost the timers that are running.
class Timers {
public:
    TimerId after(int ticks, std::function<void()> action);
    TimerId every(int ticks, std::function<void()> action);
    /// Calls `set` on each tick; the last call gets exactly `to`, and is followed by `then`.
    TimerId tween(Tween tween, std::function<void(double)> set, std::function<void()> then = {});

    /// Does nothing if the timer has ended.
    void cancel(TimerId id) noexcept;
    [[nodiscard]] bool running(TimerId id) const noexcept;

    /// Moves on by one tick. A stage does so for its own timers.
    void tick();

private:
    struct Timer {
        TimerId id{};
        std::function<bool(std::int64_t age)> run;  ///< Gives whether it goes on.
        std::int64_t age = 0;
        bool alive = true;
    };

    TimerId add(std::function<bool(std::int64_t)> run);

    std::list<Timer> timers_;
    std::uint64_t added_ = 0;
};

}  // namespace rastile
