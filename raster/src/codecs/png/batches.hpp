#pragma once
#include <rastile/raster/image_file.hpp>

#include "core/worker_pool.hpp"

namespace rastile::codecs {

/// Draws a picture from its source a few bands at a time, and shares the bands among threads.
/// Where the bands are cut depends on the width alone.
class Batches {
public:
    Batches(Size size, const RowSource& source, int threads);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int threads() const { return pool_.threads(); }
    [[nodiscard]] int bands_per_batch() const { return bands_per_batch_; }

    /// The batch that starts at row `top`, valid until the next call. Fetching the same batch
    /// twice in a row asks the source once.
    /// Throws `bad-argument` if the source gives no rows, or rows of another width.
    [[nodiscard]] ConstImageView fetch(int top);

    [[nodiscard]] int bands_in(ConstImageView batch) const {
        return ceil_div(batch.size.height, band_rows_);
    }
    [[nodiscard]] ConstImageView band_of(ConstImageView batch, int index) const {
        return batch.cropped({0, index * band_rows_, size_.width, band_rows_});
    }
    [[nodiscard]] WorkerPool& pool() { return pool_; }

    /// Calls `job(band, index, worker)` for each band of a batch.
    template <class Job>
    void for_each_band(ConstImageView batch, const Job& job) {
        pool_.run(bands_in(batch),
                  [&](int index, int worker) { job(band_of(batch, index), index, worker); });
    }

private:
    [[nodiscard]] ConstImageView gather(int top);
    [[nodiscard]] ConstImageView ask(int top, int wanted) const;

    Size size_;
    const RowSource& source_;
    WorkerPool pool_;
    int band_rows_;
    int bands_per_batch_;
    Image gathered_;  ///< For a source that gives a batch in several parts.
    ConstImageView latest_;
    int latest_top_ = -1;
};

}  // namespace rastile::codecs
