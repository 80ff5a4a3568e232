#include <rastile/raster/painter.hpp>
#include <rastile/runtime/collision_overlay.hpp>
#include <rastile/runtime/game/follow_camera.hpp>

#include <utility>

#include "playground.hpp"
#include "tilemap/collision_names.hpp"

namespace rastile::run {
namespace {

/// A bean that looks to the right, at any size.
Sprite character_picture(Size size) {
    Image image(size);
    const Painter painter(image);
    const auto paint = [&](const Figure& figure, std::uint32_t color) {
        for (const Rect part : figure.parts()) painter.fill(part, Color::rgb(color));
    };
    const auto [width, height] = size;
    constexpr std::uint32_t ink = 0x2A1830;
    const int unit = std::max(1, width / 10);
    const int legs = std::max(1, height / 7);
    for (const int x : {width / 5, width - width / 5 - 2 * unit}) {
        paint(Figure::rectangle({x, height - 2 * legs, 2 * unit, 2 * legs}), ink);
    }
    paint(Figure::ellipse({0, 0, width, height - legs}), 0xFF9A3C);
    paint(Figure::ellipse({0, 0, width, height - legs}, Fill::outline), ink);
    for (const int x : {width * 2 / 5, width * 7 / 10}) {
        paint(Figure::rectangle({x, height * 3 / 10, unit, std::max(1, height / 5)}), ink);
    }
    return Sprite(std::move(image));
}

/// A character in a map. Its size, speed and jump are in cells, so that it suits any grid.
class Playtest final : public Stage {
public:
    Playtest(Game& owner, std::filesystem::path file, PlayOptions options)
        : Stage(owner), file_(std::move(file)), options_(std::move(options)) {
        reloaded();
        drop_at(ground_.start);
    }

    void reloaded() override {
        auto fresh = std::make_unique<ShownWorld>(
            scene, game.assets.world(file_),
            MapPlacementOptions{.sort_by_feet = true, .omit = marks_start});
        const Playground ground = survey(*fresh, options_);
        for (const ShownWorld::Part& part : fresh->parts()) {
            world.add(*part.map, part.placed, rules_known_to(*part.map, ground.collision));
        }
        shown_world_ = std::move(fresh);
        ground_ = ground;
        scene.set_background(shown_world_->background());
        camera_.options.bounds = shown_world_->bounds();
        set_hero_sprite();
    }

    void update() override {
        const Input& input = game.input;
        if (input.pressed("turn")) {
            options_.perspective = ground_.perspective =
                side_on() ? Perspective::top_down : Perspective::side;
            reloaded();
        }
        if (input.pressed("home")) drop_at(ground_.start);
        if (const auto mouse = input.pressed("point") ? input.mouse() : std::nullopt) {
            drop_at(camera_.view().origin() + *mouse);
        }
        side_on() ? run_and_jump() : walk();
        world.step();
        keep_on_the_map();

        if (const double way = input.axis("left", "right"); way != 0) {
            scene.edit(hero_).flip = way < 0 ? Flip::horizontal : Flip::none;
        }
        camera_.follow(scene.get(hero_).position);
        shows_collision_ = shows_collision_ != input.pressed("collision");
        shows_collision_ ? overlay_.show_views(game.size()) : overlay_.hide();
    }

private:
    [[nodiscard]] bool side_on() const { return ground_.perspective == Perspective::side; }
    [[nodiscard]] double cell() const { return std::clamp(ground_.cell.height, 6, 256); }

    void set_hero_sprite() {
        const int side = std::clamp(std::min(ground_.cell.width, ground_.cell.height), 6, 256);
        const Size size{side * 3 / 4, side * 7 / 8};
        Actor& actor = scene.edit(hero_);
        actor.sprite = character_picture(size);
        actor.pivot = to_vec2({size.width / 2, size.height});
        actor.z = ground_.z;
        const int height = side_on() ? size.height : size.height / 2;
        world.add(hero_,
                  {.box = {-(size.width / 2), -height, size.width, height},
                   .movement = {
                       .top_down = !side_on(), .step_height = side / 4, .corner_nudge = side / 4}});
        show_key_help();
    }

    void show_key_help() {
        const std::string keys =
            std::string(side_on() ? "Space: jump   G: top-down" : "G: side-on") +
            "   C: collision   Click: go there   Home: start" +
            (ground_.has_solids ? "" : "\nNothing is solid. Name a layer with --solid.");
        const Size size = measure_text(keys);
        scene.edit(hint_).value = keys;
        scene.edit(hint_backing_).figure =
            Figure::rectangle({0, 0, size.width + 8, size.height + 5});
        timers.cancel(hint_timer_);
        hint_timer_ = timers.after(8 * ticks_per_second, [this] {
            scene.edit(hint_).value.clear();
            scene.edit(hint_backing_).figure = {};
        });
    }

    /// Puts the character at the nearest place that is free and, side-on, has ground beneath.
    void drop_at(Point wanted) {
        const Rect box = world.collider(hero_).box;
        const Rect bounds = shown_world_->bounds();
        const auto suits = [&](Point feet) {
            const Vec2 corner = to_vec2(feet + box.origin());
            const Vec2 fall = to_vec2({0, bounds.bottom() - feet.y});
            return bounds.contains(box.moved(feet)) && is_over_cells(to_vec2(feet)) &&
                   world.query_box(corner, box.size()).empty() &&
                   (!side_on() || world.cast_box(corner, box.size(), fall));
        };
        const auto nearest = [&] {
            constexpr int furthest = 64;
            const int step = static_cast<int>(cell()) / 2;
            for (int ring = 0; ring <= furthest && ground_.has_solids; ++ring) {
                for (int y = -ring; y <= ring; ++y) {
                    const int stride = std::abs(y) == ring ? 1 : 2 * ring;
                    for (int x = -ring; x <= ring; x += stride) {
                        if (suits(wanted + Point{x, y} * step)) return wanted + Point{x, y} * step;
                    }
                }
            }
            return wanted;
        };
        world.teleport(hero_, to_vec2(nearest()));
        fall_speed_ = 0;
    }

    [[nodiscard]] double pace() const { return cell() / (game.input.held("fast") ? 4 : 8); }

    /// A map that is not orthogonal leaves the corners of its bounds empty.
    [[nodiscard]] bool is_over_cells(Vec2 feet) const {
        return std::ranges::any_of(shown_world_->parts(), [&](const ShownWorld::Part& part) {
            const Map& map = *part.map;
            const Point cell = map.projection.cell_at(feet - to_vec2(part.position));
            return map.projection.orientation == Orientation::orthogonal || map.infinite ||
                   Rect::at({}, map.size).contains(cell);
        });
    }

    void walk() {
        const Vec2 from = scene.get(hero_).position;
        const Vec2 to = world.move_and_slide(hero_, game.input.direction() * pace()).position;
        if (is_over_cells(from) && !is_over_cells(to)) world.teleport(hero_, from);
    }

    void run_and_jump() {
        const Input& input = game.input;
        // A full jump rises three and a half cells; letting go cuts it short.
        const double gravity = cell() / 64;
        const double take_off = cell() * 0.34;
        const bool wants_up = input.held("jump") || input.held("up");
        if ((input.pressed("jump") || input.pressed("up")) && grace_ticks_ > 0) {
            fall_speed_ = -take_off;
            grace_ticks_ = 0;
        }
        fall_speed_ += fall_speed_ < 0 && !wants_up ? 3 * gravity : gravity;
        fall_speed_ = std::min(fall_speed_, cell() / 2);
        const MoveResult moved =
            world.move_and_slide(hero_, {input.axis("left", "right") * pace(), fall_speed_},
                                 {.drop_through = input.held("down")});
        if (moved.grounded || moved.normal.y != 0) fall_speed_ = 0;
        const bool stands = moved.grounded || moved.position.y >= shown_world_->bounds().bottom();
        grace_ticks_ = stands ? 6 : std::max(grace_ticks_ - 1, 0);
    }

    void keep_on_the_map() {
        const Rect bounds = shown_world_->bounds();
        const Vec2 feet = scene.get(hero_).position;
        const bool can_fall_out = side_on() && ground_.has_solids;
        if (can_fall_out && feet.y > bounds.bottom() + 4 * cell()) return drop_at(ground_.start);
        Vec2 kept{std::clamp<double>(feet.x, bounds.x, bounds.right()), feet.y};
        if (!can_fall_out) kept.y = std::min<double>(kept.y, bounds.bottom());
        if (!side_on()) kept.y = std::max(kept.y, bounds.y + cell() / 2);
        if (kept != feet) world.teleport(hero_, kept);
    }

    std::filesystem::path file_;
    PlayOptions options_;
    std::unique_ptr<ShownWorld> shown_world_;
    Playground ground_;
    ActorId hero_ = scene.add(Actor{.feet = 0, .name = "character"});
    ShapeId hint_backing_ =
        scene.add(Shape{.z = 1e9, .color = {0, 0, 0, 170}, .space = Space::screen});
    TextId hint_ = scene.add(Text{.position = {4, 3}, .z = 1e9});
    TimerId hint_timer_{};
    FollowCamera camera_{scene, {.view = game.size(), .dead_zone = {32, 48}, .smoothing = 0.8}};
    CollisionOverlay overlay_{world};
    bool shows_collision_ = false;
    double fall_speed_ = 0;
    int grace_ticks_ = 0;  ///< A jump still counts for so long after leaving the ground.
};

}  // namespace

void play_map(Game& game, const std::filesystem::path& file, const PlayOptions& options) {
    game.push<Playtest>({}, file, options);
}

}  // namespace rastile::run
