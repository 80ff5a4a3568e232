#pragma once
#include <rastile/raster/image.hpp>

#include <array>
#include <optional>
#include <vector>

namespace rastile {

/// The CRT filter. It enlarges frames: each row is a beam that bright colours widen,
/// that bleeds a little sideways, and that passes a grille of red, green and blue stripes.
class Crt {
public:
    /// `scale` is at least 2.
    explicit Crt(int scale);

    [[nodiscard]] int scale() const noexcept { return scale_; }

    /// Brings `screen`, which is `scale` times the frame's size, up to date with a change to
    /// `part` of `frame`. Returns the area of `screen` that it wrote.
    Rect show(ConstImageView frame, Rect part, ImageView screen);

private:
    static constexpr int stripes = 3;
    using Response = std::array<std::uint8_t, 256>;

    int scale_;
    /// For each row within a pixel: how a channel comes out on its own stripe, and on the others.
    std::vector<std::array<Response, 2>> responses_;
    std::vector<Pixel> beam_;
};

/// Turns frames into what a window uploads: the frames themselves, or their CRT-filtered image.
class ScreenFilter {
public:
    struct Part {
        ConstImageView pixels;  ///< Those of `area`.
        Rect area;
    };

    /// `scale` is the window's. Returns true if the output changes, and must be uploaded whole.
    bool configure(Size frame, int scale, bool crt);
    /// The size of the output.
    [[nodiscard]] Size size() const noexcept { return crt_ ? filtered_.size() : frame_; }
    [[nodiscard]] bool is_crt() const noexcept { return crt_.has_value(); }
    /// The part of the output that follows from a change to `part` of the frame.
    [[nodiscard]] Part apply(ConstImageView frame, Rect part);

private:
    Size frame_;
    std::optional<Crt> crt_;
    Image filtered_;
};

}  // namespace rastile
