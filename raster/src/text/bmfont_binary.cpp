// The binary form of BMFont, version 3: blocks of little-endian fields.
#include <fmt/core.h>

#include "text/bmfont.hpp"

namespace rastile::bmfont {
namespace {

enum BlockType : std::uint8_t { info = 1, common, page_names, characters, kerning_pairs };

class Fields {
public:
    Fields(std::string_view bytes, const std::string& file) : bytes_(bytes), file_(file) {}

    [[nodiscard]] bool empty() const { return bytes_.empty(); }

    std::string_view take(std::size_t count) {
        if (count > bytes_.size()) fail(file_, 0, "the file, or a block in it, is cut off");
        const std::string_view taken = bytes_.substr(0, count);
        bytes_.remove_prefix(count);
        return taken;
    }

    template <class Integer>
    Integer next() {
        const std::string_view bytes = take(sizeof(Integer));
        std::uint32_t value = 0;
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            value |= std::uint32_t{static_cast<unsigned char>(bytes[index])} << 8 * index;
        }
        return static_cast<Integer>(value);
    }

    std::string_view next_string() {
        const std::string_view text = take(bytes_.find('\0'));
        take(1);
        return text;
    }

private:
    std::string_view bytes_;
    const std::string& file_;
};

void read_common(Fields block, Description& font) {
    font.line_height = block.next<std::uint16_t>();
    font.baseline = block.next<std::uint16_t>();
    block.take(7);  // The size and number of the pages, and whether they are packed.
    for (const Channel channel : {alpha, red, green, blue}) {
        font.contents[channel] = static_cast<Content>(block.next<std::uint8_t>());
        if (font.contents[channel] > Content::one) {
            fail(font.file, 0, "a channel's content is not a number from 0 to 4");
        }
    }
}

Character read_character(Fields& block) {
    // Braces are evaluated from left to right.
    return {block.next<std::int32_t>(),
            {block.next<std::uint16_t>(), block.next<std::uint16_t>(), block.next<std::uint16_t>(),
             block.next<std::uint16_t>()},
            {block.next<std::int16_t>(), block.next<std::int16_t>()},
            block.next<std::int16_t>(),
            block.next<std::uint8_t>(),
            block.next<std::uint8_t>()};
}

void read_block(int type, Fields block, Description& font) {
    switch (type) {
        case info: font.outlined = block.take(14).back() != 0; break;
        case common: read_common(block, font); break;
        case page_names:
            // A character names its page in one byte.
            for (int page = 0; page < 256 && !block.empty(); ++page) {
                font.pages[page] = block.next_string();
            }
            break;
        case characters:
            while (!block.empty()) font.characters.push_back(read_character(block));
            break;
        case kerning_pairs:
            while (!block.empty()) {
                font.pairs.push_back({block.next<std::int32_t>(), block.next<std::int32_t>(),
                                      block.next<std::int16_t>()});
            }
            break;
        default: fail(font.file, 0, fmt::format("there is a block of unknown type {}", type));
    }
}

}  // namespace

void read_binary(std::string_view bytes, Description& font) {
    Fields fields(bytes.substr(3), font.file);
    if (const int version = fields.next<std::uint8_t>(); version != 3) {
        fail(font.file, 0, fmt::format("the binary form is version {}; only 3 is read", version));
    }
    while (!fields.empty()) {
        const int type = fields.next<std::uint8_t>();
        read_block(type, {fields.take(fields.next<std::uint32_t>()), font.file}, font);
    }
}

}  // namespace rastile::bmfont
