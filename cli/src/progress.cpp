#include "progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "terminal.hpp"

namespace rastile::cli {

Progress::Progress(std::string label)
    : label_(std::move(label)),
      on_terminal_(takes_escapes(stderr) && !is_quiet()),
      next_draw_(std::chrono::steady_clock::now() + std::chrono::seconds(1)) {}

Progress::~Progress() {
    wipe();
}

void Progress::update(double done, double total) {
    if (!on_terminal_) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + std::chrono::milliseconds(100);
    constexpr int width = 30;
    const double share = total > 0 ? std::clamp(done / total, 0.0, 1.0) : 0;
    fmt::print(stderr, "\r{} [{:<{}}] {:3.0f}%", label_,
               std::string(static_cast<std::size_t>(share * width), '#'), width, share * 100);
    shown_ = true;
}

void Progress::print(std::string_view text) {
    const std::lock_guard lock(mutex_);
    wipe();
    fmt::print(stderr, "{}", text);
}

void Progress::wipe() noexcept {
    if (std::exchange(shown_, false)) (void)std::fputs("\r\x1b[K", stderr);
}

}  // namespace rastile::cli
