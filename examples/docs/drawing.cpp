#include <rastile/runtime/pick.hpp>
#include <rastile/runtime/renderer.hpp>

#include <rastile/raster/painter.hpp>

using namespace rastile;

int main() {
    const Sprite glow(Image({16, 16}, premultiply(white)));

    Image picture({32, 32});
    const Painter painter(picture);
    painter.clear(Color::rgb(0x203040));
    painter.fill({0, 28, 32, 4}, Color::rgb(0x40A040));
    painter.draw(glow, {8, 12}, Flip::horizontal, {.opacity = 128});
    const Sprite badge(std::move(picture));

    Scene scene;
    const ActorId hero = scene.add(Actor{.sprite = badge, .position = {40, 40}});
    scene.add(Shape{.figure = Figure::circle({0, 0}, 6, Fill::outline), .position = {90, 50}});

    const Color dark = Color::rgb(0x303050);
    const auto light = std::make_shared<LivePicture>(Size{320, 180}, dark);
    scene.add(Actor{
        .z = 9, .paint = {.blend = BlendMode::multiply}, .space = Space::screen, .live = light});

    Renderer renderer;
    renderer.draw(scene, Size{320, 180});
    const Point before{40, 40};
    const Point now{42, 40};

    light->clear(Rect::at(before, glow.size()), dark);
    light->draw(glow, now, Flip::none, {.blend = BlendMode::add});

    const bool is_local = renderer.draw(scene, Size{320, 180}).pixels_written < 320 * 180 / 4;
    const bool is_lit = renderer.frame().at(44, 44) == 0xFF203040;
    const Point mouse{50, 50};

    ActorId clicked;
    pick(scene, {320, 180}, Rect::at(mouse, {1, 1}), [&](const Picked& found) {
        const auto* actor = std::get_if<ActorId>(&found.id);
        if (actor != nullptr && !scene.get(*actor).live) clicked = *actor;  // The last is in front.
    });

    return is_local && is_lit && clicked == hero ? 0 : 1;
}
