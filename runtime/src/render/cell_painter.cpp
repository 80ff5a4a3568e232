#include "render/cell_painter.hpp"

#include <array>

#include "render/blit_batch.hpp"

namespace rastile {
namespace {

/// Transparent outside the block, or if there is none. It has no branch, which a sparse layer
/// would mispredict.
Pixel texel_of_blit(const Blit& blit, int x, int y) {
    static constexpr Pixel no_pixel = 0;
    static constexpr Block nothing{&no_pixel};
    const Block* const choices[] = {&nothing, blit.block};
    const Block& block = *choices[blit.block != nullptr ? 1 : 0];
    const auto below = [](unsigned value, unsigned limit) {
        return 0U - (value < limit ? 1U : 0U);
    };
    const unsigned u = x - blit.x;
    const unsigned v = y - blit.y;
    const unsigned inside = below(u, block.width) & below(v, block.height);
    return block.pixels[(v * block.stride + u) & inside] & inside;
}

/// Draws a zoomed-out layer by finding the texel under each pixel, so that its cost follows the
/// pixels, however many cells lie between them. Its lines must be level.
class CellSampler {
public:
    static constexpr int widest = 256;

    CellSampler(const Canvas& canvas, const Stamps& stamps, Point anchor, const Paint& paint)
        : canvas_(canvas), stamps_(stamps), anchor_(anchor), paint_(paint) {}

    /// Draws what one line of cells puts in one row of the canvas.
    void paint_line(const CellWindow::Row& row, int y, bool backward) {
        const int step = row.line.corner_step.x;
        const int left = anchor_.x + row.line.first_corner.x + stamps_.reach().x;
        const Columns& columns = columns_at(floor_mod(left, step), step);
        // Where stamps are wider than cells, a pixel can be under several.
        for_each_in({1 - ceil_div(stamps_.reach().width, step), 1}, backward, [&](int neighbour) {
            paint_pass(row, y, columns, neighbour - floor_div(left, step),
                       stamps_.reach().x - neighbour * step);
        });
    }

private:
    /// For each column of the canvas, its place among cells that begin at x = `phase`.
    struct Columns {
        int phase = -1;
        std::array<int, widest> cells;
        std::array<int, widest> offsets;
    };

    /// Staggered lines alternate between two phases, so two are kept.
    const Columns& columns_at(int phase, int step) {
        if (columns_[newest_].phase != phase) newest_ ^= 1;
        Columns& columns = columns_[newest_];
        if (std::exchange(columns.phase, phase) == phase) return columns;
        for (int i = 0; i < canvas_.clip().width; ++i) {
            const int x = *canvas_.zoom()->columns(canvas_.clip().x + i) - phase;
            columns.cells[i] = floor_div(x, step);
            columns.offsets[i] = x - columns.cells[i] * step;
        }
        return columns;
    }

    void paint_pass(const CellWindow::Row& row, int y, const Columns& columns, int to_slot,
                    int to_x) {
        const auto first_at = [&](int slot) {
            const auto* const cells = columns.cells.data();
            return static_cast<int>(
                std::lower_bound(cells, cells + canvas_.clip().width, slot - to_slot) - cells);
        };
        const int begin = first_at(row.slots.begin);
        const int end = first_at(row.slots.end);
        if (begin >= end) return;

        const int down = canvas_.zoom()->row(y) - anchor_.y - row.line.first_corner.y;
        const Blit* const blits = stamps_.blits().data();
        std::array<Pixel, widest> texels;
        const auto collect = [&, keys = row.keys,
                              to_key = to_slot - row.slots.begin](const auto& texel_of) {
            for (int i = begin; i < end; ++i)
                texels[i] = texel_of(keys[columns.cells[i] + to_key], columns.offsets[i] + to_x);
        };
        if (stamps_.are_whole_cells()) {
            collect(
                [pictures = stamps_.cutout_pixels().data(), first = down * row.line.corner_step.x](
                    TileKey key, int x) { return pictures[key][first + x]; });
        } else {
            collect([=](TileKey key, int x) { return texel_of_blit(blits[key], x, down); });
        }
        const Canvas span = canvas_.clipped({canvas_.clip().x + begin, y, end - begin, 1});
        span.kernels().paint(span.pixels(), &texels[begin], 0, paint_);
        span.count(span.clip());

        for (int i = begin; stamps_.any_complex() && i < end; ++i) {
            const int slot = columns.cells[i] + to_slot;
            if (row.key(slot) == 0 || blits[row.key(slot)].block != nullptr) continue;
            stamps_.draw(span.clipped({canvas_.clip().x + i, y, 1, 1}), row.key(slot),
                         anchor_ + row.line.corner(slot), paint_);
        }
    }

    const Canvas& canvas_;
    const Stamps& stamps_;
    Point anchor_;
    const Paint& paint_;
    std::array<Columns, 2> columns_;
    int newest_ = 0;
};

void sample_cells(const Canvas& canvas, const Projection& projection, const CellWindow& window,
                  const Stamps& stamps, Point anchor, const Paint& paint) {
    const Rect clip = canvas.clip();
    for (int x = clip.x; x < clip.right(); x += CellSampler::widest) {
        const Canvas piece = canvas.clipped({x, clip.y, CellSampler::widest, clip.height});
        CellSampler sampler(piece, stamps, anchor, paint);
        for (int y = clip.y; y < clip.bottom(); ++y) {
            const Rect row{0, canvas.zoom()->row(y) - anchor.y, 1, 1};
            const Interval lines = lines_at(projection, corners_touching(row, stamps.reach()))
                                       .intersected(window.lines());
            for_each_in(lines, lines_run_backward(projection), [&](int line) {
                sampler.paint_line(window.row(line), y, slots_run_backward(projection));
            });
        }
    }
}

/// Sampling passes over each pixel once for each cell that could reach it. Drawing cell by cell has
/// a fixed cost for each, and so wins while they are large on the screen.
bool is_worth_sampling(const Canvas& canvas, const Projection& projection, const Stamps& stamps) {
    if (canvas.zoom() == nullptr || canvas.zoom()->factor() >= 1) return false;
    if (projection.orientation == Orientation::oblique) return false;
    const double factor = canvas.zoom()->factor();
    const double pixels_in_reach = static_cast<double>(stamps.reach().area()) * factor * factor;
    return pixels_in_reach < (stamps.any_complex() ? 4 : 100);
}

}  // namespace

void blit_cells(const Canvas& canvas, const CellWindow::Row& row, Interval slots, Point anchor,
                const Blit* blits) {
    constexpr int most = 128;
    for (int first = slots.begin; first < slots.end; first += most) {
        const TileKey* const keys = &row.key(first);
        const int count = std::min(most, slots.end - first);
        // The cells are listed without a branch, which a sparse layer would mispredict.
        std::array<int, most> listed;
        std::size_t found = 0;
#pragma GCC unroll 4
        for (int i = 0; i < count; ++i) {
            listed[found] = i;
            found += blits[keys[i]].block != nullptr ? 1 : 0;
        }
        std::array<Blit, most> placed;
        const Point corner = anchor + row.line.corner(first);
        for (std::size_t index = 0; index < found; ++index) {
            const Blit blit = blits[keys[listed[index]]];
            const Point at = corner + row.line.corner_step * listed[index];
            placed[index] = {blit.block, at.x + blit.x, at.y + blit.y};
        }
        if (found != 0) canvas.draw({placed.data(), found});
    }
}

void paint_cells(const Canvas& canvas, const Projection& projection, const CellWindow& window,
                 const Stamps& stamps, Point anchor, const Paint& paint, std::optional<int> top) {
    if (!top && is_worth_sampling(canvas, projection, stamps))
        return sample_cells(canvas, projection, window, stamps, anchor, paint);
    const Rect corners =
        only_row(corners_touching(canvas.area().moved(-anchor), stamps.reach()), top);
    const bool backward = slots_run_backward(projection);
    const bool plain = paint.plain();
    const Blit* const blits = stamps.blits().data();
    const bool same_slots = projection.orientation == Orientation::orthogonal;
    std::optional<Interval> wanted;
    BlitBatch batch(canvas, paint);
    const Interval lines = lines_at(projection, corners).intersected(window.lines());
    for_each_in(lines, lines_run_backward(projection), [&](int line) {
        const CellWindow::Row& row = window.row(line);
        if (!wanted || !same_slots) wanted = row.line.slots_at(corners);
        const Interval slots = wanted->intersected(row.slots);
        if (plain && !backward && !stamps.any_complex())
            return blit_cells(canvas, row, slots, anchor, blits);
        for_each_in(slots, backward, [&](int slot) {
            const TileKey key = row.key(slot);
            const Point corner = row.line.corner(slot) + anchor;
            if (const Blit blit = blits[key]; blit.block != nullptr) {
                batch.add({blit.block, corner.x + blit.x, corner.y + blit.y});
            } else if (key != 0) {
                batch.flush();
                stamps.draw(canvas, key, corner, paint);
            }
        });
    });
    batch.flush();
}

}  // namespace rastile
