#include "codecs/png/batches.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include "core/system.hpp"

namespace rastile::codecs {
namespace {

constexpr int band_pixels = 1 << 17;        // With its scanlines, this fits a core's own cache.
constexpr int most_batch_pixels = 1 << 21;  // Bounds the memory, and so the useful threads.
constexpr int most_encoder_threads = 8;
constexpr int bands_per_thread = 4;

}  // namespace

Batches::Batches(Size size, const RowSource& source, int threads)
    : size_(size),
      source_(source),
      pool_(std::min(threads > 0 ? threads : system::available_threads(), most_encoder_threads)),
      band_rows_(std::max(1, band_pixels / size.width)),
      bands_per_batch_(std::clamp(most_batch_pixels / (band_rows_ * size.width), 1,
                                  bands_per_thread * pool_.threads())) {}

ConstImageView Batches::ask(int top, int wanted) const {
    const ConstImageView rows = source_(top, wanted);
    if (rows.size.width != size_.width || rows.size.height < 1 || rows.size.height > wanted) {
        throw Error(
            "bad-argument",
            fmt::format("a row source gave {} x {} pixels", rows.size.width, rows.size.height),
            fmt::format("give 1 to {} rows of {} pixels", wanted, size_.width));
    }
    return rows;
}

ConstImageView Batches::fetch(int top) {
    if (top != latest_top_) latest_ = gather(top);
    latest_top_ = top;
    return latest_;
}

ConstImageView Batches::gather(int top) {
    const int wanted = std::min(bands_per_batch_ * band_rows_, size_.height - top);
    ConstImageView rows = ask(top, wanted);
    if (rows.size.height == wanted) return rows;

    if (gathered_.height() < wanted) gathered_ = Image({size_.width, wanted});
    for (int done = 0;; rows = ask(top + done, wanted - done)) {
        for (int y = 0; y < rows.size.height; ++y) {
            std::copy_n(rows.row(y), size_.width, gathered_.view().row(done++));
        }
        if (done == wanted) return gathered_.view().cropped({0, 0, size_.width, wanted});
    }
}

}  // namespace rastile::codecs
