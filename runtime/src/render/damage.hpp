#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace rastile {

/// How a frame is cut into bands: the units of work, each small enough to stay in a core's cache.
struct Bands {
    int height = 16;
    int phase = 0;  ///< How far above the frame band 0 begins; less than `height`.

    [[nodiscard]] int at(int y) const { return (y + phase) / height; }
    [[nodiscard]] int top(int band) const { return band * height - phase; }
};

/// The pixels that must be repainted. Each band is cut into narrow tiles, and each tile keeps one
/// box around its damage: a lone change stays tight, and a great many still take bounded room.
class Damage {
public:
    /// Starts a frame with nothing damaged.
    void reset(Size frame, Bands bands);

    /// `pixels` must be within the frame.
    void add(Rect pixels);
    void add_all() { whole_ = true; }
    /// If true, there is no point in adding more.
    [[nodiscard]] bool whole() const { return whole_; }

    /// Turns what was added into `regions`.
    void finish();
    /// They do not overlap, each is within one band, and they are in the order of the bands.
    [[nodiscard]] std::span<const Rect> regions() const { return regions_; }
    [[nodiscard]] Bands bands() const { return bands_; }

private:
    static constexpr int tile_width = 32;

    /// Within its tile. Empty if `right` is 0.
    struct Box {
        std::uint8_t left = 0;
        std::uint8_t top = 0;
        std::uint8_t right = 0;
        std::uint8_t bottom = 0;
    };
    /// The tiles of a band that may hold damage.
    struct Extent {
        int first = INT32_MAX;
        int end = 0;
    };

    void collect_band(int band);

    Size frame_;
    Bands bands_;
    int band_count_ = 0;
    int tiles_per_band_ = 0;
    std::vector<Box> boxes_;
    std::vector<Extent> extents_;
    std::int64_t added_area_ = 0;
    bool whole_ = false;
    std::vector<Rect> regions_;
};

}  // namespace rastile
