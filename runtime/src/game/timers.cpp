#include <rastile/runtime/game/timers.hpp>

#include <algorithm>
#include <utility>

namespace rastile {
namespace {

/// A fall, and then three parabolas that are each half as long as the one before.
double bounced(double progress) {
    double time = progress * 2.75;
    if (time <= 1) return time * time;
    time -= 1;
    double length = 1;
    for (; time > length && length > 0.25; length /= 2) time -= length;
    return 1 - time * (length - time);
}

}  // namespace

double eased(Ease ease, double progress) noexcept {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    const double left = 1 - progress;
    switch (ease) {
        case Ease::linear: break;
        case Ease::in: return progress * progress;
        case Ease::out: return 1 - left * left;
        case Ease::in_out: return progress * progress * (3 - 2 * progress);
        case Ease::back: return 1 - left * left * (2.75 * left - 1.75);
        case Ease::bounce: return bounced(progress);
    }
    return progress;
}

TimerId Timers::add(std::function<bool(std::int64_t)> run) {
    return timers_.emplace_back(Timer{TimerId{++added_}, std::move(run)}).id;
}

TimerId Timers::after(int ticks, std::function<void()> action) {
    return add([ticks, action = std::move(action)](std::int64_t age) {
        if (age >= ticks) action();
        return age < ticks;
    });
}

TimerId Timers::every(int ticks, std::function<void()> action) {
    return add([ticks, action = std::move(action)](std::int64_t age) {
        if (age % std::max(ticks, 1) == 0) action();
        return true;
    });
}

TimerId Timers::tween(Tween tween, std::function<void(double)> set, std::function<void()> then) {
    return add([tween, set = std::move(set), then = std::move(then)](std::int64_t age) {
        age -= tween.delay_ticks;
        if (age < 1) return true;
        if (age < tween.ticks) {
            const double progress = eased(tween.ease, static_cast<double>(age) / tween.ticks);
            set(tween.from + (tween.to - tween.from) * progress);
            return true;
        }
        set(tween.to);
        if (then) then();
        return false;
    });
}

void Timers::cancel(TimerId id) noexcept {
    const auto found = std::ranges::find(timers_, id, &Timer::id);
    if (found != timers_.end()) found->alive = false;
}

bool Timers::running(TimerId id) const noexcept {
    const auto found = std::ranges::find(timers_, id, &Timer::id);
    return found != timers_.end() && found->alive;
}

void Timers::tick() {
    const TimerId newest{added_};
    for (Timer& timer : timers_) {
        if (timer.id > newest) break;
        if (timer.alive && !timer.run(++timer.age)) timer.alive = false;
    }
    timers_.remove_if([](const Timer& timer) { return !timer.alive; });
}

}  // namespace rastile
