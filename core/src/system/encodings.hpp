#pragma once
#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace rastile {

struct Decoded {
    std::string text;
    std::size_t first_invalid = std::string::npos;  ///< An offset in `text`.

    void add_invalid(std::string_view replacement) {
        first_invalid = std::min(first_invalid, text.size());
        text += replacement;
    }
};

/// With U+FFFD for what is not valid. Empty if this system cannot convert the encoding, which is
/// named as for iconv.
[[nodiscard]] std::optional<Decoded> convert_to_utf8(std::string bytes,
                                                     const std::string& encoding);

}  // namespace rastile
