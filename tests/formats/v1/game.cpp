// The game that the replay and the save here belong to. It prints what it is given, and draws it.
#include <rastile/rastile.hpp>

#include <cmath>
#include <iostream>

namespace {

using namespace rastile;

class Witness : public Stage {
public:
    explicit Witness(Game& owner) : Stage(owner) {}

    void update() override {
        if (game.ticks() == 0) copy_the_save();
        const auto right = static_cast<int>(std::lround(game.input.strength("right") * 255));
        const int jump = game.input.held("jump") ? 255 : 0;
        const int chance = game.random.between(0, 255);
        const Point mouse = game.input.mouse().value_or(Point{-1, -1});
        const auto control = game.input.pressed_control();
        std::cout << "tick," << right << ',' << jump << ',' << chance << ',' << mouse.x << ','
                  << mouse.y << ',' << (control ? to_string(*control) : "") << '\n';
        scene.set_background(Color::rgb(right << 16 | jump << 8 | chance));
        scene.edit(pointer_).figure = Figure::pixel(mouse);
    }

private:
    void copy_the_save() {
        const auto save = game.saves.read("progress");
        if (!save) return;
        std::cout << "save," << save->version << ',' << save->get_bool("brave") << ','
                  << save->get_int("gold") << ',' << save->get_number("health") << ','
                  << save->get_string("room") << '\n';
        game.saves.write("copy", *save);
    }

    ShapeId pointer_ = scene.add(Shape{});
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Witness>(argc, argv, {.name = "witness", .size = {12, 8}, .save_version = 3});
}
