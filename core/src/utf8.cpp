#include "core/utf8.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "core/spelling.hpp"

namespace rastile {
namespace {

const utf8proc_uint8_t* utf8_bytes(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Whether more bytes could make one character of `start`, which has two or three.
bool begins_character(std::string_view start) {
    std::array<char, 4> padded{'\x80', '\x80', '\x80', '\x80'};
    start.copy(padded.data(), start.size());
    utf8proc_int32_t character = 0;
    return utf8proc_iterate(utf8_bytes({padded.data(), 4}), 4, &character) > std::ssize(start);
}

}  // namespace

char32_t take_character(std::string_view& text) noexcept {
    utf8proc_int32_t character = 0;
    auto length = utf8proc_iterate(utf8_bytes(text), std::ssize(text), &character);
    if (length < 0) {
        character = not_a_character;
        length = 1;
        while (length < std::ssize(text) && length < 3 &&
               begins_character(text.substr(0, length + 1))) {
            ++length;
        }
    }
    text.remove_prefix(length);
    return character;
}

std::string to_utf8(char32_t character) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length =
        utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    return {bytes.begin(), bytes.begin() + length};
}

std::string fold_case(std::string_view name) {
#ifndef __EMSCRIPTEN__
    utf8proc_uint8_t* folded = nullptr;
    const auto length =
        utf8proc_map(utf8_bytes(name), std::ssize(name), &folded,
                     static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE));
    const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
    if (length >= 0) return {folded, folded + length};
#endif
    return lower_case(name);
}

}  // namespace rastile
