#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace rastile {

inline constexpr int ticks_per_second = 60;

/// An easing curve. `in` starts slowly, `out` ends slowly, and `back` overshoots.
enum class Ease : std::uint8_t { linear, in, out, in_out, back, bounce };

/// Applies an easing curve to `progress`, clamped to 0 to 1. Every machine gets the same bits.
[[nodiscard]] double eased(Ease ease, double progress) noexcept;

/// A handle to a timer. It is never reused within one `Timers`, and a zeroed one is null.
enum class TimerId : std::uint64_t {};

struct Tween {
    double from = 0;
    double to = 1;
    int ticks = ticks_per_second;
    Ease ease = Ease::linear;
    int delay_ticks = 0;
};

/// Timers and tweens, counted in ticks and run in the order they were added. A callback may add,
/// cancel and clear timers, including its own. A timer whose last call throws has still ended. A
/// count below 1 is taken as 1.
class Timers {
public:
    Timers() = default;
    Timers(const Timers&) = default;
    Timers(Timers&&) = default;
    Timers& operator=(Timers other) noexcept;
    ~Timers() = default;

    TimerId after(int ticks, std::function<void()> action);
    TimerId every(int ticks, std::function<void()> action);
    /// Calls `set` on each tick; the last call gets exactly `to`, and is followed by `then`.
    TimerId tween(Tween tween, std::function<void(double)> set, std::function<void()> then = {});

    /// Does nothing if the timer has ended.
    void cancel(TimerId id) noexcept;
    /// Cancels every timer.
    void clear() noexcept;
    [[nodiscard]] bool running(TimerId id) const noexcept;

    /// Advances by one tick. A stage does this for its own timers.
    void tick();

private:
    using Call = std::function<void(std::int64_t age)>;
    struct Timer {
        TimerId id{};
        std::shared_ptr<const Call> call;  ///< Shared, so that it outlasts a `clear` inside it.
        std::int64_t last_age = 0;
        std::int64_t age = 0;
        bool alive = true;
    };

    TimerId add(std::int64_t last_age, Call call);

    std::vector<Timer> timers_;  ///< In the order of their ids.
    std::uint64_t added_ = 0;
};

}  // namespace rastile
