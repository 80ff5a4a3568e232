#include <fmt/core.h>

#include <charconv>
#include <memory>
#include <optional>

#include "commands.hpp"
#include "core/file.hpp"
#include "core/spelling.hpp"
#include "core/text_decoding.hpp"
#include "core/utf8.hpp"
#include "font_file.hpp"
#include "terminal.hpp"

namespace rastile::cli {
namespace {

struct FontRequest {
    std::filesystem::path font;
    std::filesystem::path output;
    std::set<char32_t> characters;
    std::vector<std::filesystem::path> texts;
    bool has_ranges = false;
    BakeOptions bake;
};

/// Not a control character, a byte order mark or half of a UTF-16 pair.
bool needs_glyph(char32_t character) {
    return character >= U' ' && (character < 0x7F || character >= 0xA0) && character != 0xFEFF &&
           (character < 0xD800 || character > 0xDFFF) && character < not_a_character;
}

std::optional<char32_t> parse_code_point(std::string_view text) {
    const std::string prefix = lower_case(text.substr(0, 2));
    const bool is_hex = prefix == "u+" || prefix == "0x";
    if (is_hex) text.remove_prefix(2);
    std::uint32_t number = 0;
    const char* const end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, number, is_hex ? 16 : 10);
    if (read.ec != std::errc{} || read.ptr != end || number >= not_a_character) return {};
    return number;
}

void add_ranges(std::string_view list, std::set<char32_t>& characters) {
    for (std::size_t start = 0; start <= list.size();) {
        const std::string_view range = list.substr(start, list.find(',', start) - start);
        start += range.size() + 1;
        const std::size_t dash = range.find('-');
        std::string last_text(dash == std::string_view::npos ? range : range.substr(dash + 1));
        // As CSS writes it: U+400-4FF.
        if (lower_case(range).starts_with("u+") &&
            last_text.find_first_of("+xX") == std::string::npos)
            last_text.insert(0, "U+");
        const auto first = parse_code_point(range.substr(0, dash));
        const auto last = parse_code_point(last_text);
        if (!first || !last || *first > *last) {
            throw Error("bad-flag", "--range cannot be " + in_quotes(range),
                        "write code points, lowest first: 32-126, or U+0400-U+04FF", {},
                        Failure::cannot_run);
        }
        for (char32_t character = *first; character <= *last; ++character)
            characters.insert(character);
    }
}

Diagnostic missing_glyphs(const FontRequest& request, const std::vector<char32_t>& missing) {
    constexpr std::size_t most_listed = 20;
    std::string list;
    for (const char32_t character :
         std::span(missing).first(std::min(missing.size(), most_listed))) {
        list += fmt::format("{}U+{:04X} {}", list.empty() ? "" : ", ", std::uint32_t{character},
                            to_utf8(character));
    }
    if (missing.size() > most_listed)
        list += fmt::format(", and {} more", missing.size() - most_listed);
    return {Severity::warning,
            "missing-glyph",
            {request.font.string()},
            "the font has no glyph for " + list,
            "a text shows the fallback glyph for these; choose a font that has them"};
}

int run_font(FontRequest request) {
    std::vector<std::filesystem::path> inputs = request.texts;
    inputs.push_back(request.font);
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code absent; equivalent(input, request.output, absent)) {
            throw Error("bad-flag", "the output would overwrite an input",
                        "name a new .fnt file after -o", {input.string()}, Failure::cannot_run);
        }
    }

    Diagnostics warnings;
    std::set<char32_t>& wanted = request.characters;
    for (const std::filesystem::path& file : request.texts) {
        const SourceText source(read_file(file), file.string());
        source.add_warning_to(&warnings);
        for (std::string_view left = source.text(); !left.empty();)
            wanted.insert(take_character(left));
    }
    const bool is_default = !request.has_ranges && request.texts.empty();
    if (is_default) add_ranges("32-126", wanted);
    // There is no warning for the rest: Latin-1, or else a space and the fallback, "?".
    const std::set<char32_t> asked = wanted;
    add_ranges(is_default ? "160-255" : "32,63", wanted);
    std::erase_if(wanted, [](char32_t character) { return !needs_glyph(character); });

    BakedFont baked = bake_font(request.font, wanted, request.bake);
    std::erase_if(baked.missing, [&](char32_t character) { return !asked.contains(character); });
    if (!baked.missing.empty()) warnings.push_back(missing_glyphs(request, baked.missing));
    save_bmfont(request.output, baked, request.bake.smooth);
    for (const Diagnostic& warning : warnings) {
        if (is_told(warning)) fmt::print(stderr, "{}", Terminal(stderr).text_of(warning));
    }
    return 0;
}

}  // namespace

void declare_font(Command& root) {
    const auto request = std::make_shared<FontRequest>();
    const auto take_range = [request](const std::string& list) {
        request->has_ranges = true;
        add_ranges(list, request->characters);
    };
    root.subcommand("font", "Bake a TrueType, OpenType or BDF font into a BMFont",
                    "rastile font DejaVuSans.ttf --size 12 -o assets/sans.fnt",
                    "With no --range or --chars-from, it takes ASCII and Latin-1.")
        .option("FONT", request->font, "The font file")
        .required()
        .option("-o,--output FILE", request->output,
                "The .fnt file to write; its PNG pages go beside it")
        .required()
        .integer("--size N", request->bake.size, 1, 512,
                 "The size of the em, in pixels; a bitmap font has its own")
        .list("--range LIST", take_range, "Take these code points, such as 32-126,U+0400-U+04FF")
        .list("--chars-from FILE...", request->texts, "Take the characters of these text files")
        .flag("--smooth", request->bake.smooth, "Antialias the glyphs; by default they are sharp")
        .flag("--no-kerning", request->bake.kerning, "Leave out the kerning pairs", false)
        .on_run([request] { return run_font(*request); });
}

}  // namespace rastile::cli
