#include "fog.hpp"

namespace emberkeep {
namespace {

constexpr int sight_radius = 7;
constexpr int remembered = 50;
// It stops short of white, so that patches add up without clipping, and can be taken off again.
constexpr GradientStop night_to_firelight[] = {{0, black},
                                               {50, Color::rgb(0x384070)},
                                               {120, Color::rgb(0x8C80A4)},
                                               {190, Color::rgb(0xECC8B4)},
                                               {255, Color::rgb(0xFAF4E4)}};

int falloff(Point offset, int radius, int strength) {
    return std::max(0, snap(strength * (1 - length(to_vec2(offset)) / radius)));
}

}  // namespace

Fog::Fog(Stage& stage, Dungeon& dungeon)
    : sight_(dungeon.sight),
      width_(dungeon.level.map().size.width),
      patch_(stage.game.assets.sprite("cell_light.png")),
      cells_(dungeon.level.map().size.area()) {
    // Light is soft, so half the resolution will do.
    const Rect bounds = dungeon.level.bounds();
    light_ = std::make_shared<LivePicture>(Size{bounds.right() / 2, bounds.bottom() / 2}, black);
    stage.scene.add(Actor{
        .z = light_z, .paint = {.blend = BlendMode::multiply}, .scale = {2, 2}, .live = light_});
    for (int index = 0; index < std::ssize(cells_); ++index) {
        cells_[index].corner =
            snap(sight_.cell_centre({index % width_, index / width_}) * 0.5) - Point{16, 8};
    }
}

void Fog::add_lamp(Point cell, int radius, int strength) {
    for (const Point lit : sight_.field_of_view(cell, radius))
        at(lit).lamps += falloff(lit - cell, radius, strength);
    eyes_.clear();
}

void Fog::look_from(Point eye) {
    for (const Point place : sight_.field_of_view(eye, sight_radius)) {
        Cell& cell = at(place);
        cell.in_sight = true;
        cell.lantern = std::max(cell.lantern, falloff(place - eye, sight_radius, 240));
        if (std::exchange(cell.explored, true)) continue;
        cell.is_wall = !sight_.is_open(place);
        chart->fill(Rect::at(on_chart(sight_.cell_centre(place)), {1, 1}),
                    Color::rgb(cell.is_wall ? 0xC8C4D6 : 0x5E5680));
    }
}

void Fog::update(const std::vector<Point>& eyes) {
    if (std::exchange(eyes_, eyes) != eyes) {
        for (Cell& cell : cells_) cell.in_sight = false, cell.lantern = cell.wanted = 0;
        for (const Point eye : eyes) look_from(eye);
        for (int index = 0; index < std::ssize(cells_); ++index) {
            const Cell& cell = cells_[index];
            if (!cell.explored) continue;
            // A wall covers the cells above it on the screen, and its foundation those below.
            const int reach = cell.is_wall ? 2 : 0;
            for (int step = -reach; step <= reach; ++step) {
                int& wanted = cells_[index + step * (width_ + 1)].wanted;
                wanted = std::clamp(remembered + cell.lamps + cell.lantern, wanted, 255);
            }
        }
    }
    // Only the cells whose light changes are drawn.
    static const std::vector<Color> colours = gradient(night_to_firelight, 256);
    for (Cell& cell : cells_) {
        const int gap = cell.wanted - cell.shown;
        if (gap == 0) continue;
        light_->draw(patch_, cell.corner, Flip::none,
                     {.tint = colours[cell.shown], .blend = BlendMode::subtract});
        cell.shown += std::clamp(gap, -4, 4) + gap / 10;
        light_->draw(patch_, cell.corner, Flip::none,
                     {.tint = colours[cell.shown], .blend = BlendMode::add});
    }
}

}  // namespace emberkeep
