#include "easel.hpp"
#include "random_effects.hpp"
#include "reference_effects.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

/// A layer, an actor in front of it and a camera, each with effects that change at random.
class EffectsScene : public Easel {
public:
    EffectsScene(int seed, SimdLevel simd) : Easel({53 + seed % 40, 37}, {simd}), random_(seed) {
        for (Tile& tile : tiles_) tile = random_.between(0, 6);
        const auto sheet = std::make_shared<const Sheet>(tileset_, SheetGrid{cell});
        layer_ = scene.place(Tilemap::from_grid(sheet, cells, tiles_), {.position = {-70, -9}});
        actor_ = scene.add(Actor{.sprite = Sprite(sprite_), .position = {20, 9}, .z = 1.5});
        camera_ = scene.add(Camera{});
    }

    void change() {
        scene.set_time_ms(scene.time_ms() + 17);
        change_layer_effects(random_, *scene.edit(layer_).effects, frame.size(), true);
        change_actor_effects(random_, *scene.edit(actor_).effects, frame.size());
        change_camera_effects(random_, *scene.edit(camera_).effects, frame.size());
    }

    [[nodiscard]] Image expected() const {
        Image unfiltered(frame.size());
        for_each_pixel([&](Point at) { unfiltered.at(at.x, at.y) = composed(at); });
        const Effects& effects = *scene.get(camera_).effects;
        const Pixel backdrop = premultiply(effects.backdrop);
        Image image(frame.size(), backdrop);
        for_each_pixel([&](Point at) {
            if (!reference::window_shows(effects, at)) return;
            const Pixel pixel =
                reference::filtered([&](Point from) { return unfiltered.at(from.x, from.y); },
                                    effects, frame.size(), at);
            image.at(at.x, at.y) = effects.mask ? reference::over(pixel, backdrop) : pixel;
        });
        return image;
    }

private:
    static constexpr Size cell{5, 4};
    /// Wider than a chunk.
    static constexpr Size cells{37, 11};

    void for_each_pixel(const std::function<void(Point)>& visit) const {
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) visit({x, y});
        }
    }

    [[nodiscard]] Pixel layer_pixel(Point at, bool front) const {
        const Placement& layer = scene.get(layer_);
        const auto shown = reference::sampled(
            *layer.effects, {cells.width * cell.width, cells.height * cell.height}, layer.position,
            at);
        if (!shown) return 0;
        const Tile tile = tiles_[shown->y / cell.height * cells.width + shown->x / cell.width];
        if (tile == no_tile || (std::ranges::count(layer.effects->front_tiles, tile) > 0) != front)
            return 0;
        const Point texel{static_cast<int>(tile - 1) * cell.width + shown->x % cell.width,
                          shown->y % cell.height};
        return reference::recolored(*tileset_, texel, *layer.effects, at.y, scene.time_ms());
    }

    [[nodiscard]] Pixel actor_pixel(Point at) const {
        const Actor& actor = scene.get(actor_);
        const auto texel = [&](Point beside) {
            const Point from = at - reference::scroll_at(*actor.effects, at) - snap(actor.position);
            return reference::recolored(*sprite_, from + beside, *actor.effects, at.y,
                                        scene.time_ms());
        };
        if (const Pixel own = texel({}); own != 0) return own;
        const bool touches = (texel({-1, 0}) | texel({1, 0}) | texel({0, -1}) | texel({0, 1})) != 0;
        return touches ? premultiply(actor.effects->outline) : 0;
    }

    [[nodiscard]] Pixel composed(Point at) const {
        const auto& rows = scene.get(camera_).effects->line_background;
        Pixel pixel = premultiply(rows.empty() ? scene.background() : rows[at.y]);
        const auto draw = [&](const Effects& effects, const reference::Picture& picture) {
            if (!reference::window_shows(effects, at)) return;
            const auto faded = [&](Point from) {
                return reference::faded_by_row(picture(from), effects, from.y);
            };
            pixel = reference::over(reference::filtered(faded, effects, frame.size(), at), pixel);
        };
        const Effects& layer = *scene.get(layer_).effects;
        const auto front = [&](Point from) { return layer_pixel(from, true); };
        const bool front_hides_actor = layer.front_z > scene.get(actor_).z;
        draw(layer, [&](Point from) { return layer_pixel(from, false); });
        if (!front_hides_actor) draw(layer, front);
        draw(*scene.get(actor_).effects, [&](Point from) { return actor_pixel(from); });
        if (front_hides_actor) draw(layer, front);
        return pixel;
    }

    Random random_;
    std::shared_ptr<const Image> tileset_ = std::make_shared<const Image>(
        random_indexed_image(random_, {6 * cell.width, cell.height}, Alphas::any));
    std::shared_ptr<const Image> sprite_ =
        std::make_shared<const Image>(random_indexed_image(random_, {19, 13}, Alphas::any));
    std::vector<Tile> tiles_ = std::vector<Tile>(cells.area());
    PlacementId layer_;
    ActorId actor_;
    CameraId camera_;
};

}  // namespace

TEST_CASE("effects and sampled layers have the pixels that their definitions give") {
    const std::vector<SimdLevel> levels = supported_simd_levels();
    const int seed = GENERATE(range(0, 16));
    EffectsScene easel(seed, levels[seed % levels.size()]);
    for (int frame = 0; frame < 10; ++frame) {
        easel.change();
        easel.renderer.draw(easel.scene, easel.frame);
        const Image expected = easel.expected();
        INFO("seed " << seed << ", frame " << frame << ": " << difference(easel.frame, expected));
        REQUIRE(easel.frame == expected);
    }
}

TEST_CASE("actors of any number of colours have their images' pixels") {
    const SimdLevel simd = GENERATE(from_range(supported_simd_levels()));
    const int color_count = GENERATE(1, 3, 8, 9);
    Random random(color_count);
    Easel easel({90, 40}, {simd});
    Image expected(easel.frame.size(), premultiply(black));
    for (int count = 0; count < 60; ++count) {
        const Image colors = random_image(random, {color_count, 1}, static_cast<Alphas>(count % 3));
        Image image({random.between(1, 45), random.between(1, 20)});
        const Point corner{random.between(-20, 85), random.between(-10, 35)};
        const bool mirrored = random.one_in(2);
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const Pixel pixel = image.at(x, y) =
                    colors.at(random.between(0, color_count - 1), 0);
                const Point at = corner + Point{mirrored ? image.width() - 1 - x : x, y};
                if (expected.bounds().contains(at))
                    expected.at(at.x, at.y) = reference::over(pixel, expected.at(at.x, at.y));
            }
        }
        easel.scene.add(Actor{.sprite = Sprite(std::move(image)),
                              .position = to_vec2(corner),
                              .flip = mirrored ? Flip::horizontal : Flip::none});
    }
    easel.renderer.draw(easel.scene, easel.frame);
    INFO(to_string(simd) << ": " << difference(easel.frame, expected));
    CHECK(easel.frame == expected);
}
