#include "menus.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace menus {
namespace {

constexpr int row_height = 11;
constexpr int heading_height = 20;
constexpr std::size_t longest_name = 12;

enum Row : std::uint8_t {
    name_row,
    music_row,
    effects_row,
    fullscreen_row,
    crt_row,
    first_action_row
};

bool was_pressed(const Input& input, Control control) {
    return std::ranges::count(input.pressed_controls(), control) > 0;
}

SaveData saved_options(Game& game) {
    return game.saves.read("options").value_or(SaveData{});
}

bool is_on_pad(Control control) {
    return control >= Control::pad_south;
}

double stepped(double volume, int step) {
    return (std::round(volume * 10) + step) / 10;
}

std::string percent(double volume) {
    return std::to_string(std::lround(volume * 100)) + '%';
}

/// An action's first key, and its first button.
std::string binding_text(const Input& input, const std::string& action) {
    std::string text;
    const std::span<const Control> controls = input.controls(action);
    for (const bool on_pad : {false, true}) {
        const auto first = std::ranges::find(controls, on_pad, is_on_pad);
        if (first != controls.end()) text += (text.empty() ? "" : ", ") + input.name_of(*first);
    }
    return text.empty() ? "none" : text;
}

}  // namespace

void load_options(Game& game, const GameOptions& options) {
    const SaveData saved = saved_options(game);
    game.audio.set_music_volume(saved.get_number("music", 1));
    game.audio.set_effects_volume(saved.get_number("effects", 1));
    // `--fullscreen` and `--crt` still count.
    if (saved.get_bool("fullscreen")) game.window.fullscreen = true;
    if (saved.get_bool("crt")) game.window.crt = true;
    const SaveData bindings = saved.get_data("bindings");
    for (const Action& action : options.actions) {
        std::vector<Control> controls;
        for (const SaveItem& name : bindings.get_list(action.name)) {
            if (const auto control = parse_control(name.get_string())) controls.push_back(*control);
        }
        if (!controls.empty()) game.input.rebind(action.name, controls);
    }
}

bool wants_menu(const Input& input) {
    return was_pressed(input, Control::key_escape) || input.pressed("menu");
}

Menu::Menu(Game& owner, Look look, const std::string& heading, int rows)
    : Stage(owner), look_(std::move(look)) {
    see_through = true;
    const Size size{200, heading_height + rows * row_height + 7};
    area_ = Rect::at({(game.size().width - size.width) / 2, (game.size().height - size.height) / 2},
                     size);
    scene.add(Actor{.sprite = nine_slice(game.assets.sprite("panel.png"), look_.border, size),
                    .position = to_vec2(area_.origin()),
                    .space = Space::screen});
    const auto add_line = [&](int y, const std::string& words) {
        return scene.add(Text{.value = words,
                              .position = to_vec2({area_.x, area_.y + y}),
                              .color = look_.text,
                              .style = {.align = Align::center, .box = {size.width, 0}}});
    };
    add_line(6, heading);
    for (int row = 0; row < rows; ++row)
        rows_.push_back(add_line(heading_height + row * row_height, ""));
}

bool Menu::choose() {
    const Input& input = game.input;
    const int count = static_cast<int>(rows_.size());
    if (input.pressed("up")) chosen_ = (chosen_ + count - 1) % count;
    if (input.pressed("down")) chosen_ = (chosen_ + 1) % count;
    for (const TouchPoint& touch : input.touches()) {
        const int row = floor_div(touch.position.y - area_.y - heading_height, row_height);
        if (!touch.pressed || !area_.contains(touch.position) || row < 0 || row >= count) continue;
        // The first touch chooses a row, and the next picks it.
        return std::exchange(chosen_, row) == row;
    }
    return input.pressed(look_.confirm) || was_pressed(input, Control::key_enter);
}

void Menu::show(int row, std::string words) {
    Text& text = scene.edit(rows_[row]);
    text.value = std::move(words);
    text.color = row == chosen_ ? look_.chosen : look_.text;
}

Pause::Pause(Game& owner, Look look, std::vector<Action> actions, std::function<void(Game&)> leave)
    : Menu(owner, std::move(look), "Paused", 4),
      actions_(std::move(actions)),
      leave_(std::move(leave)) {}

void Pause::entered() {
    game.window.escape_quits = false;
    name_ = saved_options(game).get_string("name");
}

void Pause::update() {
    const bool picked = choose();
    show(0, name_.empty() ? "Go on" : "Go on, " + name_);
    show(1, "Options");
    show(2, "Back to the title");
    show(3, "Quit");
    if (wants_menu(game.input) || (picked && chosen_ == 0)) return game.pop();
    if (picked && chosen_ == 1) game.push<Options>({}, look_, actions_);
    if (picked && chosen_ == 2) leave_(game);
    if (picked && chosen_ == 3) game.quit();
}

Options::Options(Game& owner, Look look, std::vector<Action> actions)
    : Menu(owner, std::move(look), "Options", first_action_row + static_cast<int>(actions.size())),
      actions_(std::move(actions)),
      name_(saved_options(game).get_string("name")) {
    // Or the words beneath would show through and around the panel.
    scene.add(Shape{.figure = Figure::rectangle(Rect::at({}, game.size())),
                    .z = -1,
                    .color = {0, 0, 0, 180},
                    .space = Space::screen});
    game.window.escape_quits = false;
}

void Options::update() {
    Input& input = game.input;
    // A touch is also a click, which should not become a binding.
    const bool escapes = was_pressed(input, Control::key_escape) ||
                         std::ranges::any_of(input.touches(), &TouchPoint::pressed);
    if (input.typing()) {
        if (input.edit_line(name_, longest_name) || escapes || input.pressed("menu")) {
            input.set_typing(false);
            save();
        }
    } else if (rebinding_) {
        if (const auto control = input.pressed_control(); control && !escapes) rebind(*control);
        rebinding_ = !input.pressed_control() && !escapes;
    } else if (!rebound_.empty()) {
        if (!input.held(rebound_)) rebound_.clear();
    } else if (wants_menu(input)) {
        save();
        game.pop();
    } else {
        const bool picked = choose();
        const int step = (input.pressed("right") ? 1 : 0) - (input.pressed("left") ? 1 : 0);
        if (picked || step != 0) change(step, picked);
    }
    show_all();
}

void Options::change(int step, bool picked) {
    Audio& audio = game.audio;
    // Picking a volume turns it up, and from full to nothing.
    const auto changed = [&](double volume) {
        return picked && volume == 1 ? 0 : stepped(volume, picked ? 1 : step);
    };
    switch (chosen_) {
        case name_row: game.input.set_typing(picked); break;
        case music_row: audio.set_music_volume(changed(audio.music_volume())); break;
        case effects_row: audio.set_effects_volume(changed(audio.effects_volume())); break;
        case fullscreen_row: game.window.fullscreen = !game.window.fullscreen; break;
        case crt_row: game.window.crt = !game.window.crt; break;
        default: rebinding_ = picked;
    }
    save();
}

/// A key replaces the action's keys, and a button its buttons. An action that had the control gets
/// the old ones in its place, so that none is left without.
void Options::rebind(Control control) {
    rebound_ = actions_[chosen_ - first_action_row].name;
    std::vector<Control> kept{control};
    std::vector<Control> freed;
    for (const Control old : game.input.controls(rebound_)) {
        if (old != control) (is_on_pad(old) == is_on_pad(control) ? freed : kept).push_back(old);
    }
    for (const Action& other : actions_) {
        const std::span<const Control> had = game.input.controls(other.name);
        std::vector<Control> theirs(had.begin(), had.end());
        if (other.name == rebound_ || std::erase(theirs, control) == 0) continue;
        theirs.insert(theirs.end(), freed.begin(), freed.end());
        game.input.rebind(other.name, theirs);
    }
    game.input.rebind(rebound_, kept);
    save();
}

void Options::show_all() {
    const Input& input = game.input;
    show(name_row, "Name: " + name_ + (input.typing() ? input.composition() + '_' : ""));
    show(music_row, "Music: " + percent(game.audio.music_volume()));
    show(effects_row, "Sounds: " + percent(game.audio.effects_volume()));
    show(fullscreen_row, game.window.fullscreen ? "Full screen: on" : "Full screen: off");
    show(crt_row, game.window.crt ? "CRT: on" : "CRT: off");
    for (int row = first_action_row; const Action& action : actions_) {
        const bool waits = rebinding_ && row == chosen_;
        show(row++, action.name + ": " +
                        (waits ? "press a key or a button" : binding_text(input, action.name)));
    }
}

void Options::save() {
    SaveData bindings;
    for (const Action& action : actions_) {
        SaveList names;
        for (const Control control : game.input.controls(action.name)) {
            names.emplace_back(std::string(to_string(control)));
        }
        bindings.set(action.name, names);
    }
    SaveData options{{"name", name_},
                     {"music", game.audio.music_volume()},
                     {"effects", game.audio.effects_volume()},
                     {"fullscreen", game.window.fullscreen},
                     {"crt", game.window.crt}};
    options.set("bindings", bindings);
    game.saves.write("options", options);
}

}  // namespace menus
