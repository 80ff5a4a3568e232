#include "allocation_counter.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> allocation_count = 0;

void* allocate_counted(std::size_t size, std::size_t alignment) noexcept {
    ++allocation_count;
    void* memory = nullptr;
    alignment = std::max(alignment, alignof(std::max_align_t));
    return posix_memalign(&memory, alignment, std::max<std::size_t>(size, 1)) == 0 ? memory
                                                                                   : nullptr;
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
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
