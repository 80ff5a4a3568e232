#include "runtime/pyramid.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/worker_pool.hpp"
#include "export/content_areas.hpp"

namespace rastile {
namespace {

constexpr Size square_size{square_side, square_side};

bool is_transparent(ConstImageView image) {
    for (int y = 0; y < image.size.height; ++y) {
        if (std::any_of(image.row(y), image.row(y) + image.size.width,
                        [](Pixel pixel) { return pixel != 0; }))
            return false;
    }
    return true;
}

/// Of a fixed length, which compilers vectorise at every level of optimisation.
void halve_rows(const Pixel* __restrict upper, const Pixel* __restrict lower,
                Pixel* __restrict out) {
    constexpr Pixel mask = 0x00FF00FF;
    for (std::size_t x = 0; x < square_side / 2; ++x) {
        const auto average = [&](int shift) {
            const Pixel sum = (upper[2 * x] >> shift & mask) + (upper[2 * x + 1] >> shift & mask) +
                              (lower[2 * x] >> shift & mask) + (lower[2 * x + 1] >> shift & mask);
            return ((sum + 0x00020002) >> 2 & mask) << shift;
        };
        out[x] = average(0) | average(8);
    }
}

/// Walks the squares depth first, so that each zoom has only one under way.
class PyramidCutter {
public:
    PyramidCutter(PictureSource& source, std::span<const Point> squares, int threads,
                  const SquareSink& sink, const std::function<void(double)>& advanced)
        : source_(source),
          sink_(sink),
          advanced_(advanced),
          pool_(threads),
          highest_(highest_zoom(source.framing.size)),
          total_(squares.size()) {
        for (Point place : squares) {
            for (int zoom = highest_; zoom >= 0 && wanted_.emplace(zoom, place.x, place.y).second;
                 --zoom) {
                place = {place.x / 2, place.y / 2};
            }
        }
    }

    void run() {
        cut({}, {});
        flush();
    }

private:
    /// The renderer is quicker on a block of several squares than on each alone.
    static constexpr int block_side = 4 * square_side;
    static constexpr std::size_t most_waiting = 16;

    struct Waiting {
        PyramidSquare square;
        Image pixels;
    };

    /// Passes on a square and all below it, and shrinks it into `quarter` unless that is empty.
    void cut(PyramidSquare square, ImageView quarter) {
        if (!wanted_.contains({square.zoom, square.place.x, square.place.y})) return;
        Image pixels = blank_square();
        if (square.zoom == highest_) draw(square.place, pixels);
        for (int n = 0; n < 4 && square.zoom < highest_; ++n) {
            const Point side{n % 2, n / 2};
            cut({square.zoom + 1, square.place * 2 + side},
                pixels.view().cropped(
                    Rect::at(side * (square_side / 2), {square_side / 2, square_side / 2})));
        }
        if (is_transparent(pixels)) return spare_.push_back(std::move(pixels));
        for (int y = 0; y < quarter.size.height; ++y) {
            halve_rows(pixels.view().row(2 * y), pixels.view().row(2 * y + 1), quarter.row(y));
        }
        waiting_.push_back({square, std::move(pixels)});
        if (waiting_.size() == most_waiting) flush();
    }

    Image blank_square() {
        if (spare_.empty()) return Image(square_size);
        Image image = std::move(spare_.back());
        spare_.pop_back();
        std::fill_n(image.view().pixels, square_size.area(), 0);
        return image;
    }

    void draw(Point place, ImageView target) {
        const Point corner = place * square_side;
        if (!held_.contains(corner)) {
            const Point start{corner.x / block_side * block_side,
                              corner.y / block_side * block_side};
            held_ = Rect::at(start, {block_side, block_side})
                        .intersected(Rect::at({}, source_.framing.size));
            source_.draw(start, block_.view().cropped(Rect::at({}, held_.size())));
        }
        const ConstImageView part = block_.view().cropped(
            Rect::at(corner, square_size).intersected(held_).moved(-held_.origin()));
        for (int y = 0; y < part.size.height; ++y)
            std::copy_n(part.row(y), part.size.width, target.row(y));
        advanced_(static_cast<double>(++done_) / static_cast<double>(total_));
    }

    void flush() {
        pool_.run(static_cast<int>(waiting_.size()), [&](int index, int /*worker*/) {
            sink_(waiting_[index].square, waiting_[index].pixels);
        });
        for (Waiting& one : waiting_) spare_.push_back(std::move(one.pixels));
        waiting_.clear();
    }

    PictureSource& source_;
    const SquareSink& sink_;
    const std::function<void(double)>& advanced_;
    WorkerPool pool_;
    int highest_;
    std::set<std::tuple<int, int, int>> wanted_;
    std::size_t total_;
    std::size_t done_ = 0;
    Image block_{{block_side, block_side}};
    Rect held_;  ///< What the block holds.
    std::vector<Waiting> waiting_;
    std::vector<Image> spare_;
};

}  // namespace

int highest_zoom(Size size) noexcept {
    int zoom = 0;
    while (std::int64_t{square_side} << zoom < std::max(size.width, size.height)) ++zoom;
    return zoom;
}

void cut_pyramid(MapPicture& picture, std::int64_t most_pixels, int threads, const SquareSink& sink,
                 const std::function<void(double)>& advanced) {
    PictureSource& source = PictureSource::of(picture);
    const Rect area = source.framing.area;
    const std::vector<Rect> content =
        source.scene().background().a != 0 ? std::vector{area} : source.content();
    if (area.area() > most_pixels && !is_mostly_empty(area, content, most_pixels)) {
        throw Error("limit-exceeded",
                    "the picture has more to draw than the limit of " +
                        std::to_string(most_pixels) + " pixels",
                    "draw a part with --region, or raise the limit with --max-output-pixels");
    }
    PyramidCutter(source, squares_touched(content, area), threads, sink, advanced).run();
}

}  // namespace rastile
