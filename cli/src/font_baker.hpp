#pragma once
#include <rastile/raster/image.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace rastile::cli {

struct BakeOptions {
    int size = 0;  ///< The em, in pixels. 0 for a bitmap font's own.
    bool smooth = false;
    bool kerning = true;
};

/// A font file's glyphs as white pictures, measured as BMFont measures them.
struct BakedFont {
    struct Letter {
        char32_t character = 0;
        Image picture;
        Point offset;
        int advance = 0;
    };
    struct Pair {
        char32_t first = 0;
        char32_t second = 0;
        int amount = 0;
    };

    std::string family;
    int size = 0;
    int line_height = 0;
    int baseline = 0;
    std::vector<Letter> letters;  ///< In the order of their characters.
    std::vector<Pair> kerning;
    std::vector<char32_t> missing;
};

/// Draws those of `characters` that the font has, through FreeType. Throws `bad-font`.
[[nodiscard]] BakedFont bake_font(const std::filesystem::path& file,
                                  const std::set<char32_t>& characters, const BakeOptions& options);

}  // namespace rastile::cli
