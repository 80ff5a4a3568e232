#include "codecs/png/unfiltering.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "codecs/decoding.hpp"
#include "codecs/png/format.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace rastile::codecs {
namespace {

/// Compilers vectorise a loop of a fixed length at every level of optimisation.
void add_row_above(std::uint8_t* __restrict row, const std::uint8_t* __restrict above,
                   std::size_t length) {
    constexpr std::size_t run = 32;
    std::size_t at = 0;
    for (; at + run <= length; at += run) {
        for (std::size_t i = 0; i < run; ++i) row[at + i] += above[at + i];
    }
    for (; at < length; ++at) row[at] += above[at];
}

void unfilter_bytes(RowFilter filter, std::uint8_t* row, const std::uint8_t* above,
                    std::size_t length, std::size_t step) {
    for (std::size_t i = 0; i < length; ++i) {
        const std::uint8_t left = i < step ? 0 : row[i - step];
        row[i] += filter == RowFilter::sub ? left
                  : filter == RowFilter::average
                      ? (left + above[i]) / 2
                      : paeth_prediction(left, above[i], i < step ? 0 : above[i - step]);
    }
}

#ifdef __SSE2__
/// Each pixel waits for the one to its left, so a vector holds one pixel, at 16 bits a channel.
template <std::size_t Step, class Predict>
void unfilter_by(std::uint8_t* row, const std::uint8_t* above, std::size_t length,
                 const Predict& predict) {
    const __m128i zero = _mm_setzero_si128();
    const auto load = [&](const std::uint8_t* bytes) {
        int word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return _mm_unpacklo_epi8(_mm_cvtsi32_si128(word), zero);
    };
    __m128i left = zero;
    __m128i corner = zero;
    for (std::size_t at = 0; at < length; at += Step) {
        const __m128i up = load(above + at);
        left = _mm_add_epi8(load(row + at), predict(left, up, corner));
        corner = up;
        const int word = _mm_cvtsi128_si32(_mm_packus_epi16(left, left));
        std::memcpy(row + at, &word, Step);
    }
}

template <std::size_t Step>
void unfilter_pixels(RowFilter filter, std::uint8_t* row, const std::uint8_t* above,
                     std::size_t length) {
    const auto sub = [](__m128i left, __m128i /*up*/, __m128i /*corner*/) { return left; };
    const auto average = [](__m128i left, __m128i up, __m128i /*corner*/) {
        return _mm_srli_epi16(_mm_add_epi16(left, up), 1);
    };
    const auto paeth = [](__m128i left, __m128i up, __m128i corner) {
        const auto gap = [](__m128i a, __m128i b) {
            return _mm_or_si128(_mm_subs_epu16(a, b), _mm_subs_epu16(b, a));
        };
        const auto choose = [](__m128i mask, __m128i yes, __m128i no) {
            return _mm_or_si128(_mm_and_si128(mask, yes), _mm_andnot_si128(mask, no));
        };
        const __m128i from_left = gap(up, corner);
        const __m128i from_up = gap(left, corner);
        const __m128i from_corner = gap(_mm_add_epi16(left, up), _mm_add_epi16(corner, corner));
        return choose(_mm_cmpgt_epi16(from_left, _mm_min_epi16(from_up, from_corner)),
                      choose(_mm_cmpgt_epi16(from_up, from_corner), corner, up), left);
    };
    if (filter == RowFilter::sub) return unfilter_by<Step>(row, above, length, sub);
    if (filter == RowFilter::average) return unfilter_by<Step>(row, above, length, average);
    unfilter_by<Step>(row, above, length, paeth);
}
#endif

void unfilter_row(RowFilter filter, std::uint8_t* row, const std::uint8_t* above,
                  std::size_t length, std::size_t step) {
    if (filter == RowFilter::none) return;
    if (filter == RowFilter::up) return add_row_above(row, above, length);
#ifdef __SSE2__
    if (step == 4) return unfilter_pixels<4>(filter, row, above, length);
    if (step == 3) return unfilter_pixels<3>(filter, row, above, length);
#endif
    unfilter_bytes(filter, row, above, length, step);
}

}  // namespace

void unfilter(std::span<std::uint8_t> rows, std::size_t pitch, std::size_t pixel_bytes,
              std::span<const Rect> areas) {
    const auto filter_of = [&](std::size_t y) { return static_cast<RowFilter>(rows[y * pitch]); };
    // A pixel depends on those to its left, and by most filters on the row above.
    std::vector<int> widths(rows.size() / pitch);
    for (const Rect area : areas) {
        for (int y = area.y; y < area.bottom(); ++y) widths[y] = std::max(widths[y], area.right());
    }
    for (std::size_t y = widths.size(); y-- > 0;) {
        if (filter_of(y) > RowFilter::paeth) fail_to_decode("PNG", "a row has an unknown filter");
        if (y > 0 && filter_of(y) >= RowFilter::up)
            widths[y - 1] = std::max(widths[y - 1], widths[y]);
    }
    const std::vector<std::uint8_t> zeros(pitch);
    for (std::size_t y = 0; y < widths.size(); ++y) {
        std::uint8_t* const row = &rows[y * pitch + 1];
        unfilter_row(filter_of(y), row, y == 0 ? zeros.data() : row - pitch,
                     widths[y] * pixel_bytes, pixel_bytes);
    }
}

}  // namespace rastile::codecs
