#pragma once
#include <rastile/rastile.hpp>

namespace gallery {

using namespace rastile;

inline constexpr Size frame_size{320, 208};
/// The part of the frame above the caption.
inline constexpr Rect picture_area{0, 0, 320, 180};
inline constexpr int frame_rows = frame_size.height;

class Page;

/// Moves a page's things. It is given the ticks since the page opened.
using Animate = std::function<void(int tick)>;

struct Exhibit {
    const char* title;
    const char* caption;
    Animate (*set_up)(Page& page);
};

/// Shows one exhibit with its caption, and turns to its neighbours.
class Page : public Stage {
public:
    Page(Game& owner, std::span<const Exhibit> exhibits, int number);

    void update() override;

    /// Shows a tile layer of one of the gallery's maps.
    PlacementId place(const char* file, const char* layer, Placement placement = {});
    /// An actor of a whole picture, whose position is its middle.
    [[nodiscard]] Actor centered(const char* file, Vec2 position);
    [[nodiscard]] Palette palette(const char* file);
    /// Writes a word on the picture, centred below a point.
    void label(std::string text, Vec2 top);
    void set_caption(std::string text) { scene.edit(caption_).value = std::move(text); }

    template <class Thing>
    [[nodiscard]] Effects& effects(Id<Thing> id) {
        return *scene.edit(id).effects;
    }

    /// It sees only the picture, so its effects leave the caption alone.
    CameraId camera = scene.add(Camera{.viewport = picture_area});
    /// While it is set, the left and right arrows do not turn the page.
    bool keeps_arrows = false;

private:
    std::span<const Exhibit> exhibits_;
    int number_;
    int tick_ = 0;
    TextId caption_;
    Animate animate_;
};

/// From -1 to 1 and back, once in `period` ticks.
[[nodiscard]] inline double swing(double tick, double period) {
    return direction(360 * tick / period).y;
}

}  // namespace gallery
