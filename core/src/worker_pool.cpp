#include "core/worker_pool.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

#include "core/system.hpp"

namespace rastile {

WorkerPool::WorkerPool(int threads)
    : threads_(threads > 0 ? threads : system::available_threads()) {}

WorkerPool::~WorkerPool() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void WorkerPool::run(int count, const void* job, Invoker invoke) {
    if (threads_ == 1 || count <= 1) {
        for (int index = 0; index < count; ++index) invoke(job, index, 0);
        return;
    }
    while (std::ssize(helpers_) + 1 < std::min(threads_, count)) {
        try {
            helpers_.emplace_back(&WorkerPool::serve, this, static_cast<int>(helpers_.size()) + 1);
        } catch (const std::system_error&) {
            break;  // As under a container's limit. The caller does whatever no helper takes.
        }
    }

    std::unique_lock lock(mutex_);
    job_ = job;
    invoke_ = invoke;
    count_ = count;
    next_ = 0;
    open_ = true;
    ++round_;
    lock.unlock();
    wake_.notify_all();

    take_jobs(0);
    // A helper is on its last job, which in a frame ends sooner than a sleeper can be woken.
    const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(60);
    while (working_ != 0 && std::chrono::steady_clock::now() < patience) continue;

    lock.lock();
    open_ = false;
    finished_.wait(lock, [this] { return working_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void WorkerPool::serve(int worker) {
    std::uint64_t served = 0;
    std::unique_lock lock(mutex_);
    while (true) {
        wake_.wait(lock, [&] { return stopping_ || (open_ && round_ != served); });
        if (stopping_) return;
        served = round_;
        ++working_;
        lock.unlock();
        take_jobs(worker);
        lock.lock();
        if (--working_ == 0) finished_.notify_one();
    }
}

void WorkerPool::take_jobs(int worker) noexcept {
    try {
        for (int index = next_++; index < count_; index = next_++) invoke_(job_, index, worker);
    } catch (...) {
        next_ = count_;
        const std::lock_guard lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
    }
}

}  // namespace rastile
