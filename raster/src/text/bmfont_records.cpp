// The text and XML forms of BMFont: the same tags and keys in two spellings.
#include <fmt/core.h>
#include <pugixml.hpp>

#include <optional>

#include "core/number.hpp"
#include "text/bmfont.hpp"

namespace rastile::bmfont {
namespace {

struct Record {
    std::string_view tag;
    std::map<std::string_view, std::string_view> values;
    int line = 0;
};

class RecordReader {
public:
    explicit RecordReader(Description& font) : font_(font) {}

    void add(const Record& record) {
        record_ = &record;
        if (record.tag == "info") font_.outlined = number("outline", 0) > 0;
        if (record.tag == "common") add_common();
        if (record.tag == "page") font_.pages[number("id")] = text("file");
        if (record.tag == "chars") announced_ = whole("count", 0, max_coordinate, 0);
        if (record.tag == "char") add_character();
        if (record.tag == "kerning") {
            font_.pairs.push_back({id("first"), id("second"), number("amount")});
        }
    }

    void finish() const {
        // Some exporters miscount by one.
        if (std::ssize(font_.characters) + 1 >= announced_) return;
        fail(font_.file, 0,
             fmt::format("the file is cut off: it announces {} characters and holds {}", announced_,
                         font_.characters.size()));
    }

private:
    void add_common() {
        font_.line_height = number("lineHeight");
        font_.baseline = number("base", font_.line_height);
        const auto content = [&](std::string_view key) {
            return static_cast<Content>(whole(key, 0, static_cast<int>(Content::one), 0));
        };
        font_.contents = {content("blueChnl"), content("greenChnl"), content("redChnl"),
                          content("alphaChnl")};
    }

    void add_character() {
        font_.characters.push_back({id("id"),
                                    {number("x"), number("y"), number("width"), number("height")},
                                    {number("xoffset"), number("yoffset")},
                                    number("xadvance"),
                                    number("page", 0),
                                    number("chnl", 15),
                                    record_->line});
    }

    [[nodiscard]] std::string_view text(std::string_view key) const {
        const auto found = record_->values.find(key);
        if (found != record_->values.end()) return found->second;
        fail(font_.file, record_->line, fmt::format("`{}` lacks its `{}`", record_->tag, key));
    }

    /// Fractions, which some exporters write, round to nearest.
    [[nodiscard]] int whole(std::string_view key, int lowest, int highest,
                            std::optional<int> if_absent = {}) const {
        if (if_absent && !record_->values.contains(key)) return *if_absent;
        const std::optional<double> value = parse_number(text(key));
        if (value && *value >= lowest && *value <= highest) return snap(*value + 0.5);
        fail(font_.file, record_->line,
             fmt::format("`{}` is not a number from {} to {}", key, lowest, highest));
    }
    [[nodiscard]] int number(std::string_view key, std::optional<int> if_absent = {}) const {
        return whole(key, -32768, 65535, if_absent);
    }
    [[nodiscard]] int id(std::string_view key) const {
        return text(key) == "4294967295" ? -1 : whole(key, -1, 0x10FFFF);
    }

    Description& font_;
    const Record* record_ = nullptr;
    int announced_ = 0;
};

constexpr std::string_view blanks = " \t\r\n";

std::string_view take_until(std::string_view& text, std::string_view stops) {
    const std::string_view taken = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(taken.size());
    return taken;
}

void skip_blanks(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
}

/// There are no escapes, so only a quote that ends a word closes a value: `letter="""`.
std::string_view take_value(std::string_view& text) {
    if (!text.starts_with('"')) return take_until(text, blanks);
    std::size_t end = 1;
    const auto closes = [&] {
        return text[end] == '"' &&
               (end + 1 == text.size() || blanks.find(text[end + 1]) != std::string_view::npos);
    };
    while (end < text.size() && !closes()) ++end;
    const std::string_view value = text.substr(1, end - 1);
    text.remove_prefix(std::min(end + 1, text.size()));
    return value;
}

void read_lines(const SourceText& source, RecordReader& reader) {
    const int last_line = source.line_at(source.text().size());
    for (int number = 1; number <= last_line; ++number) {
        std::string_view line = source.line(number);
        skip_blanks(line);
        Record record{.tag = take_until(line, blanks), .line = number};
        for (skip_blanks(line); !line.empty(); skip_blanks(line)) {
            const std::string_view key = take_until(line, "= \t\r");
            if (!line.starts_with('=')) continue;
            line.remove_prefix(1);
            record.values[key] = take_value(line);
        }
        reader.add(record);
    }
}

void read_elements(const SourceText& source, RecordReader& reader) {
    pugi::xml_document document;
    const auto parsed = document.load_buffer(source.text().data(), source.text().size(),
                                             pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        fail(source.file(), source.line_at(parsed.offset),
             fmt::format("the XML is malformed: {}", parsed.description()));
    }
    const auto add = [&](pugi::xml_node element) {
        Record record{.tag = element.name(), .line = source.line_at(element.offset_debug())};
        for (const auto& attribute : element.attributes()) {
            record.values[attribute.name()] = attribute.value();
        }
        reader.add(record);
    };
    for (const auto& section : document.child("font")) {
        add(section);
        for (const auto& entry : section) add(entry);
    }
}

}  // namespace

void read_records(const SourceText& source, Description& font) {
    // A font with a conflict's two sides would otherwise load, with the second side's glyphs.
    if (const std::optional<Diagnostic> damage = source.damage();
        damage && damage->code != "empty-file") {
        throw Error({*damage});
    }
    std::string_view start = source.text();
    skip_blanks(start);
    RecordReader reader(font);
    if (start.starts_with('<')) {
        read_elements(source, reader);
    } else {
        read_lines(source, reader);
    }
    reader.finish();
}

}  // namespace rastile::bmfont
