#pragma once
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace rastile {

/// Names something in one scene. Zeroed, it names nothing. Once the thing is removed, the id
/// never names anything again, in that scene or in any other.
///
/// It can be a key of a `std::map` or a `std::unordered_map`. The ids of one scene sort the same
/// way in every run. What its numbers mean is not promised, so do not store them in a file.
template <class Thing>
struct Id {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;
    std::uint32_t scene = 0;

    explicit constexpr operator bool() const { return scene != 0; }
    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison with 0 for a pointer's.
    friend constexpr auto operator<=>(Id, Id) = default;
};

}  // namespace rastile

template <class Thing>
struct std::hash<rastile::Id<Thing>> {
    std::size_t operator()(rastile::Id<Thing> id) const noexcept {
        return id.slot + std::size_t{id.generation} * 0x9E3779B1;
    }
};
