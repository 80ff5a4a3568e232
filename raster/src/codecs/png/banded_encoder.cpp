#include "codecs/png/encoders.hpp"
#include "codecs/png/filtering.hpp"
#include "codecs/png/format.hpp"

#include <libdeflate.h>

namespace rastile::codecs {
namespace {

std::string big_endian_bytes(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
    std::string chunk = big_endian_bytes(static_cast<std::uint32_t>(data.size()));
    chunk.reserve(data.size() + 12);
    chunk.append(type).append(data);
    chunk += big_endian_bytes(libdeflate_crc32(0, chunk.data() + 4, chunk.size() - 4));
    return chunk;
}

std::string chunks_before_rows(Size size, const PngLayout& layout) {
    const std::string format{8, static_cast<char>(layout.type), 0, 0, 0};
    std::string chunks(png_signature);
    chunks +=
        png_chunk("IHDR", big_endian_bytes(size.width) + big_endian_bytes(size.height) + format);
    std::string colors;
    std::string alphas;
    for (const Pixel pixel : layout.palette.colors()) {
        const Color color = unpremultiply(pixel);
        for (const std::uint8_t channel : {color.r, color.g, color.b}) {
            colors += static_cast<char>(channel);
        }
        if (color.a != 255) alphas += static_cast<char>(color.a);
    }
    if (!colors.empty()) chunks += png_chunk("PLTE", colors);
    if (!alphas.empty()) chunks += png_chunk("tRNS", alphas);
    return chunks + png_chunk("IDAT", "\x78\x01");  // The zlib header.
}

/// The Adler-32 of some bytes (RFC 1950), in a form that can be joined to the next ones'.
struct AdlerSum {
    std::uint32_t value = 1;
    std::uint64_t length = 0;

    void append(AdlerSum next) {
        // Had `next` started from our first sum and not from 1, each of its bytes would have
        // added that much more to its second sum.
        constexpr std::uint64_t modulus = 65521;
        const std::uint64_t head_start = (value & 0xFFFF) + modulus - 1;
        const std::uint64_t first = head_start + (next.value & 0xFFFF);
        const std::uint64_t second = (value >> 16) + (next.value >> 16) + head_start * next.length;
        value = static_cast<std::uint32_t>(second % modulus << 16 | first % modulus);
        length += next.length;
    }
};

struct PackedBand {
    std::string chunk;
    AdlerSum sum;
};

/// One thread's buffers.
class BandPacker {
public:
    /// `above` is the row of pixels before the band.
    PackedBand pack(ConstImageView band, const Pixel* above, const PngLayout& layout,
                    Compression compression, RowFilter filter) {
        const auto width = static_cast<std::size_t>(band.size.width);
        lines_.resize(band.size.width, band.size.height, layout.pixel_bytes());
        for (int y = 0; y < band.size.height; ++y) {
            *lines_.row(y) = 0;
            layout.convert({band.row(y), width}, lines_.row(y) + 1);
        }
        if (filter != RowFilter::none) {
            above_.resize(lines_.pitch());
            layout.convert({above, width}, above_.data());
            apply_filter(lines_, filter, above_);
        }
        blocks_.clear();
        if (compression == Compression::small) {
            match_thoroughly(lines_, filter == RowFilter::none ? 4 : 7, upper_);
            upper_.finish(blocks_);
        } else if (filter != RowFilter::none) {
            match_filtered(lines_, upper_);
            upper_.finish(blocks_);
        } else {
            match_quickly(lines_, upper_, lower_);
            upper_.finish(blocks_);
            lower_.finish(blocks_);
        }
        return {png_chunk("IDAT", blocks_),
                {libdeflate_adler32(1, lines_.row(0), lines_.size()), lines_.size()}};
    }

private:
    Scanlines lines_;
    std::vector<std::uint8_t> above_;
    BlockWriter upper_;
    BlockWriter lower_;
    std::string blocks_;
};

/// Filters spoil the repeats in art of few colours, and help art of many. So now and then a band is
/// packed with each, and those after it take the best. That depends on no thread.
class FilterTrials {
public:
    static constexpr std::array candidates{RowFilter::none, RowFilter::up, RowFilter::paeth};
    using Results = std::array<PackedBand, candidates.size()>;

    explicit FilterTrials(bool are_wanted) : bands_left_(are_wanted ? 0 : INT32_MAX) {}

    [[nodiscard]] RowFilter filter() const { return candidates[best_]; }
    /// How many bands come before the next trial.
    [[nodiscard]] int bands_left() const { return bands_left_; }
    void pass(int bands) { bands_left_ -= bands; }

    PackedBand judge(Results& results) {
        // Earlier trials still count, so that one plain band does not choose for the busy ones.
        for (std::size_t n = 0; n < results.size(); ++n)
            costs_[n] = costs_[n] * 3 / 4 + results[n].chunk.size();
        const std::size_t best = std::ranges::min_element(costs_) - costs_.begin();
        // A band that is all but blank says nothing of the next.
        if (results[best].chunk.size() > results[best].sum.length / 400) {
            interval_ = best == best_ ? std::min(2 * interval_, 64) : 4;
            best_ = best;
            bands_left_ = interval_;
        } else {
            bands_left_ = interval_ / 2;
        }
        return std::move(*std::ranges::min_element(
            results, {}, [](const PackedBand& band) { return band.chunk.size(); }));
    }

private:
    std::array<std::size_t, candidates.size()> costs_{};
    std::size_t best_ = 0;
    int interval_ = 4;
    int bands_left_;
};

}  // namespace

void encode_banded_png(Batches& picture, const PngLayout& layout, Compression compression,
                       const ByteSink& sink, bool tries_filters) {
    sink(chunks_before_rows(picture.size(), layout));
    std::vector<BandPacker> packers(picture.threads());
    std::vector<PackedBand> bands(picture.bands_per_batch());
    FilterTrials trials(tries_filters && layout.type != ColorType::indexed);
    std::vector<Pixel> last_row(picture.size().width);
    AdlerSum sum;
    for (int top = 0; top < picture.size().height;) {
        const ConstImageView batch = picture.fetch(top);
        top += batch.size.height;
        const auto pack = [&](int index, RowFilter filter, int worker) {
            const ConstImageView band = picture.band_of(batch, index);
            return packers[worker].pack(band, index == 0 ? last_row.data() : band.row(-1), layout,
                                        compression, filter);
        };
        const int count = picture.bands_in(batch);
        for (int done = 0; done < count;) {
            if (const int run = std::min(trials.bands_left(), count - done); run > 0) {
                picture.pool().run(run, [&](int n, int worker) {
                    bands[done + n] = pack(done + n, trials.filter(), worker);
                });
                trials.pass(run);
                done += run;
                continue;
            }
            FilterTrials::Results results;
            picture.pool().run(std::ssize(results), [&](int n, int worker) {
                results[n] = pack(done, FilterTrials::candidates[n], worker);
            });
            bands[done++] = trials.judge(results);
        }
        std::copy_n(batch.row(batch.size.height - 1), last_row.size(), last_row.begin());
        for (const PackedBand& band : std::span(bands).first(count)) {
            sink(band.chunk);
            sum.append(band.sum);
        }
    }
    const std::string empty_final_block{3, 0};
    sink(png_chunk("IDAT", empty_final_block + big_endian_bytes(sum.value)) +
         png_chunk("IEND", ""));
}

}  // namespace rastile::codecs
