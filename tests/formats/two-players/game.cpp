// The game that the replays and the save here belong to. It draws two players and a typed name, and
// prints the input of each tick that has any.
#include <rastile/rastile.hpp>

#include <array>
#include <iostream>
#include <sstream>
#include <utility>

#include "virtual_pads.hpp"

namespace {

using namespace rastile;

class Duet : public Stage {
public:
    Duet(Game& owner, bool plugs_in_pads) : Stage(owner), plugs_in_pads_(plugs_in_pads) {
        scene.set_background(Color::rgb(0x203040));
        game.input.set_typing(true);
    }

    void update() override {
        if (game.ticks() == 0) copy_the_save();
        if (plugs_in_pads_) play_on_virtual_pads(game.ticks());
        const Input& input = game.input;
        const bool entered = input.edit_line(name_);
        scene.edit(label_).value = name_ + input.composition();
        for (int index = 0; index < 2; ++index) {
            scene.move(dots_[index],
                       scene.position(dots_[index]) + input.player(index).direction());
        }
        if (const std::string line = news(entered); !line.empty())
            std::cout << game.ticks() << line << '\n' << std::flush;
    }

private:
    std::string news(bool entered) {
        const Input& input = game.input;
        std::ostringstream line;
        for (const Control control : input.pressed_controls())
            line << " [" << input.name_of(control) << ']';
        if (entered) line << " name=" << name_;
        if (!input.composition().empty()) line << " composing=" << input.composition();
        if (input.wheel() != Point{})
            line << " wheel=" << input.wheel().x << ',' << input.wheel().y;
        for (const auto& [id, at, pressed, released] : input.touches())
            line << " touch" << id << '=' << at.x << ',' << at.y << (pressed ? "v" : "")
                 << (released ? "^" : "");
        if (!input.focused()) line << " away";
        if (input.close_requested()) line << " close";
        if (const WindowMode now = game.window; std::exchange(mode_, now) != now)
            line << " window=" << now.fullscreen << now.scale << now.crt;
        for (int index = 0; index < 2; ++index) {
            const PlayerInput& player = input.player(index);
            if (std::exchange(has_pad_[index], player.has_pad()) != player.has_pad())
                line << (player.has_pad() ? " joins" : " leaves") << index;
            for (const Action& action : default_actions()) {
                if (player.pressed(action.name)) line << ' ' << action.name << index;
            }
        }
        return line.str();
    }

    void copy_the_save() {
        const auto save = game.saves.read("progress");
        if (!save) return;
        const SaveList bag = save->get_data("hero").get_list("bag");
        std::cout << "save";
        for (const SaveItem& item : bag) {
            std::cout << ' ' << item.get_string("-") << item.get_data().get_int("count");
        }
        std::cout << '\n';
        game.saves.write("copy", *save);
    }

    ActorId add_dot(Color color) {
        return scene.add(
            Actor{.sprite = Sprite(Image({2, 2}, premultiply(color))), .position = {30, 30}});
    }

    bool plugs_in_pads_;
    std::string name_;
    WindowMode mode_;
    std::array<bool, 2> has_pad_{};
    TextId label_ = scene.add(Text{});
    std::array<ActorId, 2> dots_{add_dot({255, 0, 0}), add_dot({0, 255, 0})};
};

}  // namespace

int main(int argc, char** argv) {
    bool has_pads = false;
    const GameOptions options{.name = "duet",
                              .size = {64, 48},
                              .flags = {{"--virtual-pads", "", "Play on two virtual controllers",
                                         [&](auto) { has_pads = true; }}},
                              .players = default_players(2)};
    return run_game(argc, argv, options, [&](Game& game) { game.push<Duet>({}, has_pads); });
}
