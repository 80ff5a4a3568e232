#pragma once
#include <rastile/runtime/map_picture.hpp>
#include <rastile/runtime/pick.hpp>

#include "raster/resampler.hpp"
#include "runtime/spread_worlds.hpp"

namespace rastile {

class ParsedFile;

/// `read_world` for a picture: only what that shows is decoded, or can stop the loading.
[[nodiscard]] World read_world_to_draw(const ParsedFile& file, const PictureOptions& options);

/// Which pixels a picture shows, and how large it is.
struct Framing {
    Rect area;  ///< In the world, or in a scene file's frame.
    Size size;
    AxisScale across;
    AxisScale down;
    bool is_sparse = false;  ///< It is shrunk, and most of it is background.

    [[nodiscard]] bool scaled() const noexcept { return across.factor != 1 || down.factor != 1; }
};

/// The part of a map that something in a scene was made from. Each is null if it does not apply.
struct MapOrigin {
    const Map* map = nullptr;
    const MapLayer* layer = nullptr;
    const MapObject* object = nullptr;
    bool one_of_several = false;  ///< Other maps are in the picture too.
};

/// A picture is surveyed in squares of this side, counted from its corner.
inline constexpr int square_side = 256;

/// What a `MapPicture` shows, before scaling. Pixels count from the corner of the framed area.
class detail::PictureSource {
public:
    explicit PictureSource(const Framing& framed)
        : framing(framed), resampler(framed.across, framed.down) {}
    PictureSource(const PictureSource&) = delete;
    PictureSource& operator=(const PictureSource&) = delete;
    virtual ~PictureSource() = default;

    [[nodiscard]] static PictureSource& of(MapPicture& picture) noexcept {
        return *picture.source_;
    }

    [[nodiscard]] virtual int frames() const noexcept = 0;
    [[nodiscard]] virtual std::span<const std::filesystem::path> dependencies() const noexcept = 0;
    virtual void seek(int frame, const MapPicture::FrameListener& played) = 0;

    /// Fills `target` with the pixels from `corner`, which must be within the framed area.
    virtual void draw(Point corner, ImageView target) = 0;
    /// Rectangles, in the coordinates of `Framing::area`, outside which there is only background.
    [[nodiscard]] virtual std::vector<Rect> content() const { return {framing.area}; }
    /// At least one row from `top` and at most `wanted`, valid until the next call.
    [[nodiscard]] virtual ConstImageView rows(int top, int wanted) = 0;

    /// Its maps, from back to front. None for a scene file.
    [[nodiscard]] virtual std::span<const Map> maps() const noexcept { return {}; }
    [[nodiscard]] virtual Scene& scene() noexcept = 0;
    /// As the free `pick`.
    virtual void pick(Rect region, const std::function<void(const Picked&)>& visit) = 0;
    [[nodiscard]] virtual MapOrigin origin_of(const Picked& picked) = 0;

    const Framing framing;
    Resampler resampler;
    std::vector<Point> squares;  ///< If it is sparse, those with content, row by row.
};
using detail::PictureSource;

}  // namespace rastile
