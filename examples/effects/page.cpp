#include "page.hpp"

namespace gallery {
namespace {

constexpr double caption_z = 1000;

}  // namespace

Page::Page(Game& owner, std::span<const Exhibit> exhibits, int number)
    : Stage(owner), exhibits_(exhibits), number_(number) {
    const Exhibit& exhibit = exhibits[number];
    const int top = picture_area.bottom();
    scene.add(Shape{.figure = Figure::rectangle({0, top, frame_size.width, frame_rows - top}),
                    .z = caption_z,
                    .color = Color::rgb(0x1C1830),
                    .space = Space::screen});
    const auto write = [&](std::string text, int row, std::uint32_t color, Align align) {
        return scene.add(Text{.value = std::move(text),
                              .position = to_vec2({6, top + row}),
                              .z = caption_z,
                              .color = Color::rgb(color),
                              .style = {.align = align, .box = {frame_size.width - 12, 0}}});
    };
    write(exhibit.title, 2, 0xFFD048, Align::start);
    write("< " + std::to_string(number + 1) + " / " + std::to_string(exhibits.size()) + " >", 2,
          0xA894A8, Align::end);
    caption_ = write(exhibit.caption, 14, 0xF8ECD4, Align::start);
    animate_ = exhibit.set_up(*this);
}

void Page::update() {
    if (animate_) animate_(tick_++);

    const auto pressed = [&](const char* arrow, const char* key) {
        return game.input.pressed(key) || (!keeps_arrows && game.input.pressed(arrow));
    };
    const int turn = int{pressed("right", "next")} - int{pressed("left", "previous")};
    if (turn == 0) return;
    const auto count = static_cast<int>(exhibits_.size());
    game.replace<Page>({}, exhibits_, floor_mod(number_ + turn, count));
}

PlacementId Page::place(const char* file, const char* layer, Placement placement) {
    const Map& map = game.assets.world(file)->maps.front();
    return scene.place(Tilemap(*map.find_layer(layer)->tiles), std::move(placement));
}

Actor Page::centered(const char* file, Vec2 position) {
    const Sprite sprite = game.assets.sprite(file);
    const Size size = sprite.size();
    return {.sprite = sprite,
            .position = position,
            .z = 1,
            .pivot = to_vec2({size.width / 2, size.height / 2})};
}

Palette Page::palette(const char* file) {
    return load_palette(game.assets.path(file));
}

void Page::label(std::string text, Vec2 top) {
    const int half = measure_text(text).width / 2;
    scene.add(Shape{.figure = Figure::rectangle({-half - 3, 0, 2 * half + 7, 12}),
                    .position = top,
                    .z = caption_z,
                    .color = Color::rgb(0x1C1830, 190)});
    scene.add(Text{.value = std::move(text), .position = top - to_vec2({half, 0}), .z = caption_z});
}

}  // namespace gallery
