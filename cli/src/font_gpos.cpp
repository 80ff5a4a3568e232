#include "font_gpos.hpp"

#include <utility>

#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#define STBTT_assert(claim) ((void)0)
#include <stb_truetype.h>

namespace rastile::cli {

GposKerning::GposKerning(std::string font) : bytes_(std::move(font)) {
    // stb_truetype checks no offset. This is further than a chain of 16-bit ones can lead.
    constexpr std::size_t margin = 1 << 20;
    const std::size_t length = bytes_.size();
    if (length == 0) return;
    bytes_.resize(length + margin);
    const auto* const data = reinterpret_cast<const unsigned char*>(bytes_.data());
    const int start = stbtt_GetFontOffsetForIndex(data, 0);
    font_ = std::make_unique<stbtt_fontinfo>();
    if (start < 0 || stbtt_InitFont(font_.get(), data, start) == 0 || font_->gpos <= 0 ||
        std::cmp_greater_equal(font_->gpos, length)) {
        font_.reset();
    }
}

GposKerning::~GposKerning() = default;

int GposKerning::between(unsigned left_glyph, unsigned right_glyph) const {
    if (!font_) return 0;
    return stbtt_GetGlyphKernAdvance(font_.get(), static_cast<int>(left_glyph),
                                     static_cast<int>(right_glyph));
}

}  // namespace rastile::cli
