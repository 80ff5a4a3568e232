#include "runtime/window_loop.hpp"

#include <rastile/raster/image_file.hpp>

#include <fmt/core.h>

#include <utility>

#include "core/attempt.hpp"
#include "window/overlay.hpp"

namespace rastile {

using std::chrono::nanoseconds;

/// Counts the ticks of an exact 60 Hz.
class TickClock {
public:
    explicit TickClock(nanoseconds now) : origin_(now) {}

    [[nodiscard]] nanoseconds next() const {
        return origin_ + nanoseconds(std::chrono::seconds(ticks_)) / ticks_per_second;
    }

    /// The ticks that have come due. After a stall it gives a few, and forgets the rest.
    int take(nanoseconds now) {
        constexpr int most_at_once = 6;
        int due = 0;
        for (; due < most_at_once && next() <= now; ++due) ++ticks_;
        if (next() <= now) {
            origin_ = now;
            ticks_ = 1;
        }
        return due;
    }

private:
    nanoseconds origin_;
    std::int64_t ticks_ = 0;
};

class WindowLoop::Implementation final : EventSink {
public:
    Implementation(Game& game, Platform& platform, std::string name, const GameFlags& flags,
                   Console console)
        : game_(game),
          platform_(platform),
          name_(std::move(name)),
          console_(std::move(console)),
          clock_(platform.now()),
          // A recording could not be played again if its files changed halfway.
          reloads_(flags.hot_reload && flags.run.record.empty() && flags.run.replay.empty()),
          has_debug_keys_(flags.debug_keys),
          shows_counters_(flags.overlay),
          replays_(!flags.run.replay.empty()),
          viewers_mode_(flags.run.window) {
        const WindowMode first = mode();
        platform.open(game.size(), {game.window.title, first.scale, first.fullscreen, first.crt,
                                    flags.window.actions});
        shown_ = {first, game.window.title};
        clock_ = TickClock(platform.now());
    }

    std::optional<nanoseconds> iterate() {
        platform_.poll(*this);
        if (closed_) return std::nullopt;
        change_window();
        static_cast<WindowMode&>(shown_) = mode() = platform_.window_mode();
        const int due = clock_.take(platform_.now());
        for (int count = 0; count < due; ++count) {
            if (!tick()) return std::nullopt;
        }
        change_window();
        if (due > 0) present();
        return clock_.next();
    }

private:
    static constexpr int ticks_between_reloads = ticks_per_second / 4;
    static constexpr int ticks_of_a_notice = 5 * ticks_per_second;

    /// A replay has the mode that it was recorded with, and whoever watches it has their own.
    WindowMode& mode() { return replays_ ? viewers_mode_ : game_.window; }

    void change_window() {
        wanted_ = game_.window;
        static_cast<WindowMode&>(wanted_) = mode();
        if (wanted_ != shown_) platform_.change_window(shown_, wanted_);
        shown_ = wanted_;
        if (std::exchange(typing_, game_.input.typing()) != game_.input.typing())
            platform_.set_typing(typing_);
    }

    bool tick() {
        if (reloads_ && ++ticks_ % ticks_between_reloads == 0) reload();
        if (notice_ticks_ > 0 && --notice_ticks_ == 0) notice_.clear();
        report(game_.saves.take_problems());
        report(platform_.speaker().take_problems());
        if (paused_ && !std::exchange(steps_once_, false)) return true;
        if (!game_.step()) return false;
        game_.input.take_rumbles([this](int pad, double strength, int ticks) {
            platform_.rumble(pad, strength, ticks);
        });
        const auto [scroll, painted] = game_.changes();
        for (Rect& earlier : changed_)
            earlier = earlier.moved(scroll).intersected(game_.frame().bounds());
        scroll_ = scroll_ + scroll;
        for (const Rect part : painted) add_change(part);
        return true;
    }

    /// A column comes in pieces, one for each band. They are joined, since each upload has a cost.
    void add_change(Rect part) {
        constexpr std::size_t most_searched = 16;
        for (Rect& above : std::span(changed_).last(std::min(changed_.size(), most_searched))) {
            if (above.x != part.x || above.width != part.width || above.bottom() != part.y)
                continue;
            above.height += part.height;
            return;
        }
        changed_.push_back(part);
    }

    void reload() {
        const Diagnostics problems = game_.reload();
        std::string all;
        for (const Diagnostic& problem : problems) all += to_string(problem) + '\n';
        if (all == broken_files_) return;
        broken_files_ = all;
        broken_summary_ = problems.empty() ? "" : summary(problems.front());
        console_(problems.empty() ? "The files load again." : all.substr(0, all.size() - 1));
    }

    /// There is little room, so the file goes without its folder.
    static std::string summary(Diagnostic problem) {
        problem.where.file = std::filesystem::path(problem.where.file).filename().string();
        return to_string(problem);
    }

    void show_notice(std::string notice) {
        notice_ = std::move(notice);
        notice_ticks_ = ticks_of_a_notice;
    }

    void report(const Diagnostics& problems) {
        for (const Diagnostic& problem : problems) {
            console_(to_string(problem));
            if (problem.severity == Severity::error) show_notice(summary(problem));
        }
    }

    void present() {
        Stage* const stage = shows_collision_ ? game_.top() : nullptr;
        const Overlay::Content content{
            .stats = shows_counters_ ? &game_.stats() : nullptr,
            .repainted = game_.changes().painted,
            .collision = stage != nullptr ? &stage->world : nullptr,
            .paused = paused_,
            .notice = notice_.empty() ? broken_summary_ : notice_,
        };
        FrameChanges changes{std::exchange(scroll_, {})};
        // The overlay stays where it is, so the picture with it does not scroll as one.
        const Rect whole = game_.frame().bounds();
        if (overlay_.is_shown() && std::exchange(changes.scroll, {}) != Point{})
            changed_.assign(1, whole);
        const ConstImageView shown = overlay_.compose(game_.frame(), content, changed_);
        std::erase(changed_, Rect{});
        changes.painted = changed_;
        platform_.present(shown, changes);
        changed_.clear();
    }

    void save_screenshot() {
        std::string file;
        std::error_code ignored;
        for (int serial = 1; file.empty() || std::filesystem::exists(file, ignored); ++serial) {
            file = fmt::format("{}-{:03}.png", name_, serial);
        }
        Diagnostics problems;
        if (!attempt(problems, [&] { save_png(file, game_.frame()); })) return report(problems);
        show_notice("Saved " + file);
        console_(notice_);
    }

    /// Returns whether the key is one of the window's own.
    bool handle_key(Control key) {
        switch (key) {
            case Control::key_escape:
                // A game that follows a replay would never hear the key.
                if (!platform_.quits_on_escape() || !(game_.window.escape_quits || replays_))
                    return false;
                return closed_ = true;
            case Control::key_f2: mode().crt = !mode().crt; return true;
            case Control::key_f11: mode().fullscreen = !mode().fullscreen; return true;
            default: return has_debug_keys_ && handle_debug_key(key);
        }
    }

    bool handle_debug_key(Control key) {
        switch (key) {
            case Control::key_f1: shows_counters_ = !shows_counters_; break;
            case Control::key_f3: shows_collision_ = !shows_collision_; break;
            case Control::key_f5: paused_ = !paused_; break;
            case Control::key_f6: paused_ = steps_once_ = true; break;
            case Control::key_f12: save_screenshot(); break;
            default: return false;
        }
        return true;
    }

    void on_control(Control control, double travel) override {
        if (travel > 0 && !game_.input.is_bound(control) && handle_key(control)) return;
        game_.input.set_control(control, travel);
    }
    void on_close() override {
        // A game that is paused, or follows a replay, would never hear of it.
        if (game_.window.close_quits || replays_ || paused_) closed_ = true;
        game_.input.request_close();
    }
    void on_layout_change() override {
        if (!replays_) name_keys(platform_, game_.input);
    }
    Input& input() override { return game_.input; }

    Game& game_;
    Platform& platform_;
    std::string name_;
    Console console_;
    TickClock clock_;
    bool reloads_;
    bool has_debug_keys_;
    bool shows_counters_;
    bool replays_;
    WindowMode viewers_mode_;
    bool shows_collision_ = false;
    bool closed_ = false;
    bool paused_ = false;
    bool steps_once_ = false;
    bool typing_ = false;
    WindowSettings shown_;
    WindowSettings wanted_;  ///< Kept only for its memory.
    std::int64_t ticks_ = 0;
    // Since the window was last shown a frame.
    Point scroll_;
    std::vector<Rect> changed_;
    Overlay overlay_;
    std::string broken_files_;
    std::string broken_summary_;
    std::string notice_;
    int notice_ticks_ = 0;
};

WindowLoop::WindowLoop(Game& game, Platform& platform, std::string name, const GameFlags& flags,
                       Console console)
    : implementation_(std::make_unique<Implementation>(game, platform, std::move(name), flags,
                                                       std::move(console))) {}

WindowLoop::~WindowLoop() = default;

std::optional<nanoseconds> WindowLoop::iterate() {
    return implementation_->iterate();
}

}  // namespace rastile
