#include <rastile/runtime/renderer.hpp>

using namespace rastile;

int main() {
    Scene scene;
    const TextId speech = scene.add(Text{
        .value = "It is dangerous to go out without a map.",
        .position = {10, 120},
        .style = {.align = Align::center, .box = {140, 0}},
        .shadow = Shadow{},
    });
    scene.edit(speech).color = Color::rgb(0xFFCC44);  // Keeps the layout.

    Text& text = scene.edit(speech);
    text.spans = {{.start = text.value.find("map"), .length = 3, .color = Color::rgb(0x66CCFF)}};

    Image frame({320, 180});
    return Renderer().draw(scene, frame).text_layouts == 1 ? 0 : 1;
}
