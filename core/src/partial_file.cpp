#include "partial_file.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <thread>

#include "core/file.hpp"
#include "core/system.hpp"

#if defined(__unix__) || defined(__APPLE__)
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace rastile {
namespace {
namespace fs = std::filesystem;

#if defined(__unix__) || defined(__APPLE__)
int claim_file(const fs::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) flock(descriptor, LOCK_SH);
    return descriptor;
}

void release_claim(int descriptor) {
    if (descriptor >= 0) close(descriptor);
}

void remove_if_unclaimed(const fs::path& file) {
    const int descriptor = open(file.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0) unlink(file.c_str());
    release_claim(descriptor);
}
#else
int claim_file(const fs::path& /*file*/) {
    return -1;
}

void release_claim(int /*descriptor*/) {}

/// Windows removes no file that is open. The age spares one between its closing and its renaming.
void remove_if_unclaimed(const fs::path& file) {
    std::error_code error;
    const auto age = fs::file_time_type::clock::now() - fs::last_write_time(file, error);
    if (!error && age > std::chrono::seconds(2)) fs::remove(file, error);
}
#endif

struct PartialFiles {
    std::shared_mutex making;  ///< Shared to make a file, and held alone to remove them all.
    std::mutex mutex;          ///< For the sets.
    std::set<fs::path> open;
    std::set<fs::path> swept_folders;
};

/// Never destroyed, since a signal can come while the program ends.
PartialFiles& partial_files() {
    static auto* const files = new PartialFiles;
    return *files;
}

void sweep_once(const fs::path& folder) {
    {
        const std::lock_guard lock(partial_files().mutex);
        if (!partial_files().swept_folders.insert(folder).second) return;
    }
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with(".rastile-") && name.ends_with(".part"))
            remove_if_unclaimed(entry->path());
    }
}

std::atomic<int> received_signal = 0;

/// A handler may do next to nothing, so a thread waits for it.
[[noreturn]] void await_signal() {
    while (received_signal == 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    PartialFiles& files = partial_files();
    const std::scoped_lock lock(files.making, files.mutex);
    std::error_code ignored;
    for (const fs::path& file : files.open) fs::remove(file, ignored);
    std::signal(received_signal, SIG_DFL);
    std::raise(received_signal);
    // The first process of a container ignores a signal that it has no handler for.
    std::_Exit(128 + received_signal);
}

std::atomic<bool> is_signal_watch_wanted = false;

void watch_for_signals() {
    try {
        std::thread(await_signal).detach();
    } catch (const std::system_error&) {
        return;  // With no thread to spare, the next run clears up.
    }
    const auto watch = [](int number) {
        const auto note = [](int received) { received_signal = received; };
        if (std::signal(number, note) == SIG_IGN) std::signal(number, SIG_IGN);
    };
    watch(SIGINT);
    watch(SIGTERM);
#ifdef SIGHUP
    watch(SIGHUP);
#endif
}

}  // namespace

void remove_partial_files_on_signals() noexcept {
    is_signal_watch_wanted = true;
}

PartialFile::PartialFile(const fs::path& folder) {
    static std::once_flag watching;
    if (is_signal_watch_wanted) std::call_once(watching, watch_for_signals);
    sweep_once(folder);
    PartialFiles& files = partial_files();
    const std::shared_lock making(files.making);
    for (auto serial = std::chrono::steady_clock::now().time_since_epoch().count();; ++serial) {
        const fs::path path = folder / fmt::format(".rastile-{:x}.part", serial);
        stream_ = system::open_file(path, system::Access::create);
        failure_ = errno;
        if (stream_ == nullptr && failure_ == EEXIST) continue;
        if (stream_ == nullptr) return;
        lock_ = claim_file(path);
        // Another process may have swept it before it was claimed.
        if (std::error_code error; fs::exists(path, error) || error) {
            const std::lock_guard lock(files.mutex);
            files.open.insert(path_ = path);
            return;
        }
        std::fclose(stream_);
        release_claim(lock_);
        lock_ = -1;
    }
}

PartialFile::~PartialFile() {
    if (!path_.empty()) {
        const std::lock_guard lock(partial_files().mutex);
        std::error_code ignored;
        fs::remove(path_, ignored);
        partial_files().open.erase(path_);
    }
    release_claim(lock_);
}

std::error_code PartialFile::rename(const fs::path& target) {
    const std::error_code error = system::replace_file(path_, target);
    // After a signal this waits for the end, so that the vanished file is never reported.
    const std::lock_guard lock(partial_files().mutex);
    if (error) return error;
    partial_files().open.erase(path_);
    path_.clear();
    return error;
}

}  // namespace rastile
