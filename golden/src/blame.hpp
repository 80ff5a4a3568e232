#pragma once
#include <rastile/golden/report.hpp>

#include "runtime/picture_source.hpp"

namespace rastile::golden {

/// What drew each pixel of an area.
struct OwnerMap {
    struct Owner {
        std::uint32_t behind = 0;  ///< What shows through it, counted from 1; or 0.
        int text = 0;
        Point cell;
    };

    Rect area;  ///< In pixels before scaling.
    Vec2 scale{1, 1};
    Image fronts;  ///< Each opaque pixel's colour is its front owner, counted from 1; or 0.
    std::vector<Owner> owners;
    /// Whole descriptions; for cells, the parts before and after the coordinates.
    std::vector<std::vector<std::string>> texts;
};

/// Names what shows on pixels. It leaves out what has no ink there, and what is behind something
/// opaque, since neither can have made those pixels. Its subject must outlive it.
class Blamer {
public:
    using Differs = std::function<bool(Point)>;

    Blamer(Scene& scene, Size frame);
    explicit Blamer(MapPicture& picture);

    /// Lists at most `most` culprits for the region's differing pixels that are `within`.
    void blame(BlamedRegion& blamed, Rect within, const Differs& differs, std::size_t most) const;
    /// Empty if too much is drawn there, as in a thumbnail of a vast map.
    [[nodiscard]] std::optional<OwnerMap> owners(Rect area) const;

private:
    void pick(Rect area, const std::function<void(const Picked&)>& visit) const;
    [[nodiscard]] Culprit culprit_of(const Picked& piece) const;

    PictureSource* source_ = nullptr;
    Scene& scene_;
    Size size_;
    Resampler resampler_;
};

}  // namespace rastile::golden
