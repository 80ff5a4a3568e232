#include "system/encodings.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

namespace rastile {

std::optional<Decoded> convert_to_utf8(std::string bytes, const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    const std::size_t unit = encoding.starts_with("UTF-16")   ? 2
                             : encoding.starts_with("UTF-32") ? 4
                                                              : 1;
    Decoded decoded;
    std::array<char, 4096> buffer{};
    char* in = bytes.data();
    for (std::size_t left = bytes.size(); left > 0;) {
        char* out = buffer.data();
        std::size_t room = buffer.size();
        const bool failed = iconv(converter, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
        decoded.text.append(buffer.data(), out);
        if (!failed) continue;
        decoded.add_invalid("\xEF\xBF\xBD");
        in += std::min(unit, left);
        left -= std::min(unit, left);
    }
    iconv_close(converter);
    return decoded;
}

}  // namespace rastile
