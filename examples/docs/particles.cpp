#include <rastile/runtime/renderer.hpp>

using namespace rastile;

int main() {
    Scene scene;
    const EmitterId fire = scene.add(Emitter{
        .position = {32, 50},
        .area = {12, 2},
        .rate = 120,
        .life_ms = {400, 900},
        .speed = {20, 45},
        .angle = {255, 285},
        .colors = {Color::rgb(0xFFE080), Color::rgb(0xF04010), Color::rgb(0x402020, 0)},
        .scales = {4, 1},
        .blend = BlendMode::add,
    });

    const EmitterId sparks =
        scene.add(Emitter{.life_ms = {200, 500}, .speed = {30, 90}, .gravity = {0, 200}});
    scene.emit(sparks, 24, Vec2{96, 30});  // A burst, where the sword struck.
    scene.edit(fire).position.x += 8;      // What is burning already stays behind.

    Renderer renderer;
    renderer.draw(scene, Size{128, 64});
    scene.set_time_ms(150);
    return renderer.draw(scene, Size{128, 64}).draw_ops > 24 ? 0 : 1;
}
