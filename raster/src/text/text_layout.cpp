#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/text_layout.hpp>

#include <cstdlib>
#include <optional>

#include "cjk_breaks.hpp"
#include "core/utf8.hpp"

namespace rastile {
namespace {

constexpr int spaces_in_a_tab = 4;

int text_coordinate(std::int64_t value) {
    if (std::abs(value) > max_coordinate) {
        throw Error("bad-argument", "a text is too large for pixel coordinates",
                    "shorten it, or lower its size or spacing");
    }
    return static_cast<int>(value);
}

int aligned_start(Align align, int room, int length) {
    if (align == Align::start) return 0;
    return align == Align::center ? floor_div(room - length, 2) : room - length;
}

bool is_breaking_space(char32_t character) {
    return character == U' ' || character == U'\t' || character == U'\r';
}

/// Walks along one line.
class Pen {
public:
    Pen(const Font& font, const TextStyle& style) : font_(font), style_(style) {}

    /// Moves past a character, and says what to draw. The sprite is null if there is nothing.
    PlacedGlyph write(char32_t character) {
        if (character == U'\r') return {};
        if (previous_) move(style_.letter_spacing + std::int64_t{kerning_before(character)});
        previous_ = character;
        const auto found = font_.glyphs.find(character == U'\t' ? U' ' : character);
        const bool absent = found == font_.glyphs.end();
        if (character == U'\t' || (absent && (character == U' ' || character == U'\u00A0'))) {
            move(std::int64_t{space_advance()} * (character == U'\t' ? spaces_in_a_tab : 1));
            return {};
        }
        const Glyph& glyph = absent ? font_.fallback : found->second;
        const Point position{text_coordinate(x_ + scaled(glyph.offset.x)), scaled(glyph.offset.y)};
        move(scaled(glyph.advance));
        if (glyph.sprite.empty()) return {};
        (void)scaled(std::max(glyph.sprite.size().width, glyph.sprite.size().height));
        return {&glyph.sprite, position};
    }

    [[nodiscard]] int x() const { return x_; }

private:
    [[nodiscard]] int scaled(int length) const {
        return text_coordinate(std::int64_t{length} * style_.size);
    }
    [[nodiscard]] int kerning_before(char32_t character) const {
        const auto found = font_.kerning.find({previous_.value_or(0), character});
        return found == font_.kerning.end() ? 0 : scaled(found->second);
    }
    [[nodiscard]] int space_advance() const {
        const auto space = font_.glyphs.find(U' ');
        return scaled((space == font_.glyphs.end() ? font_.fallback : space->second).advance);
    }
    void move(std::int64_t distance) { x_ = text_coordinate(x_ + distance); }

    const Font& font_;
    const TextStyle& style_;
    std::optional<char32_t> previous_;
    int x_ = 0;
};

struct TextLine {
    std::string_view text;                 ///< Without its trailing spaces.
    int width = 0;                         ///< Of that text.
    std::optional<std::string_view> rest;  ///< Absent after the last line.
};

/// Breaks at a newline; when the box is full, after the last space or hyphen; and failing that,
/// within the word, but never before its first character.
TextLine first_line(std::string_view text, const Font& font, const TextStyle& style) {
    Pen pen(font, style);
    TextLine line;
    TextLine last_break;
    bool may_break = false;
    char32_t previous = 0;
    for (std::string_view left = text; !left.empty();) {
        const std::string_view here = left;
        const char32_t character = take_character(left);
        if (character == U'\n') return {line.text, line.width, left};
        (void)pen.write(character);
        if (is_breaking_space(character)) {
            may_break = !line.text.empty();
            continue;
        }
        if (may_break ||
            (style.cjk_breaks && !line.text.empty() && allows_cjk_break(previous, character))) {
            last_break = {line.text, line.width, here};
        }
        previous = character;
        if (style.box.width > 0 && pen.x() > style.box.width && !line.text.empty()) {
            return last_break.rest ? last_break : TextLine{line.text, line.width, here};
        }
        // A hyphen that starts a word is a minus sign.
        may_break = character == U'-' && !may_break && !line.text.empty();
        line = {text.substr(0, text.size() - left.size()), std::max(pen.x(), 0)};
    }
    return line;
}

/// The lines of a text in one style.
class TextLines {
public:
    TextLines(std::string_view text, const TextStyle& style)
        : text_(text), style_(style), font_(style.font ? *style.font : *builtin_font()) {
        if (style.size < 1 || style.line_height < 0 || style.box.width < 0 ||
            style.box.height < 0) {
            throw Error("bad-argument",
                        "a text's size is below 1, or its line height or box is negative",
                        "give a size of 1 or more, and 0 for what should follow the text");
        }
        (void)text_coordinate(std::max(style.box.width, style.box.height));
        step_ =
            text_coordinate(style.line_height > 0 ? style.line_height
                                                  : std::int64_t{font_.line_height} * style.size);
    }

    /// Calls `visit(line, top)`.
    template <class Visit>
    void for_each(const Visit& visit) const {
        if (text_.empty()) return;
        std::optional<std::string_view> rest = text_;
        for (int top = 0; rest; top = text_coordinate(top + step_)) {
            const TextLine line = first_line(*rest, font_, style_);
            visit(line, top);
            rest = line.rest;
        }
    }

    [[nodiscard]] Size extent() const {
        Size extent;
        for_each([&](const TextLine& line, int top) {
            extent = {std::max(extent.width, line.width), top + step_};
        });
        return extent;
    }

    [[nodiscard]] Pen new_pen() const { return {font_, style_}; }

private:
    std::string_view text_;
    const TextStyle& style_;
    const Font& font_;
    int step_ = 0;
};

}  // namespace

bool operator==(const TextStyle& a, const TextStyle& b) {
    const auto font_of = [](const TextStyle& style) -> const Font& {
        return style.font ? *style.font : *builtin_font();
    };
    return a.size == b.size && a.letter_spacing == b.letter_spacing &&
           a.line_height == b.line_height && a.align == b.align &&
           a.vertical_align == b.vertical_align && a.box == b.box &&
           a.shown_glyphs == b.shown_glyphs && a.cjk_breaks == b.cjk_breaks &&
           (a.font == b.font || &font_of(a) == &font_of(b) || font_of(a) == font_of(b));
}

void lay_out_text(std::string_view text, const TextStyle& style, TextLayout& layout) {
    const TextLines lines(text, style);
    const Size extent = lines.extent();
    layout.glyphs.clear();
    layout.offsets.clear();
    layout.size = {style.box.width > 0 ? style.box.width : extent.width,
                   style.box.height > 0 ? style.box.height : extent.height};
    const int first_top = aligned_start(style.vertical_align, layout.size.height, extent.height);
    lines.for_each([&](const TextLine& line, int top) {
        const Point corner{aligned_start(style.align, layout.size.width, line.width),
                           first_top + top};
        Pen pen = lines.new_pen();
        for (std::string_view left = line.text; !left.empty();) {
            const auto offset = static_cast<std::size_t>(left.data() - text.data());
            const PlacedGlyph glyph = pen.write(take_character(left));
            if (glyph.sprite != nullptr && layout.glyphs.size() < style.shown_glyphs) {
                layout.glyphs.push_back({glyph.sprite, corner + glyph.position});
                layout.offsets.push_back(offset);
            }
        }
    });
}

Size measure_text(std::string_view text, const TextStyle& style) {
    return TextLines(text, style).extent();
}

}  // namespace rastile
