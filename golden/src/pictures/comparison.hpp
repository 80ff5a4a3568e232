#pragma once
#include <rastile/golden/compare.hpp>

#include "pictures/picture.hpp"

// Comparing two pictures row by row, in memory that follows their width.

namespace rastile::golden {

/// One pass over two pictures, aligned at their top-left corners. Its arguments must outlive it.
class RowComparer {
public:
    RowComparer(const Picture& expected_picture, const Picture& actual_picture,
                const Tolerance& tolerance);

    /// Large enough for both.
    [[nodiscard]] Size size() const { return size_; }
    /// Sets the three members below for row `y`. Gives false if no pixel of it differs.
    bool compare(int y);

    std::span<const Pixel> expected;
    std::span<const Pixel> actual;
    std::vector<std::uint8_t> differs;  ///< 1 or 0, for each pixel.

private:
    Size size_;
    RowCursor expected_rows_;
    RowCursor actual_rows_;
    const Tolerance& tolerance_;
};

struct Cluster {
    Region region;
    Point seed;  ///< Near the first of its pixels, which can be far from the corner of its bounds.
};

/// Gathers differing pixels into clusters. Its grid is coarser for a vast picture.
class ClusterFinder {
public:
    explicit ClusterFinder(Size picture);

    void add_row(int y, std::span<const std::uint8_t> differs);
    [[nodiscard]] Region total() const { return total_; }
    /// From top to bottom. It can be called once.
    [[nodiscard]] std::vector<Cluster> take_clusters();

private:
    Region take_joined_blocks(Point start);

    int side_ = 8;
    Size grid_;
    std::vector<Region> blocks_;  ///< Empty until a pixel differs.
    Region total_;
};

struct Comparison {
    bool tolerable = true;
    Region difference;
    std::vector<Cluster> clusters;  ///< The largest first.
};

[[nodiscard]] Comparison compare_pictures(const Picture& expected, const Picture& actual,
                                          const Tolerance& tolerance);
/// As `compare_pictures(...).tolerable`, but it stops as soon as that is known.
[[nodiscard]] bool pictures_match(const Picture& expected, const Picture& actual,
                                  const Tolerance& tolerance);

/// As `Difference::picture`. The arguments must outlive it.
[[nodiscard]] Picture difference_picture(const Picture& expected, const Picture& actual,
                                         const Tolerance& tolerance);

/// What a pixel that does not differ becomes in a picture of the difference.
[[nodiscard]] Pixel faint_grey(Pixel pixel);

}  // namespace rastile::golden
