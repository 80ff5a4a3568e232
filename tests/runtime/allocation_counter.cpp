#include "allocation_counter.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> allocation_count = 0;

#ifdef _WIN32
void* allocate_aligned(std::size_t size, std::size_t alignment) {
    return _aligned_malloc(size, alignment);
}
void release(void* memory) {
    _aligned_free(memory);
}
#else
void* allocate_aligned(std::size_t size, std::size_t alignment) {
    void* memory = nullptr;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : nullptr;
}
void release(void* memory) {
    std::free(memory);
}
#endif

void* allocate_counted(std::size_t size, std::size_t alignment) noexcept {
    ++allocation_count;
    return allocate_aligned(std::max<std::size_t>(size, 1),
                            std::max(alignment, alignof(std::max_align_t)));
}

void* allocate_or_throw(std::size_t size, std::size_t alignment) {
    void* memory = allocate_counted(size, alignment);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

}  // namespace

std::int64_t rastile::test::allocations_so_far() {
    return allocation_count;
}

// The array forms call these.
void* operator new(std::size_t size) {
    return allocate_or_throw(size, 1);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocate_counted(size, 1);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate_or_throw(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    release(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    release(memory);
}
