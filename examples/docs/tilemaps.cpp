#include <rastile/raster/image_file.hpp>
#include <rastile/runtime/renderer.hpp>

#include <vector>

using namespace rastile;

int main() try {
    const auto image = std::make_shared<const Image>(load_image("golden/suite/inputs/village.png"));

    const auto sheet = std::make_shared<const Sheet>(image, SheetGrid{.tile = {16, 16}});
    const auto ground = std::make_shared<Tilemap>(
        Tilemap::from_rows(sheet, {
                                      {1, 1, 2, 1},
                                      {1, 0, 1, make_tile(2, Flip::horizontal)},
                                  }));

    Scene scene;
    scene.place(ground, {.z = 0});
    const ActorId hero = scene.add(Actor{.sprite = sheet->sprite(3), .position = {8, 4}, .z = 1});
    scene.add(Text{.value = "Hello", .position = {2, 2}, .z = 2});

    Renderer renderer;
    renderer.draw(scene, Size{320, 180});
    const ConstImageView frame = renderer.frame();

    ground->set({1, 1}, 2);
    scene.move(hero, {9, 4});
    const FrameStats stats = renderer.draw(scene, frame.size);
    const bool one_visit = stats.cell_visits.total() == 1;

    const CameraId left = scene.add(Camera{.viewport = {0, 0, 160, 180}, .zoom = 2});
    scene.add(Camera{.position = {-40, -40}, .viewport = {160, 0, 160, 180}});
    scene.edit(left).position.x += 3;

    const int pitch = 2048;
    std::vector<Pixel> memory(180 * pitch / 4);
    Pixel* const pixels = memory.data();
    renderer.draw(scene, ImageView{pixels, {320, 180}, pitch / 4});

    return one_visit && pixels[0] != 0 ? 0 : 1;
} catch (const std::exception&) {
    return 1;
}
