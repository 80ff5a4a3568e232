#pragma once
#include <bit>
#include <cmath>
#include <compare>
#include <cstdint>

#include "render/drawable.hpp"

namespace rastile {

/// Things are drawn in the order of these.
struct DrawKey {
    std::uint64_t z = 0;     ///< The number's bits, arranged to sort as it does.
    std::uint32_t feet = 0;  ///< 0 for a thing with none.
    std::uint64_t serial = 0;

    [[nodiscard]] static DrawKey of(const Footprint& footprint, std::uint64_t serial,
                                    EntryPart part) {
        constexpr std::uint64_t sign = std::uint64_t{1} << 63;
        // Adding 0 turns -0 into 0. Not-a-number counts as 0, whatever its bits.
        const auto bits =
            std::bit_cast<std::uint64_t>(std::isnan(footprint.z) ? 0.0 : footprint.z + 0.0);
        const DrawKey key{(bits & sign) != 0 ? ~bits : bits | sign, 0, sequence(serial, part)};
        return footprint.feet ? key.with_feet(footprint.position.y, *footprint.feet) : key;
    }

    /// For feet that are `below` pixels under `y`.
    [[nodiscard]] DrawKey with_feet(int y, std::int64_t below) const {
        const auto depth = std::clamp<std::int64_t>(below, -max_coordinate, max_coordinate);
        return {z, static_cast<std::uint32_t>(y + depth + 2 * std::int64_t{max_coordinate} + 1),
                serial};
    }

    [[nodiscard]] static std::uint64_t sequence(std::uint64_t serial, EntryPart part) {
        return 2 * serial + static_cast<std::uint64_t>(part);
    }

    friend auto operator<=>(const DrawKey&, const DrawKey&) = default;
};

}  // namespace rastile
