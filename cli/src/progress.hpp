#pragma once
#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace rastile::cli {

/// A bar on standard error. It appears only on a terminal, once the work has taken a second, and
/// is wiped at the end. Any thread may use it.
class Progress {
public:
    explicit Progress(std::string label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void update(double done, double total);
    /// Writes to standard error without tangling with the bar.
    void print(std::string_view text);

private:
    void wipe() noexcept;

    std::string label_;
    bool on_terminal_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point next_draw_;
    bool shown_ = false;
};

}  // namespace rastile::cli
