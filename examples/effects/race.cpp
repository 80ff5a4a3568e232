#include <cmath>

#include "exhibits.hpp"
#include "scenery.hpp"

namespace gallery {
namespace {

constexpr int horizon_row = 56;
constexpr double kerb_distance = 35;  // From the middle of the road, in the map's pixels.
constexpr double top_speed = 2.2;

/// Something upright on the floor.
struct Standing {
    ActorId actor;
    Vec2 place;
    double size = 1;  ///< The map's pixels for each of its picture's.
};

struct Kart {
    Standing body;
    double heading = 0;
    double speed = 0;
    double lean = 0;
    double pace = 1;  ///< Its share of the top speed.
    double lane = 0;  ///< How far right of the middle it keeps, when it steers itself.
};

/// Each from -1 to 1.
struct Controls {
    double steering = 0;
    double throttle = 0;
};

class Race {
public:
    explicit Race(Page& page) : page_(page) {
        const Map& map = page.game.assets.world("track.tmj")->maps.front();
        line_ = map.find_object("line")->points;
        set_day_sky(page, horizon_row);
        skyline_ = page.scene.add(
            Actor{.sprite = page.game.assets.sprite("skyline.png"), .z = -1e6, .repeat_x = true});

        // The floor thins into the sky's colour toward the horizon.
        Effects ground{.cycles = water_cycles(), .edges = Edges::wrap};
        for (int row = 0; row < frame_rows; ++row)
            ground.line_opacity.push_back(std::clamp(30 + (row - horizon_row) * 14, 0, 255));
        ground_ = page.place("track.tmj", "track", {.z = -1e6, .effects = ground});

        for (const MapObject& object : map.find_layer("things")->objects) {
            if (object.class_name == "tree")
                trees_.push_back(stand("tree.png", object.position, 0.6));
        }
        add_kart("day.hex", {150, 400}, 0.85, 0);
        add_kart("blue.hex", {134, 372}, 0.8, -15);
        add_kart("gold.hex", {166, 350}, 0.78, 15);
        add_kart("green.hex", {138, 310}, 0.74, -12);
    }

    void operator()(int /*tick*/) {
        const Input& input = page_.game.input;
        if (input.pressed("up")) hand_over(true);
        if (input.pressed("jump")) hand_over(false);
        for (Kart& kart : karts_) {
            const bool by_hand = page_.keeps_arrows && &kart == &karts_.front();
            drive(kart, by_hand ? Controls{input.axis("left", "right"), input.axis("down", "up")}
                                : autopilot(kart));
        }
        show();
    }

private:
    Standing stand(const char* file, Vec2 place, double size) {
        Actor actor = page_.centered(file, {});
        actor.pivot.y = actor.sprite.size().height - 3;
        actor.space = Space::screen;
        return {page_.scene.add(std::move(actor)), place, size};
    }

    void add_kart(const char* palette, Vec2 place, double pace, double lane) {
        karts_.push_back({.body = stand("kart.png", place, 0.3), .pace = pace, .lane = lane});
        page_.effects(karts_.back().body.actor).palette = page_.palette(palette);
    }

    void hand_over(bool to_player) {
        page_.keeps_arrows = to_player;
        karts_.front().pace = to_player ? 1 : 0.85;
        page_.set_caption(to_player ? "Arrows drive. Space lets go, so that they turn the page."
                                    : race_caption);
    }

    [[nodiscard]] std::size_t nearest_point(Vec2 place) const {
        const auto distance = [&](Vec2 point) { return length(point - place); };
        return std::ranges::min_element(line_, {}, distance) - line_.begin();
    }

    [[nodiscard]] Controls autopilot(const Kart& kart) const {
        const Vec2 goal = line_[(nearest_point(kart.body.place) + 3) % line_.size()];
        const Vec2 seen = rotated(goal - kart.body.place, -kart.heading);
        return {std::clamp((seen.x + kart.lane) / 18, -1.0, 1.0), 1};
    }

    void drive(Kart& kart, Controls controls) const {
        Vec2& place = kart.body.place;
        const bool on_road = length(line_[nearest_point(place)] - place) < kerb_distance;
        const double wanted = controls.throttle * top_speed * kart.pace * (on_road ? 1 : 0.35);
        kart.speed += (std::max(wanted, -0.6) - kart.speed) * 0.04;
        kart.lean += (controls.steering - kart.lean) * 0.2;
        kart.heading += kart.lean * 2.2 * std::clamp(kart.speed * 2, -1.0, 1.0);
        place += rotated({0, -kart.speed}, kart.heading);
        // The floor repeats, and so a kart that crosses the sea comes back to this island.
        constexpr double side = 768;
        place -= Vec2{std::floor(place.x / side), std::floor(place.y / side)} * side;
    }

    void show() {
        const Kart& followed = karts_.front();
        const PerspectiveFloor floor{
            .frame = frame_size,
            .eye = followed.body.place + rotated({0, 48}, followed.heading),
            .heading = followed.heading,
            .height = 32,
            .horizon = horizon_row};
        floor.fill(page_.effects(ground_).line_walks);
        // Two widths of the skyline make a full turn.
        page_.scene.move(skyline_, {-followed.heading * 1280 / 360, horizon_row - 64});

        for (const Standing& tree : trees_) project(floor, tree);
        for (const Kart& kart : karts_) {
            project(floor, kart.body);
            page_.scene.edit(kart.body.actor).rotation = std::round(kart.lean * 2) * 3;
        }
    }

    void project(const PerspectiveFloor& floor, const Standing& thing) {
        const auto spot = floor.project(thing.place);
        Actor& actor = page_.scene.edit(thing.actor);
        actor.visible = spot && spot->distance > 24;
        if (!spot || !actor.visible) return;
        // Rounded, so that the followed kart does not waver between two pixels.
        actor.position = spot->position + Vec2{0.5, 0.5};
        const double scale = std::round(spot->scale * thing.size * 256) / 256;
        actor.scale = {scale, scale};
        actor.z = -spot->distance;
    }

    Page& page_;
    std::vector<Vec2> line_;  ///< Along the middle of the road.
    PlacementId ground_;
    ActorId skyline_;
    std::vector<Standing> trees_;
    std::vector<Kart> karts_;
};

}  // namespace

Animate race(Page& page) {
    return Race(page);
}

}  // namespace gallery
