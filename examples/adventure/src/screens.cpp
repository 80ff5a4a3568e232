#include "screens.hpp"

#include <algorithm>
#include <cmath>

#include "area.hpp"

namespace rainbell {
namespace {

menus::Look menu_look() {
    return {{5, 5, 5, 5}, cream, gold, "act"};
}

bool confirmed(const Game& game) {
    return game.input.pressed("act");
}

}  // namespace

GameOptions game_options() {
    using enum Control;
    GameOptions options{.name = "adventure", .title = "Rainbell"};
    std::erase_if(options.actions, [](const Action& action) {
        return action.name == "jump" || action.name == "use";
    });
    options.actions.push_back(
        {"act", {key_space, key_enter, key_z, key_x, key_e, pad_south, pad_west}});
    return options;
}

void open_pause_screen(Game& game) {
    game.push<menus::Pause>({}, menu_look(), game_options().actions, [](Game& paused) {
        paused.restart<Title>({20, ink});
    });
}

Postcard::Postcard(Game& owner)
    : Stage(owner),
      village_(
          *this, world_file,
          {.name = "Fernhollow", .placement = {.content = {.entities = true}}, .collides = false}),
      camera_(scene.add(Camera{})) {
    for (const char* kind : {"Door", "Start", "Talker", "Ripple"}) village_.take(kind);
    Vec2 place = village_.find("Bell").actor.position + Vec2{-33, 24};
    for (const char* who : {"Baker", "Granny", "idle-down", "Angler"}) {
        villagers_.emplace_back(scene.add(picture(game, who, place, standing_z)), place);
        place.x += 22;
    }
    Postcard::update();
}

void Postcard::update() {
    const double sway = direction(static_cast<double>(scene.time_ms()) / 90).y;
    scene.edit(camera_).position = {64 + 48 * sway, 32};
}

Title::Title(Game& owner) : Postcard(owner), saved_(Progress::load(owner)) {
    game.audio.play_music(game.assets.sound("sounds/meadow.ogg"));
    const Sprite logo = game.assets.sprite("logo.png");
    const double left = (game.size().width - logo.size().width) / 2.0;
    const ActorId title = scene.add(
        Actor{.sprite = logo, .position = {left, -40}, .z = screen_z, .space = Space::screen});
    timers.tween({.from = -40, .to = 8, .ease = Ease::bounce}, [=, this](double y) {
        scene.move(title, {left, y});
    });

    const int top = saved_ ? 126 : 138;
    scene.add(panel(game, {62, top, 196, 174 - top}));
    if (saved_) choices_.push_back(scene.add(caption(game, "Continue", top + 6)));
    choices_.push_back(scene.add(caption(game, "New journey", 144)));
    scene.add(caption(game, "Arrows walk. Space talks and swings.", 157, Color::rgb(0x9899A9)));
}

void Title::entered() {
    game.window.escape_quits = true;
}

void Title::update() {
    Postcard::update();
    if (game.input.pressed("up") || game.input.pressed("down")) {
        chosen_ = (chosen_ + 1) % choices_.size();
        play(game, "croak");
    }
    for (const TextId choice : choices_) {
        const bool lit = choice == choices_[chosen_];
        scene.edit(choice).color = !lit                          ? Color::rgb(0x9899A9)
                                   : scene.time_ms() % 700 < 450 ? gold
                                                                 : cream;
    }
    if (game.input.pressed("menu"))
        return game.push<menus::Options>({}, menu_look(), game_options().actions);
    if (!confirmed(game)) return;
    game.window.escape_quits = false;
    play(game, "heart");
    game.replace<Area>({20, ink}, saved_ && chosen_ == 0 ? *saved_ : Progress{});
}

Ending::Ending(Game& owner, const Progress& progress) : Postcard(owner) {
    game.saves.erase("journey");
    scene.add(Shape{.figure = Figure::rectangle(Rect::at({}, game.size())),
                    .z = air_z,
                    .color = Color::rgb(0xB0BCE8),
                    .blend = BlendMode::multiply,
                    .space = Space::screen});
    rain_ = scene.add(Actor{
        .sprite = game.assets.sprite("rain.png"), .z = air_z, .repeat_x = true, .repeat_y = true});

    const std::int64_t seconds = progress.ticks / ticks_per_second;
    const std::string time =
        std::to_string(seconds / 60) + " min " + std::to_string(seconds % 60) + " s";
    timers.after(90, [this] {
        scene.add(panel(game, {40, 138, 240, 36}));
        scene.add(caption(game, "And so the rain came home to Fernhollow.", 144));
    });
    timers.after(210, [=, this] {
        scene.add(caption(game, "The end, in " + time, 157, gold));
        may_leave_ = true;
    });
}

void Ending::entered() {
    game.audio.play_music(game.assets.sound("sounds/rain.ogg"));
}

void Ending::update() {
    if (menus::wants_menu(game.input)) return open_pause_screen(game);
    Postcard::update();
    scene.edit(rain_).position += {-1, 4};
    double angle = static_cast<double>(scene.time_ms()) / 3;
    for (const auto& [actor, place] : villagers_) {
        scene.move(actor, place - Vec2{0, std::max(0.0, 8 * direction(angle += 100).y)});
    }
    if (may_leave_ && confirmed(game)) game.replace<Title>({40, ink});
}

Dialogue::Dialogue(Game& owner, int top, const std::string& speaker, std::vector<std::string> pages,
                   const std::string& item)
    : Stage(owner), pages_(std::move(pages)) {
    see_through = true;
    scene.add(panel(game, {16, top, 288, 46}));
    if (!speaker.empty()) {
        scene.add(panel(game, {22, top - 13, measure_text(speaker).width + 14, 18}));
        scene.add(
            Text{.value = speaker, .position = {29, top - 9.0}, .z = screen_z + 1, .color = gold});
    }
    const int left = item.empty() ? 26 : 58;
    if (!item.empty())
        scene.add(picture(game, item, {38, top + 28.0}, screen_z + 1, Space::screen));
    text_ = scene.add(Text{.position = to_vec2({left, top + 6}),
                           .z = screen_z + 1,
                           .color = cream,
                           .style = {.box = {290 - left, 0}}});
    more_ = scene.add(picture(game, "more", {295, top + 42.0}, screen_z + 1, Space::screen));
}

void Dialogue::update() {
    const std::string& page = pages_[page_];
    const std::size_t length = page.size() - std::ranges::count(page, ' ');
    const bool typed = letters_ >= length;
    if (!typed && letters_++ % 5 == 0) play(game, "croak");
    scene.edit(text_).value = page;
    scene.edit(text_).style.shown_glyphs = letters_;
    scene.edit(more_).visible = typed && scene.time_ms() % 600 < 400;

    if (menus::wants_menu(game.input)) return open_pause_screen(game);
    if (!confirmed(game)) return;
    if (typed && page_ + 1 == pages_.size()) return game.pop();
    if (typed) ++page_;
    letters_ = typed ? 0 : length;
}

}  // namespace rainbell
