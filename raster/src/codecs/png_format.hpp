#pragma once
#include <cstdlib>
#include <memory>
#include <string_view>

namespace rastile::codecs {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

struct FreeBytes {
    void operator()(unsigned char* bytes) const { std::free(bytes); }
};

/// What lodepng's C functions return.
using MallocBytes = std::unique_ptr<unsigned char, FreeBytes>;

}  // namespace rastile::codecs
