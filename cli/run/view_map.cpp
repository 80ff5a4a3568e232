#include <utility>

#include "shown_world.hpp"
#include "stages.hpp"

namespace rastile::run {
namespace {

class MapViewer final : public Stage {
public:
    MapViewer(Game& owner, std::filesystem::path file) : Stage(owner), file_(std::move(file)) {
        reloaded();
        centre_ = to_vec2(shown_world_->centre());
    }

    void reloaded() override {
        shown_world_ =
            std::make_unique<ShownWorld>(scene, game.assets.world(file_), MapPlacementOptions{});
        scene.set_background(shown_world_->background());
    }

    void update() override {
        const Input& input = game.input;
        if (input.pressed("zoom_in")) zoom_ = std::min(zoom_ * 2, 8.0);
        if (input.pressed("zoom_out")) zoom_ = std::max(zoom_ / 2, 0.125);
        if (input.pressed("home")) {
            centre_ = to_vec2(shown_world_->centre());
            zoom_ = 1;
        }
        move((scrolling(input) + dragging()) * (1 / zoom_));

        const Vec2 half = to_vec2({game.size().width / 2, game.size().height / 2});
        scene.edit(camera_) = {.position = centre_ - half * (1 / zoom_), .zoom = zoom_};
    }

private:
    Vec2 dragging() {
        const auto before = grip_;
        grip_ = game.input.held("point") ? game.input.mouse() : std::nullopt;
        return before && grip_ ? to_vec2(*before - *grip_) : Vec2{};
    }

    /// The view's centre never moves further off the map, but stays put when the map shrinks.
    void move(Vec2 delta) {
        const Rect bounds = shown_world_->bounds();
        const auto along = [](double now, double by, double lowest, double highest) {
            return std::clamp(now + by, std::min(lowest, now), std::max(highest, now));
        };
        centre_ = {along(centre_.x, delta.x, bounds.x, bounds.right()),
                   along(centre_.y, delta.y, bounds.y, bounds.bottom())};
    }

    std::filesystem::path file_;
    std::unique_ptr<ShownWorld> shown_world_;
    CameraId camera_ = scene.add(Camera{});
    Vec2 centre_;
    double zoom_ = 1;
    std::optional<Point> grip_;
};

}  // namespace

void view_map(Game& game, const std::filesystem::path& file) {
    game.push<MapViewer>({}, file);
}

}  // namespace rastile::run
