#pragma once
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace rastile {

/// A thread pool that runs numbered jobs. Its threads start when first needed, and sleep when idle.
///
/// The caller works too, and never waits for a thread that has not yet taken a job: on a busy
/// machine it simply does them all.
class WorkerPool {
public:
    /// `threads` counts the caller. 0 means `system::available_threads()`.
    explicit WorkerPool(int threads = 0);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    [[nodiscard]] int threads() const noexcept { return threads_; }

    /// Calls `job(index, worker)` for each index below `count`, and returns when all have ended.
    /// `worker` is below `threads()`, and no two running jobs share it. If a job throws, jobs not
    /// yet begun are dropped and the first exception is thrown here. Not reentrant.
    template <class Job>
    void run(int count, const Job& job) {
        run(count, &job, [](const void* erased, int index, int worker) {
            (*static_cast<const Job*>(erased))(index, worker);
        });
    }

private:
    using Invoker = void (*)(const void* job, int index, int worker);

    void run(int count, const void* job, Invoker invoke);
    void serve(int worker);
    void take_jobs(int worker) noexcept;

    int threads_;
    std::vector<std::thread> helpers_;

    std::mutex mutex_;
    std::condition_variable wake_;
    std::condition_variable finished_;
    std::uint64_t round_ = 0;
    bool open_ = false;
    bool stopping_ = false;
    std::atomic<int> working_ = 0;
    std::exception_ptr failure_;

    const void* job_ = nullptr;
    Invoker invoke_ = nullptr;
    int count_ = 0;
    std::atomic<int> next_ = 0;
};

}  // namespace rastile
