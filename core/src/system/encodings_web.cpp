// The browser converts, which keeps 100 KB of iconv's tables out of a game's download.
#include "system/encodings.hpp"

#include <emscripten.h>

#include <cstdlib>

// clang-format off
EM_JS_DEPS(rastile_encodings, "$stringToNewUTF8,$UTF8ToString");
EM_JS(char*, rastile_decode_text, (const char* bytes, size_t size, const char* label), {
    const start = bytes >>> 0;
    try {
        const decoder = new TextDecoder(UTF8ToString(label));
        return stringToNewUTF8(decoder.decode(HEAPU8.slice(start, start + size)));
    } catch (unknownEncoding) {
        return 0;
    }
});
// clang-format on

namespace rastile {

std::optional<Decoded> convert_to_utf8(std::string bytes, const std::string& encoding) {
    const char* const label = encoding == "CP932" ? "shift_jis" : encoding.c_str();
    char* const text = rastile_decode_text(bytes.data(), bytes.size(), label);
    if (text == nullptr) return std::nullopt;
    Decoded decoded{text};
    std::free(text);
    decoded.first_invalid = decoded.text.find("\xEF\xBF\xBD");
    return decoded;
}

}  // namespace rastile
