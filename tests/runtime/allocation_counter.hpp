#pragma once
#include <cstdint>

namespace rastile::test {

/// How often this program has called `operator new`, on any thread.
[[nodiscard]] std::int64_t allocations_so_far();

template <class Action>
[[nodiscard]] std::int64_t allocations_in(const Action& action) {
    const std::int64_t before = allocations_so_far();
    action();
    return allocations_so_far() - before;
}

}  // namespace rastile::test
