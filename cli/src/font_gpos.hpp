#pragma once
#include <memory>
#include <string>

struct stbtt_fontinfo;

namespace rastile::cli {

/// The kerning pairs in an OpenType font's GPOS table. FreeType reads only the older `kern` table.
class GposKerning {
public:
    /// With bytes that are no such font, it has no pairs.
    explicit GposKerning(std::string font);
    GposKerning(const GposKerning&) = delete;
    GposKerning& operator=(const GposKerning&) = delete;
    ~GposKerning();

    /// In the font's units.
    [[nodiscard]] int between(unsigned left_glyph, unsigned right_glyph) const;

private:
    std::string bytes_;
    std::unique_ptr<stbtt_fontinfo> font_;
};

}  // namespace rastile::cli
