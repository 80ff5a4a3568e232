#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace rastile {

/// How a frame is cut into bands: the units of work, each small enough to stay in a core's cache.
class Bands {
public:
    static constexpr int least_height = 24;
    static constexpr int greatest_height = 64;

    /// A whole number of rows of tiles, which are at most `greatest_height` high. A narrow frame
    /// gets taller bands, which cut fewer actors in two.
    [[nodiscard]] static int height_for(int frame_width, int row) {
        constexpr int pixels_in_a_band = 1 << 15;
        const int roomy = std::min(pixels_in_a_band / std::max(frame_width, 1), greatest_height);
        return std::max(ceil_div(least_height, row), roomy / row) * row;
    }

    /// Band 0 begins `phase` rows above the frame, which is less than `height`.
    explicit Bands(int height = 32, int phase = 0)
        : height_(height), phase_(phase), inverse_((std::int64_t{1} << 36) / height + 1) {}

    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] int top(int band) const { return band * height_ - phase_; }
    /// A division. The inverse is too large by less than 2^-36, which no row below 2^30 can show.
    [[nodiscard]] int at(int y) const { return static_cast<int>((y + phase_) * inverse_ >> 36); }

private:
    int height_;
    int phase_;
    std::int64_t inverse_;
};

/// The pixels that must be repainted. Each band is cut into narrow tiles, and each tile keeps one
/// box around its damage: a lone change stays tight, and a great many still take bounded room.
class Damage {
public:
    /// Starts a frame with nothing damaged.
    void reset(Size frame);

    /// `pixels` must be within the frame.
    void add(Rect pixels);
    /// Counts other work that a full repaint would save. Once all of it comes to as much as that,
    /// the whole frame is damaged.
    void charge(std::int64_t pixels);
    /// True only if one rectangle that was added holds all of these.
    [[nodiscard]] bool covers(Rect pixels) const;
    void add_all() { whole_ = true; }
    /// If true, there is no point in adding more.
    [[nodiscard]] bool whole() const { return whole_; }

    /// Turns what was added into `regions`.
    void finish(Bands bands);
    /// They do not overlap, each is within one band, and they are in the order of the bands.
    [[nodiscard]] std::span<const Rect> regions() const { return regions_; }
    /// The regions, grouped by band. No group is empty.
    [[nodiscard]] std::span<const std::span<const Rect>> groups() const { return groups_; }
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

    void mark(Rect pixels);
    void collect_band(int band);

    Size frame_;
    Bands bands_;
    int band_count_ = 0;
    int tiles_per_band_ = 0;
    std::vector<Box> boxes_;
    std::vector<Extent> extents_;
    std::vector<Rect> added_;
    std::int64_t cost_ = 0;
    bool whole_ = false;
    std::vector<Rect> regions_;
    std::vector<std::span<const Rect>> groups_;
};

}  // namespace rastile
