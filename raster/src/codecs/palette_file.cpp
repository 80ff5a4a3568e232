#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/palette_file.hpp>

#include <algorithm>
#include <array>
#include <charconv>

#include "codecs/byte_reader.hpp"
#include "core/file_source.hpp"
#include "core/spelling.hpp"
#include "core/text_decoding.hpp"
#include "raster/asset_files.hpp"

namespace rastile {
namespace {

[[noreturn]] void fail_in_palette(Location where, std::string message) {
    throw Error("bad-palette", std::move(message),
                "export the palette again, as a .gpl, .pal or .hex file", std::move(where));
}

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Such as `12 200 7 Leaf`. Alpha is a fourth number, if it is there and may be.
std::optional<Color> decimal_color(std::string_view text, bool with_alpha) {
    std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
    for (int i = 0; i < (with_alpha ? 4 : 3) && !(i == 3 && text.empty()); ++i) {
        const auto [end, error] =
            std::from_chars(text.data(), text.data() + text.size(), channels[i]);
        if (error != std::errc()) return std::nullopt;
        text = without_blanks(text.substr(end - text.data()));
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::vector<Color> read_text_palette(const SourceText& source, Diagnostics* warnings) {
    source.add_warning_to(warnings);
    if (const std::optional<Diagnostic> damage = source.damage()) throw Error({*damage});
    const bool gimp = source.text().starts_with("GIMP Palette");
    const bool jasc = source.text().starts_with("JASC-PAL");
    bool with_alpha = jasc;
    std::vector<Color> colors;
    const int last_line = source.line_at(source.text().size());
    for (int number = jasc ? 4 : gimp ? 2 : 1; number <= last_line; ++number) {
        const std::string_view line = without_blanks(source.line(number));
        if (line.empty() || line.starts_with(';') || (gimp && line.starts_with('#'))) continue;
        if (gimp && (line.starts_with("Name:") || line.starts_with("Columns:") ||
                     line.starts_with("Channels:"))) {
            with_alpha = with_alpha || line == "Channels: RGBA";
            continue;
        }
        const std::optional<Color> color =
            gimp || jasc ? decimal_color(line, with_alpha)
                         : parse_color((line.starts_with('#') ? "" : "#") + std::string(line));
        if (!color) fail_in_palette({source.file(), number}, in_quotes(line) + " is not a colour");
        colors.push_back(*color);
    }
    if (jasc && without_blanks(source.line(3)) != std::to_string(colors.size())) {
        fail_in_palette({source.file(), 3}, "this is not the number of colours that follow");
    }
    return colors;
}

std::vector<Color> read_packed_colors(std::string_view bytes, std::size_t step) {
    std::vector<Color> colors;
    for (; bytes.size() >= step; bytes.remove_prefix(step)) {
        const std::uint8_t* entry = codecs::byte_data(bytes);
        colors.push_back({entry[0], entry[1], entry[2]});
    }
    return colors;
}

std::vector<Color> read_riff_palette(std::string_view bytes, const std::string& file) {
    constexpr std::size_t header_length = 24;
    if (bytes.size() < header_length || bytes.substr(8, 8) != "PAL data") {
        fail_in_palette({file}, "the RIFF file is not a palette");
    }
    const std::size_t length = codecs::ByteReader(bytes.substr(22), "RIFF").u16() * std::size_t{4};
    if (bytes.size() < header_length + length) fail_in_palette({file}, "the palette is cut off");
    return read_packed_colors(bytes.substr(header_length, length), 4);
}

/// Raw triples have no mark but their number: those of the NES, with and without emphasis, or 256.
bool is_raw_palette(const std::string& bytes) {
    if (bytes.size() != 64 * 3 && bytes.size() != 256 * 3 && bytes.size() != 512 * 3) return false;
    const std::string text = SourceText(bytes, {}).text();
    const auto is_control = [](unsigned char letter) { return letter < 9; };
    return std::ranges::any_of(bytes, is_control) &&
           (std::ranges::any_of(text, is_control) || text.find('\n') == std::string::npos);
}

}  // namespace

std::vector<Color> load_palette(const std::filesystem::path& file, const Limits& limits) {
    return read_palette(file, {.limits = limits});
}

std::vector<Color> read_palette(const std::filesystem::path& file, const ImageOptions& options) {
    const std::string bytes = source_or_disk(options.files).read(file, options.limits);
    std::vector<Color> colors = bytes.starts_with("RIFF") ? read_riff_palette(bytes, file.string())
                                : is_raw_palette(bytes)
                                    ? read_packed_colors(bytes, 3)
                                    : read_text_palette({bytes, file.string()}, options.warnings);
    if (colors.empty()) fail_in_palette({file.string()}, "the palette has no colours");
    return colors;
}

}  // namespace rastile
