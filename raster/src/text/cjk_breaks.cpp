#include "cjk_breaks.hpp"

#include <linebreak.h>

#include <algorithm>
#include <span>

namespace rastile {
namespace {

struct CodeRange {
    char32_t first;
    char32_t last;
};

constexpr CodeRange cjk_blocks[] = {{0x2E80, 0xA4CF}, {0xAC00, 0xD7A3}, {0xF900, 0xFAFF},
                                    {0xFE30, 0xFE4F}, {0xFF00, 0xFFEF}, {0x20000, 0x3FFFF}};

/// The punctuation and marks on which libunibreak 1.1 and 6.1 agree, next to an ideograph. Nothing
/// else is put to it, so that a text breaks alike whichever version a system has.
constexpr CodeRange settled_characters[] = {{0x21, 0x7E},     {0xA0, 0x36F},    {0x2010, 0x2027},
                                            {0x202F, 0x2056}, {0x20A0, 0x20BA}, {0x2100, 0x214F},
                                            {0x3001, 0x3034}, {0x3036, 0x30FF}, {0xFE00, 0xFE0F},
                                            {0xFE30, 0xFE6B}, {0xFF01, 0xFFEE}, {0xE0100, 0xE01EF}};

bool is_among(char32_t character, std::span<const CodeRange> ranges) {
    return std::ranges::any_of(ranges, [&](CodeRange range) {
        return range.first <= character && character <= range.last;
    });
}

bool unicode_allows_break(char32_t before, char32_t after) {
    [[maybe_unused]] static const bool ready = (init_linebreak(), true);
    const utf32_t pair[] = {before, after};
    char breaks[2] = {};
    set_linebreaks_utf32(pair, 2, nullptr, breaks);
    return breaks[0] == LINEBREAK_ALLOWBREAK;
}

}  // namespace

bool allows_cjk_break(char32_t before, char32_t after) {
    if (!is_among(before, cjk_blocks) && !is_among(after, cjk_blocks)) return false;
    constexpr char32_t ideograph = 0x4E00;
    return (!is_among(before, settled_characters) || unicode_allows_break(before, ideograph)) &&
           (!is_among(after, settled_characters) || unicode_allows_break(ideograph, after));
}

}  // namespace rastile
