#pragma once
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace rastile {

/// A handle to an actor, text, shape, placement or camera in one scene. A zeroed id is null. After
/// removal an id is stale for good: it is never reused, in any scene.
///
/// It can be a key of a `std::map` or a `std::unordered_map`, and one scene's ids sort the same way
/// in every run. Its numbers may change between releases, so do not store them in a file.
template <class Thing>
struct Id {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;
    std::uint32_t scene = 0;

    explicit constexpr operator bool() const { return scene != 0; }
    friend constexpr auto operator<=>(Id, Id) = default;
};

}  // namespace rastile

template <class Thing>
struct std::hash<rastile::Id<Thing>> {
    std::size_t operator()(rastile::Id<Thing> id) const noexcept {
        return id.slot + std::size_t{id.generation} * 0x9E3779B1;
    }
};
