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

Timers& Timers::operator=(Timers other) noexcept {
    timers_.swap(other.timers_);
    added_ = std::max(added_, other.added_);
    return *this;
}

TimerId Timers::add(std::int64_t last_age, Call call) {
    timers_.push_back({TimerId{++added_}, std::make_shared<const Call>(std::move(call)), last_age});
    return timers_.back().id;
}

TimerId Timers::after(int ticks, std::function<void()> action) {
    return add(ticks, [ticks, action = std::move(action)](std::int64_t age) {
        if (age >= ticks) action();
    });
}

TimerId Timers::every(int ticks, std::function<void()> action) {
    return add(INT64_MAX, [ticks, action = std::move(action)](std::int64_t age) {
        if (age % std::max(ticks, 1) == 0) action();
    });
}

TimerId Timers::tween(Tween tween, std::function<void(double)> set, std::function<void()> then) {
    const std::int64_t last_age = std::int64_t{tween.delay_ticks} + std::max(tween.ticks, 1);
    return add(last_age, [tween, set = std::move(set), then = std::move(then)](std::int64_t age) {
        age -= tween.delay_ticks;
        if (age < 1) return;
        if (age < tween.ticks) {
            const double progress = eased(tween.ease, static_cast<double>(age) / tween.ticks);
            return set(tween.from + (tween.to - tween.from) * progress);
        }
        set(tween.to);
        if (then) then();
    });
}

void Timers::cancel(TimerId id) noexcept {
    const auto found = std::ranges::lower_bound(timers_, id, {}, &Timer::id);
    if (found != timers_.end() && found->id == id) found->alive = false;
}

void Timers::clear() noexcept {
    for (Timer& timer : timers_) timer.alive = false;
}

bool Timers::running(TimerId id) const noexcept {
    const auto found = std::ranges::lower_bound(timers_, id, {}, &Timer::id);
    return found != timers_.end() && found->id == id && found->alive;
}

void Timers::tick() {
    const TimerId newest{added_};
    // A call may change the list in any way, so each timer is looked up afresh, and copied.
    for (TimerId done{};;) {
        const auto next = std::ranges::upper_bound(timers_, done, {}, &Timer::id);
        if (next == timers_.end() || next->id > newest) break;
        done = next->id;
        if (!next->alive) continue;
        ++next->age;
        const Timer timer = *next;
        const bool is_last_call = timer.age >= timer.last_age;
        try {
            (*timer.call)(timer.age);
        } catch (...) {
            if (is_last_call) cancel(done);
            throw;
        }
        if (is_last_call) cancel(done);
    }
    std::erase_if(timers_, [](const Timer& timer) { return !timer.alive; });
}

}  // namespace rastile
