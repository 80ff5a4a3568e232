// The binary form of BMFont, version 3: blocks of little-endian fields.
#include <fmt/core.h>

#include "codecs/byte_reader.hpp"
#include "text/bmfont.hpp"

namespace rastile::bmfont {
namespace {
using codecs::ByteReader;

enum BlockType : std::uint8_t { info = 1, common, page_names, characters, kerning_pairs };

[[noreturn]] void fail_at_end(std::string_view file) {
    fail(std::string(file), 0, "the file, or a block in it, is cut off");
}

std::string read_page_name(ByteReader& block) {
    const std::string_view name = block.take(block.rest().find('\0'));
    block.skip(1);
    return to_valid_utf8(name);
}

void read_common(ByteReader block, Description& font) {
    font.line_height = block.u16();
    font.baseline = block.u16();
    block.skip(7);  // The size and number of the pages, and whether they are packed.
    for (const Channel channel : {alpha, red, green, blue}) {
        font.contents[channel] = static_cast<Content>(block.u8());
        if (font.contents[channel] > Content::one) {
            fail(font.file, 0, "a channel's content is not a number from 0 to 4");
        }
    }
}

Character read_character(ByteReader& block) {
    // Braces are evaluated from left to right.
    return {block.i32(),
            {block.u16(), block.u16(), block.u16(), block.u16()},
            {block.i16(), block.i16()},
            block.i16(),
            block.u8(),
            block.u8()};
}

void read_block(int type, ByteReader block, Description& font) {
    switch (type) {
        case info: font.outlined = block.take(14).back() != 0; break;
        case common: read_common(block, font); break;
        case page_names:
            // A character names its page in one byte.
            for (int page = 0; page < 256 && !block.rest().empty(); ++page) {
                font.pages[page] = read_page_name(block);
            }
            break;
        case characters:
            while (!block.rest().empty()) font.characters.push_back(read_character(block));
            break;
        case kerning_pairs:
            while (!block.rest().empty()) {
                font.pairs.push_back({block.i32(), block.i32(), block.i16()});
            }
            break;
        default: fail(font.file, 0, fmt::format("there is a block of unknown type {}", type));
    }
}

}  // namespace

void read_binary(std::string_view bytes, Description& font) {
    ByteReader fields(bytes.substr(3), font.file, fail_at_end);
    if (const int version = fields.u8(); version != 3) {
        fail(font.file, 0, fmt::format("the binary form is version {}; only 3 is read", version));
    }
    while (!fields.rest().empty()) {
        const int type = fields.u8();
        read_block(type, fields.section(fields.u32()), font);
    }
}

}  // namespace rastile::bmfont
