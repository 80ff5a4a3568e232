#include "font_baker.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <memory>

#include "core/file.hpp"
#include "font_gpos.hpp"

namespace rastile::cli {
namespace {

/// From FreeType's 64ths of a pixel.
int whole_pixels(FT_Pos length) {
    return static_cast<int>((length + 32) >> 6);
}

class FontFace {
public:
    explicit FontFace(const std::filesystem::path& file)
        : file_(file.string()), bytes_(read_file(file)) {
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
        library_.reset(library);
        if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                               static_cast<FT_Long>(bytes_.size()), 0, &face_) != 0) {
            fail("it is not a font that FreeType can read",
                 "give a TrueType, OpenType or BDF file");
        }
        // Pixel fonts often declare no encoding, or that of symbols, and are Latin-1 all the same.
        if (face_->charmap == nullptr && face_->num_charmaps > 0)
            FT_Set_Charmap(face_, face_->charmaps[0]);
    }

    FT_Face operator->() const { return face_; }

    [[noreturn]] void fail(const std::string& cause, const std::string& remedy) const {
        throw Error("bad-font", cause, remedy, {file_});
    }

    void set_size(int size) const {
        if (FT_IS_SCALABLE(face_)) {
            if (size == 0) {
                throw Error("bad-flag", "an outline font needs a size", "add --size N, in pixels",
                            {file_}, Failure::cannot_run);
            }
            if (FT_Set_Pixel_Sizes(face_, 0, size) != 0)
                fail("it cannot be drawn at that size", "try another --size");
            return;
        }
        std::string sizes;
        for (int index = 0; index < face_->num_fixed_sizes; ++index) {
            const FT_Bitmap_Size& strike = face_->available_sizes[index];
            const bool fits =
                size == 0 || size == whole_pixels(strike.y_ppem) || size == strike.height;
            if (fits && FT_Select_Size(face_, index) == 0) return;
            sizes += fmt::format("{}{}", sizes.empty() ? "" : " or ", whole_pixels(strike.y_ppem));
        }
        fail(fmt::format("it is a bitmap font, and has no size {}", size),
             fmt::format("give --size {}; TextStyle::size enlarges a text", sizes));
    }

    /// 0 if it has none.
    [[nodiscard]] FT_UInt glyph_of(char32_t character) const {
        constexpr char32_t first_symbol = 0xF000;
        const FT_UInt glyph = FT_Get_Char_Index(face_, character);
        const bool has_symbols =
            face_->charmap != nullptr && face_->charmap->encoding == FT_ENCODING_MS_SYMBOL;
        return glyph == 0 && has_symbols && character < 256
                   ? FT_Get_Char_Index(face_, first_symbol + character)
                   : glyph;
    }

    [[nodiscard]] BakedFont::Letter draw(char32_t character, bool smooth, int baseline) const {
        const FT_Int32 mode = smooth ? FT_LOAD_TARGET_NORMAL : FT_LOAD_TARGET_MONO;
        FT_Bitmap levels;
        FT_Bitmap_Init(&levels);
        if (FT_Load_Glyph(face_, glyph_of(character), FT_LOAD_RENDER | mode) != 0 ||
            FT_Bitmap_Convert(library_.get(), &face_->glyph->bitmap, &levels, 1) != 0) {
            fail(fmt::format("its glyph for U+{:04X} is damaged", std::uint32_t{character}),
                 "get the font again, or leave that character out");
        }
        Image picture(Size{static_cast<int>(levels.width), static_cast<int>(levels.rows)});
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                const Pixel alpha =
                    levels.buffer[y * levels.pitch + x] * 255 / std::max(levels.num_grays - 1, 1);
                picture.at(x, y) = (smooth ? alpha : alpha / 128 * 255) * 0x01010101;
            }
        }
        FT_Bitmap_Done(library_.get(), &levels);
        const FT_GlyphSlotRec& slot = *face_->glyph;
        return {character,
                std::move(picture),
                {slot.bitmap_left, baseline - slot.bitmap_top},
                whole_pixels(slot.advance.x)};
    }

    [[nodiscard]] std::vector<BakedFont::Pair> kerning(
        const std::vector<BakedFont::Letter>& letters) const {
        if (!FT_IS_SCALABLE(face_)) return {};
        // Every pair is tried, so East Asia's thousands of characters, of one width, are left out.
        constexpr char32_t first_radical = 0x2E80;
        std::vector<FT_UInt> glyphs;
        for (const BakedFont::Letter& letter : letters) {
            if (letter.character < first_radical) glyphs.push_back(glyph_of(letter.character));
        }
        const GposKerning gpos(table(TTAG_GPOS));
        std::vector<BakedFont::Pair> pairs;
        for (std::size_t left = 0; left < glyphs.size(); ++left) {
            const std::vector<int> from_gpos = gpos.after(glyphs[left], glyphs);
            for (std::size_t right = 0; right < glyphs.size(); ++right) {
                FT_Vector units{from_gpos[right], 0};
                if (gpos.empty())
                    FT_Get_Kerning(face_, glyphs[left], glyphs[right], FT_KERNING_UNSCALED, &units);
                const int amount = whole_pixels(FT_MulFix(units.x, face_->size->metrics.x_scale));
                if (amount != 0)
                    pairs.push_back({letters[left].character, letters[right].character, amount});
            }
        }
        return pairs;
    }

private:
    /// Empty if the font has none with this tag.
    [[nodiscard]] std::string table(FT_ULong tag) const {
        FT_ULong length = 0;
        if (FT_Load_Sfnt_Table(face_, tag, 0, nullptr, &length) != 0) return {};
        std::string bytes(length, 0);
        FT_Load_Sfnt_Table(face_, tag, 0, reinterpret_cast<FT_Byte*>(bytes.data()), &length);
        return bytes;
    }

    struct Release {
        void operator()(FT_Library library) const noexcept { FT_Done_FreeType(library); }
    };

    std::string file_;
    std::string bytes_;
    std::unique_ptr<FT_LibraryRec_, Release> library_;
    FT_Face face_ = nullptr;  ///< The library frees it.
};

}  // namespace

BakedFont bake_font(const std::filesystem::path& file, const std::set<char32_t>& characters,
                    const BakeOptions& options) {
    const FontFace face(file);
    face.set_size(options.size);
    const FT_Size_Metrics& metrics = face->size->metrics;
    BakedFont font{.family = face->family_name != nullptr ? face->family_name : "",
                   .size = metrics.y_ppem,
                   .line_height = std::max({whole_pixels(metrics.height),
                                            whole_pixels(metrics.ascender - metrics.descender), 1}),
                   .baseline = whole_pixels(metrics.ascender)};
    for (const char32_t character : characters) {
        if (face.glyph_of(character) == 0) {
            font.missing.push_back(character);
        } else {
            font.letters.push_back(face.draw(character, options.smooth, font.baseline));
        }
    }
    if (font.letters.empty()) {
        face.fail("it has none of the characters that were asked for",
                  "choose others with --range or --chars-from");
    }
    if (options.kerning) font.kerning = face.kerning(font.letters);
    return font;
}

}  // namespace rastile::cli
