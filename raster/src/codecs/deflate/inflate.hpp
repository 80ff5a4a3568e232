#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace rastile::codecs {

/// No deflate stream grows by more than this, so a claim of more needs no memory to refute.
inline constexpr std::int64_t greatest_deflate_ratio = 1032;

/// Unpacks a zlib stream and gives its length; nothing if it is damaged or does not fit.
[[nodiscard]] std::optional<std::size_t> inflate_zlib(std::string_view packed,
                                                      std::span<std::uint8_t> out) noexcept;

}  // namespace rastile::codecs
