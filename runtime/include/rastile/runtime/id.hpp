#pragma once
#include <cstdint>

namespace rastile {

/// Names something in one scene. Zeroed, it names nothing. Once the thing is removed, the id
/// never names anything again, in that scene or in any other.
template <class Thing>
struct Id {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;
    std::uint32_t scene = 0;

    explicit constexpr operator bool() const { return scene != 0; }
    friend constexpr bool operator==(Id, Id) = default;
};

}  // namespace rastile
