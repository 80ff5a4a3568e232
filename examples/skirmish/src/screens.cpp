#include "screens.hpp"

namespace emberkeep {
namespace {

constexpr const char* usual_names[] = {"Knight", "Witch"};

menus::Look menu_look() {
    return {panel_border, chalk, gold, "strike"};
}

}  // namespace

GameOptions game_options() {
    using enum Control;
    GameOptions options{.name = "skirmish",
                        .title = "Emberkeep",
                        .size = {384, 216},
                        .players = default_players(2)};
    const auto add_strike = [](std::vector<Action>& actions, std::vector<Control> controls) {
        std::erase_if(actions,
                      [](const Action& one) { return one.name == "jump" || one.name == "use"; });
        controls.insert(controls.end(), {pad_south, pad_west});
        actions.push_back({"strike", std::move(controls)});
    };
    add_strike(options.actions, {key_space, key_enter, key_z});
    add_strike(options.players[0], {key_space});
    add_strike(options.players[1], {key_enter, key_right_shift});
    return options;
}

void open_pause_screen(Game& game) {
    game.push<menus::Pause>({}, menu_look(), game_options().actions,
                            [](Game& paused) { paused.restart<Title>({20}); });
}

Title::Title(Game& owner) : Keep(owner) {
    add_heroes(2);
    const Sprite logo = game.assets.sprite("logo.png");
    scene.add(Actor{.sprite = logo,
                    .position = to_vec2({(game.size().width - logo.size().width) / 2, 12}),
                    .z = hud_z,
                    .space = Space::screen});
    add_panel({62, 176, 260, 34});
    line_ = say("", 182, gold);
    hint_ = say("", 194);
}

void Title::entered() {
    game.audio.play_music(game.assets.sound("sounds/vigil.ogg"));
}

void Title::update() {
    if (names_.empty()) {
        choose();
    } else {
        take_name();
    }
    game.window.escape_quits = names_.empty();
    for (Fighter& hero : heroes) hero.act({}, false);
    look_at(dungeon.paths.cell_centre(dungeon.braziers.front()) - Vec2{0, 14});
}

void Title::choose() {
    constexpr const char* choices[][2] = {
        {"One player", "Walk with the arrows, and strike with Space."},
        {"Two players", "WASD and Space, and the arrows and Enter; or pads."},
        {"Options", "Volumes, the window and the controls."}};
    const Input& input = game.input;
    const int step = (input.pressed("right") || input.pressed("down") ? 1 : 0) -
                     (input.pressed("left") || input.pressed("up") ? 1 : 0);
    if (step != 0 || input.pressed("strike")) play("choose");
    choice_ = floor_mod(choice_ + step, 3);
    scene.edit(line_).value = std::string("«  ") + choices[choice_][0] + "  »";
    scene.edit(hint_).value = choices[choice_][1];
    if (!input.pressed("strike")) return;
    if (choice_ == 2) return game.push<menus::Options>({}, menu_look(), game_options().actions);
    names_ = {game.saves.read("options").value_or(SaveData{}).get_string("name")};
    game.input.set_typing(true);
}

/// `strike` skips the name, for those who have no keyboard.
void Title::take_name() {
    Input& input = game.input;
    const bool done = input.edit_line(names_.back(), 10) || input.pressed("strike");
    const std::string usual = usual_names[names_.size() - 1];
    scene.edit(line_).value =
        usual + ", what is your name?  " + names_.back() + input.composition() + '_';
    scene.edit(hint_).value = "Type it and press Enter. On a pad, just strike.";
    if (menus::wants_menu(input)) {
        names_.clear();
        input.set_typing(false);
    } else if (done) {
        play("choose");
        if (names_.back().empty()) names_.back() = usual;
        if (std::ssize(names_) <= choice_) return names_.push_back("");
        input.set_typing(false);
        game.replace<Battle>({15}, names_);
    }
}

Ending::Ending(Game& owner, Outcome result) : Keep(owner), outcome(std::move(result)) {
    add_heroes(outcome.names.size());
    const std::string party =
        outcome.names.front() + (heroes.size() > 1 ? " and " + outcome.names.back() : "");
    say(outcome.won ? "The keep is warm again" : "The dark closes in", 14, gold, 2);
    add_panel({62, 165, 260, 45});
    say(party + (outcome.won ? " broke the Bone King." : " fell in the keep."), 171, gold);
    say("Monsters slain: " + std::to_string(outcome.slain) +
            "     Seconds: " + std::to_string(outcome.seconds),
        183);
    timers.after(60, [this] {
        may_leave_ = true;
        say("Strike to play again.", 194);
    });
    if (!outcome.won) {
        for (const Fighter& hero : heroes) scene.edit(hero.actor()).paint.opacity = 100;
        const auto gloom = std::make_shared<LivePicture>(game.size(), Color::rgb(0x080820, 130));
        scene.add(Actor{.z = spark_z, .space = Space::screen, .live = gloom});
        return;
    }
    timers.every(12, [this] {
        const Vec2 offset{game.random.fraction() * 240 - 120, game.random.fraction() * -70};
        burst(heroes.front().position() + offset, game.random.chance(0.5) ? gold : witch.splinters,
              50);
    });
}

void Ending::entered() {
    game.audio.play_music(game.assets.sound(outcome.won ? "sounds/dawn.ogg" : "sounds/defeat.ogg"),
                          outcome.won);
}

void Ending::update() {
    if (may_leave_ && (game.input.pressed("strike") || menus::wants_menu(game.input)))
        game.replace<Title>({20});
    for (Fighter& hero : heroes) hero.act({}, outcome.won && scene.time_ms() % 900 < 20);
    look_at(dungeon.paths.cell_centre(dungeon.braziers.front()) - Vec2{0, 8});
}

}  // namespace emberkeep
