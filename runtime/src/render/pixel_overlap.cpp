#include <rastile/runtime/pixel_overlap.hpp>

#include "render/actor_drawable.hpp"
#include "render/plain_scene.hpp"

namespace rastile {
namespace {

/// One thing in a scene of its own, so that the renderer says which pixels it has.
class Silhouette {
public:
    Silhouette(const Scene& source, ActorId id) : Silhouette(source) {
        Actor actor = source.get(id);
        actor.paint = {};
        actor.effects = {};
        actor.visible = true;
        actor.space = Space::world;
        actor.parallax = {};
        actor.groups = 1;
        const ActorId copy = scene_.add(std::move(actor));
        ActorDrawable drawable;
        FrameStats unused;
        drawable.refresh(SceneState::of(scene_).entry(copy.slot), {scene_.time_ms(), {}, kernels_},
                         unused);
        bounds_ = drawable.footprint().bounds.moved(drawable.footprint().position);
    }

    Silhouette(const Scene& source, PlacementId id) : Silhouette(source) {
        scene_.place(source.tilemap(id), {.position = source.get(id).position});
    }

    [[nodiscard]] Rect bounds() const { return bounds_; }

    [[nodiscard]] Image pixels(Rect area) {
        scene_.edit(camera_).position = to_vec2(area.origin());
        Image image(area.size());
        draw_plainly(SceneState::of(scene_), image, kernels_);
        return image;
    }

private:
    explicit Silhouette(const Scene& source) : camera_(scene_.add(Camera{})) {
        scene_.set_background(transparent);
        scene_.set_time_ms(source.time_ms());
    }

    const Kernels& kernels_ = kernels_for(SimdLevel::automatic);
    Scene scene_;
    CameraId camera_;
    Rect bounds_{-max_coordinate, -max_coordinate, 2 * max_coordinate, 2 * max_coordinate};
};

bool share_a_pixel(const Image& first, const Image& second) {
    for (int y = 0; y < first.height(); ++y) {
        for (int x = 0; x < first.width(); ++x) {
            if (first.at(x, y) != 0 && second.at(x, y) != 0) return true;
        }
    }
    return false;
}

bool silhouettes_overlap(Silhouette first, Silhouette second) {
    constexpr int side = 256;
    constexpr int most = 1 << 14;  // An actor that repeats has no end.
    const Rect both = first.bounds().intersected(second.bounds());
    const Rect shared = both.intersected(
        {both.x + both.width / 2 - most / 2, both.y + both.height / 2 - most / 2, most, most});
    for (int y = shared.y; y < shared.bottom(); y += side) {
        for (int x = shared.x; x < shared.right(); x += side) {
            const Rect area = shared.intersected({x, y, side, side});
            if (share_a_pixel(first.pixels(area), second.pixels(area))) return true;
        }
    }
    return false;
}

}  // namespace

bool pixels_overlap(const Scene& scene, ActorId first, ActorId second) {
    return silhouettes_overlap({scene, first}, {scene, second});
}

bool pixels_overlap(const Scene& scene, ActorId actor, PlacementId placement) {
    return silhouettes_overlap({scene, actor}, {scene, placement});
}

}  // namespace rastile
