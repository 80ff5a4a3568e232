#include <rastile/runtime/live_picture.hpp>

#include "allocation_counter.hpp"
#include "easel.hpp"

namespace rastile::test {
namespace {

void scribble(LivePicture& picture, Random& random) {
    const Rect area{random.between(-6, picture.size().width),
                    random.between(-6, picture.size().height), random.between(0, 12),
                    random.between(0, 12)};
    const Color color = Color::rgb(random.next());
    switch (random.between(0, 3)) {
        case 0: return picture.clear(area, random.one_in(2) ? transparent : color);
        case 1: return picture.fill(area, {color.r, color.g, color.b, 90});
        case 2:
            return picture.draw(Sprite(random_image(random, {9, 4}, Alphas::any)), area.origin(),
                                static_cast<Flip>(random.between(0, 7)));
        default:
            if (const ImageView part = picture.edit(area); !part.size.empty())
                part.at(part.size.width - 1, part.size.height - 1) = premultiply(color);
    }
}

void restyle_live_actor(Actor& actor, Random& random) {
    actor.position = to_vec2({random.between(-10, 30), random.between(-10, 20)});
    actor.scale = random.one_in(2) ? Vec2{1, 1} : Vec2{random.between(-6, 12) / 4.0, 2};
    actor.rotation = random.one_in(3) ? random.between(0, 359) : 0;
    actor.pivot = to_vec2({random.between(0, 5), random.between(0, 5)});
    actor.flip = random.one_in(5) ? static_cast<Flip>(random.between(0, 7)) : Flip::none;
    actor.paint.blend = random.one_in(2) ? BlendMode::multiply : BlendMode::normal;
    actor.space = random.one_in(3) ? Space::screen : Space::world;
    actor.repeat_x = random.one_in(6);
    actor.visible = !random.one_in(8);
    actor.effects->wash = random.one_in(6) ? Color{255, 0, 0, 70} : transparent;
}

}  // namespace

TEST_CASE("a live picture looks as a sprite of its pixels does, in every frame") {
    for (int seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Size size{64, 48};
        Easel live(size, {.threads = 1 + seed % 2});
        Easel still(size);
        auto picture = std::make_shared<LivePicture>(Size{37, 21}, Color{9, 90, 200, 200});
        const Actor ground{.sprite = Sprite(random_image(random, size, Alphas::opaque))};
        const Camera view{.zoom = seed % 4 == 3 ? 1.5 : 1};
        for (Easel* easel : {&live, &still}) easel->scene.add(ground);
        const CameraId cameras[] = {live.scene.add(view), still.scene.add(view)};
        const ActorId shown = live.scene.add(Actor{.live = picture});
        const ActorId copy = still.scene.add(Actor{});
        for (int frame = 0; frame < 40; ++frame) {
            CAPTURE(frame);
            for (int count = random.between(0, 2); count > 0; --count) scribble(*picture, random);
            if (random.one_in(5)) restyle_live_actor(live.scene.edit(shown), random);
            if (random.one_in(20)) {
                picture = std::make_shared<LivePicture>(Size{random.between(1, 40), 9}, white);
                live.scene.edit(shown).live = picture;
            }
            if (random.one_in(4)) {
                // Now and then so far that the actor falls asleep.
                const Vec2 place = to_vec2({random.one_in(5) ? 9000 : random.between(-4, 4), 0});
                live.scene.edit(cameras[0]).position = still.scene.edit(cameras[1]).position =
                    place;
            }
            Actor& plain = still.scene.edit(copy) = live.scene.get(shown);
            plain.live = nullptr;
            plain.sprite = Sprite(Image(picture->view()));
            live.draw();
            REQUIRE(difference(live.frame, still.fresh_frame()).empty());
        }
    }
}

TEST_CASE("a live picture is repainted only where it was touched, with no allocation") {
    const int scale = GENERATE(1, 4);
    Easel easel({320, 180});
    const auto light = std::make_shared<LivePicture>(Size{320 / scale, 180 / scale}, black);
    easel.scene.set_background(white);
    easel.scene.add(Actor{
        .paint = {.blend = BlendMode::multiply}, .scale = to_vec2({scale, scale}), .live = light});
    const Sprite glow = solid_sprite({6, 6}, 0x80808080);
    const auto shine = [&](int x) {
        light->clear({x, 9, 6, 6}, black);
        light->draw(glow, {x + 1, 9});
        light->fill({x, 9, 2, 2}, white);
        return easel.renderer.draw(easel.scene, easel.frame).pixels_written;
    };
    for (int x = 0; x < 4; ++x) shine(x);
    std::int64_t most = 0;
    CHECK(allocations_in([&] {
              for (int x = 4; x < 60; ++x) most = std::max(most, shine(x));
          }) == 0);
    CHECK(most > 0);
    CHECK(most < 320 * 180 / (scale == 1 ? 25 : 5));
    CHECK(easel.draw().pixels_written == 0);
}

}  // namespace rastile::test
