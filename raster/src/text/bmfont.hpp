#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/font.hpp>
#include <rastile/raster/image_file.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/text_decoding.hpp"

namespace rastile::bmfont {

/// What a channel of the pages holds, numbered as in the file.
enum class Content : std::uint8_t { glyph, outline, glyph_and_outline, zero, one };

/// In the order of the bits of a character's `chnl`.
enum Channel : std::uint8_t { blue, green, red, alpha };

struct Character {
    int id = 0;  ///< -1 for the fallback.
    Rect source;
    Point offset;
    int advance = 0;
    int page = 0;
    int channels = 15;
    int line = 0;  ///< Of the file; 0 in the binary form.
};

struct Pair {
    int first = 0;
    int second = 0;
    int amount = 0;
};

/// What a file says, whichever of the three forms it has.
struct Description {
    std::string file;
    int line_height = 0;
    int baseline = 0;
    bool outlined = false;
    std::array<Content, 4> contents{};  ///< By `Channel`.
    std::map<int, std::string> pages;
    std::vector<Character> characters;
    std::vector<Pair> pairs;
};

[[noreturn]] void fail(const std::string& file, int line, std::string message);

/// Reads the text or the XML form into `font`, whose `file` is set.
void read_records(const SourceText& source, Description& font);
void read_binary(std::string_view bytes, Description& font);

/// The pictures of a font's characters. Each page is read when it is first needed.
class Pages {
public:
    Pages(const Description& font, const ImageOptions& options)
        : font_(font), options_{.limits = options.limits, .files = options.files} {}

    [[nodiscard]] Sprite sprite_of(const Character& character);

private:
    [[nodiscard]] Image read(const Character& character, int channels) const;

    const Description& font_;
    ImageOptions options_;  ///< With what is left of the limits: the pages share `image_pixels`.
    std::map<std::pair<int, int>, std::shared_ptr<const Image>> images_;  ///< By page and channels.
};

}  // namespace rastile::bmfont
