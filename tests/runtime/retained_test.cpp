#include <rastile/raster/painter.hpp>

#include <cstdlib>

#include "easel.hpp"
#include "random_film.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

/// Does to a copy of the last frame just what a renderer says that it did.
void follow_changes(Image& copy, ConstImageView frame, FrameChanges changes) {
    if (changes.scroll != Point{}) Painter(copy).copy(Image(copy), changes.scroll);
    for (const Rect part : changes.painted) Painter(copy).copy(frame.cropped(part), part.origin());
}

/// Returns the counters, summed over the film.
std::array<std::int64_t, 3> play_against_fresh(int seed, Size size, int frames,
                                               const RenderOptions& options,
                                               bool with_effects = false) {
    Easel easel(size, options);
    const bool in_own_buffer = seed % 4 < 2;
    Image window(size);
    RandomFilm film(seed, easel.scene, size, with_effects);
    std::array<std::int64_t, 3> totals{};
    for (int frame = 0; frame < frames; ++frame, film.advance()) {
        const FrameStats stats = in_own_buffer ? easel.renderer.draw(easel.scene, size)
                                               : easel.renderer.draw(easel.scene, easel.frame);
        if (in_own_buffer) easel.frame = Image(easel.renderer.frame());
        follow_changes(window, easel.frame, easel.renderer.changes());
        const Image fresh = easel.fresh_frame();
        if (easel.frame != fresh || window != fresh) {
            FAIL("seed " << seed << ", frame " << frame << ", " << to_string(options.simd) << ", "
                         << options.threads << " threads: " << difference(easel.frame, fresh));
        }
        totals = {totals[0] + stats.cell_visits.total(), totals[1] + stats.pixels_written,
                  totals[2] + stats.draw_ops};
    }
    return totals;
}

/// The variable RASTILE_FILMS asks for a longer search.
int film_count(int usual) {
    const char* wanted = std::getenv("RASTILE_FILMS");
    return wanted != nullptr ? std::stoi(wanted) : usual;
}

}  // namespace

TEST_CASE("every retained frame of a random film equals a fresh scalar one") {
    const std::vector<SimdLevel> levels = supported_simd_levels();
    std::int64_t pixels = 0;
    for (int seed = 0; seed < film_count(120); ++seed) {
        const Size size{97 + seed * 37 % 200, 61 + seed * 13 % 70};
        pixels += play_against_fresh(seed, size, 25, {levels[seed % levels.size()], 1})[1];
    }
    CHECK(pixels > 0);
}

TEST_CASE("so does every frame of a random film with effects") {
    const std::vector<SimdLevel> levels = supported_simd_levels();
    std::int64_t pixels = 0;
    for (int seed = 0; seed < film_count(120); ++seed) {
        const Size size{97 + seed * 37 % 200, 41 + seed * 13 % 50};
        pixels += play_against_fresh(seed, size, 30, {levels[seed % levels.size()], 1}, true)[1];
    }
    CHECK(pixels > 0);
}

TEST_CASE("neither threads nor the SIMD level change a pixel or a counter") {
    const std::vector<SimdLevel> levels = supported_simd_levels();
    for (int seed = 1000; seed < 1000 + film_count(120) / 30; ++seed) {
        // Large enough to be shared between three threads.
        const Size size{1100, 700};
        const bool effects = seed % 2 == 1;
        const auto alone = play_against_fresh(seed, size, 5, {SimdLevel::automatic, 1}, effects);
        CHECK(play_against_fresh(seed, size, 5, {levels[seed % levels.size()], 2}, effects) ==
              alone);
        CHECK(play_against_fresh(seed, size, 5, {SimdLevel::automatic, 3}, effects) == alone);
    }
}

TEST_CASE(
    "a crowd that hides most of itself equals a fresh frame, and draws a part of its pixels") {
    const std::vector<SimdLevel> levels = supported_simd_levels();
    const int threads = GENERATE(1, 2, 3);
    Random random(threads);
    // Wider than the kernel takes at once.
    const Size size{2100, 130};
    Easel easel(size, {levels[levels.size() - 1 - threads % 2], threads});
    const std::array sprites{Sprite(random_image(random, {24, 32}, Alphas::opaque)),
                             Sprite(random_image(random, {40, 21}, Alphas::opaque)),
                             Sprite(random_image(random, {33, 40}, Alphas::cutout)),
                             Sprite(random_image(random, {9, 9}, Alphas::any))};
    const auto place = [&] {
        return to_vec2({random.between(-30, size.width), random.between(-30, size.height)});
    };
    std::vector<ActorId> crowd(6000);
    std::int64_t area = 0;
    for (ActorId& id : crowd) {
        const Sprite& sprite = sprites[random.between(0, 3)];
        area += sprite.size().area();
        id = easel.scene.add(Actor{.sprite = sprite, .position = place()});
    }
    CHECK(easel.draw().pixels_written < area / 2);
    for (const std::size_t moved : {std::size_t{5}, crowd.size()}) {
        for (std::size_t index = 0; index < moved; ++index) easel.scene.move(crowd[index], place());
        easel.draw();
    }
}

TEST_CASE("a row of more cells than one run holds is drawn whole") {
    CHECK(play_against_fresh(GENERATE(range(2000, 2006)), {9000, 40}, 3, {})[1] > 0);
}
