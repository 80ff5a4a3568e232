#include <rastile/rastile.hpp>

using namespace rastile;

int main(int /*argc*/, char** argv) {
    const SpriteSheet sheet = load_sprite_sheet("examples/adventure/assets/cast.json");
    Scene scene;
    scene.add(Actor{
        .position = {16, 30}, .pivot = sheet.pivot(), .animation = sheet.animation("walk-down")});

    const std::filesystem::path folder = std::filesystem::path(argv[0]).parent_path();
    Renderer renderer;
    Image frame({32, 32});
    GifWriter gif(folder / "walk.gif", frame.size());
    for (int step = 0; step < 4; ++step) {
        scene.set_time_ms(100 * step + 1);
        renderer.draw(scene, frame);
        gif.add(frame, 100);
    }
    gif.finish();

    scene.set_time_ms(0);
    renderer.draw(scene, frame);
    return load_image(folder / "walk.gif") == frame ? 0 : 1;
}
