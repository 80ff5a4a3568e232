#include "exhibits.hpp"
#include "scenery.hpp"

namespace gallery {

Animate turning_layers(Page& page) {
    page.scene.set_background(Color::rgb(0x1C1830));
    std::vector<PlacementId> islands;
    int left = 5;
    for (const auto& [edges, name] :
         {std::pair{Edges::clear, "clear"}, {Edges::clamp, "clamp"}, {Edges::wrap, "wrap"}}) {
        const Rect pane{left, 5, 100, 158};
        page.scene.add(Shape{.figure = Figure::rectangle(pane), .color = Color::rgb(0x302858)});
        islands.push_back(page.place(
            "island.tmj", "island",
            {.position = {left + 18, 52}, .effects = Effects{.edges = edges, .window = {{pane}}}}));
        page.label(name, {left + 50.0, 166});
        left += 105;
    }
    return [islands, &page](int tick) {
        const double scale = 1 + 0.35 * swing(tick, 330);
        for (const PlacementId island : islands)
            page.effects(island).matrix = Matrix::about({32, 32}, tick * 0.6, {scale, scale});
    };
}

Animate turning_actors(Page& page) {
    add_plains(page);
    page.scene.add(page.centered("mill.png", {92, 116}));
    const ActorId sails = page.scene.add(page.centered("sails.png", {92, 92}));
    const ActorId balloon = page.scene.add(page.centered("balloon.png", {232, 56}));
    page.scene.edit(balloon).pivot = {22, 20};
    return [=, &page](int tick) {
        page.scene.edit(sails).rotation = tick * 0.8;
        Actor& actor = page.scene.edit(balloon);
        const double scale = 1.25 + 0.75 * swing(tick, 360);
        actor.scale = {scale, scale};
        actor.rotation = 14 * swing(tick, 140);
    };
}

Animate outlines(Page& page) {
    add_plains(page);
    std::vector<ActorId> balloons;
    double x = 52;
    for (const char* name : {"plain", "outline", "silhouette", "flash"}) {
        balloons.push_back(page.scene.add(page.centered("balloon.png", {x, 84})));
        page.label(name, {x, 124});
        x += 72;
    }
    page.effects(balloons[2]).wash = Color::rgb(0x201C40);

    return [balloons, &page](int tick) {
        const double glare = 1 - eased(Ease::in, tick % 60 / 30.0);
        page.effects(balloons[3]).wash = mixed(Color::rgb(0xFFFFFF, 0), white, glare);
        page.effects(balloons[1]).outline =
            mixed(Color::rgb(0xFFD048), white, 0.5 + 0.5 * swing(tick, 50));
        for (int n = 0; n < std::ssize(balloons); ++n)
            page.scene.edit(balloons[n]).position.y = 84 + 4 * swing(tick + 40 * n, 200);
    };
}

Animate blend_modes(Page& page) {
    static constexpr std::pair<BlendMode, const char*> modes[] = {
        {BlendMode::normal, "normal"},         {BlendMode::add, "add"},
        {BlendMode::subtract, "subtract"},     {BlendMode::multiply, "multiply"},
        {BlendMode::screen, "screen"},         {BlendMode::overlay, "overlay"},
        {BlendMode::darken, "darken"},         {BlendMode::lighten, "lighten"},
        {BlendMode::hard_light, "hard light"}, {BlendMode::difference, "difference"}};
    const PlacementId land = add_plains(page);
    page.effects(land).edges = Edges::wrap;
    for (int n = 0; n < std::ssize(modes); ++n) {
        const Vec2 place = to_vec2({36 + n % 5 * 62, 38 + n / 5 * 86});
        Actor balloon = page.centered("balloon.png", place);
        balloon.paint.blend = modes[n].first;
        page.scene.add(std::move(balloon));
        page.label(modes[n].second, place + Vec2{0, 33});
    }
    return [land, &page](int tick) {
        page.scene.edit(land).position.x = -tick / 2 % picture_area.width;
    };
}

Animate front_tiles(Page& page) {
    // The pergolas' tiles have the property `in_front`.
    const PlacedMap garden =
        place_map(page.scene, page.game.assets.world("garden.tmj")->maps.front(), {.front_z = 5});
    page.effects(garden.find("ground")->tiles).cycles = water_cycles();
    const ActorId duck = page.scene.add(page.centered("duck.png", {}));
    return [duck, &page](int tick) { walk_duck(page, duck, tick); };
}

}  // namespace gallery
