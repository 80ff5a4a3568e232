#include "random_film.hpp"

#include <rastile/core/vectors.hpp>

#include "random_effects.hpp"

namespace rastile::test {
namespace {

/// The first few are opaque, the next cut-outs, and the last two animate and stack.
constexpr int film_tile_count = 10;
constexpr int film_opaque_tiles = 4;

}  // namespace

RandomFilm::RandomFilm(std::uint64_t seed, Scene& scene, Size frame, bool with_effects)
    : random_(seed),
      scene_(scene),
      frame_(frame),
      with_effects_(with_effects),
      few_colors_(random_.one_in(2)) {
    const int side = 8 * random_.between(1, 4);
    shared_cell_ =
        random_.one_in(2) ? Size{side, side} : Size{random_.between(5, 21), random_.between(4, 21)};
    for (int count = random_.between(1, 4); count > 0; --count) add_layer();
    for (int count = random_.one_in(4) ? 150 : random_.between(0, 8); count > 0; --count)
        add_actor();
    if (random_.one_in(2)) add_text();
    while (random_.one_in(3)) add_emitter();
    cameras_.push_back(scene_.add(Camera{.position = make_position() * 0.25}));
    if (random_.one_in(3)) add_camera();
}

Sprite RandomFilm::make_sprite(Size size, Alphas alphas) {
    return Sprite(with_effects_ || (few_colors_ && !random_.one_in(12))
                      ? random_indexed_image(random_, size, alphas)
                      : random_image(random_, size, alphas));
}

std::shared_ptr<const Sheet> RandomFilm::make_sheet(Size cell, bool regular) {
    std::map<std::uint32_t, TileParts> tiles;
    for (int index = 0; index < film_tile_count; ++index) {
        const Alphas alphas = index < film_opaque_tiles ? Alphas::opaque
                              : index < 7               ? Alphas::cutout
                                                        : Alphas::any;
        TilePart part{make_sprite(cell, alphas)};
        if (index == 6) part.sprite = make_sprite({cell.width - 1, cell.height - 1}, alphas);
        if (!regular && index % 3 == 2) {
            part = {make_sprite(
                        {cell.width + random_.between(0, 20), cell.height + random_.between(0, 30)},
                        alphas),
                    {random_.between(-6, 6), random_.between(-6, 6)}};
        }
        tiles[index] = {part};
    }
    if (!regular)
        tiles[9].push_back({make_sprite(cell, Alphas::cutout), {1, 0}, Flip::vertical, 200});
    return std::make_shared<const Sheet>(
        tiles,
        SheetOptions{.name = regular ? "regular" : "",
                     .animations = {{3, {{3, 70}, {0, 40}}}, {8, {{1, 50}, {5, 30}, {7, 90}}}}});
}

Projection RandomFilm::make_projection() {
    Projection projection{random_.one_in(5) ? Size{random_.between(6, 30), random_.between(6, 30)}
                                            : shared_cell_};
    projection.order = static_cast<RenderOrder>(random_.between(0, 3));
    if (!random_.one_in(4)) return projection;
    projection.orientation = static_cast<Orientation>(random_.between(1, 4));
    projection.isometric_rows = random_.between(1, 12);
    projection.stagger_axis = static_cast<StaggerAxis>(random_.between(0, 1));
    projection.stagger_index = static_cast<StaggerIndex>(random_.between(0, 1));
    projection.hex_side = random_.between(0, 3);
    projection.skew = {random_.between(-3, 3), random_.between(-3, 3)};
    return projection;
}

Tile RandomFilm::make_cell(Size cell) {
    if (random_.one_in(4)) return no_tile;
    // A transposed tile that is not square overhangs its cell, so that is kept rare.
    const bool turns = cell.width == cell.height || (!with_effects_ && random_.one_in(2000));
    const Tile flags = random_.one_in(5) ? random_.next() & (turns ? 0xF0000000 : 0xC0000000) : 0;
    return random_.between(1, film_tile_count) | flags;
}

Paint RandomFilm::make_paint() {
    if (!random_.one_in(5)) return {};
    return {.tint = random_.one_in(2) ? white : Color::rgb(random_.next()),
            .opacity = static_cast<std::uint8_t>(random_.between(0, 5) * 51),
            .blend = static_cast<BlendMode>(random_.one_in(2) ? 0 : random_.between(0, 13))};
}

Vec2 RandomFilm::make_position() {
    return {random_.between(-200, 4 * frame_.width) / 4.0,
            random_.between(-200, 4 * frame_.height) / 4.0};
}

Rect RandomFilm::make_cell_area(const Tilemap& map) {
    const Size cell = map.projection().cell;
    const Size view{frame_.width / cell.width + 4, frame_.height / cell.height + 4};
    return {random_.between(-4, view.width), random_.between(-4, view.height),
            random_.between(1, view.width), random_.between(1, view.height)};
}

void RandomFilm::add_layer() {
    const Projection projection = make_projection();
    const Size cell = projection.cell;
    const Rect cells{-random_.between(0, 5), -random_.between(0, 5),
                     frame_.width / cell.width + random_.between(1, 20),
                     frame_.height / cell.height + random_.between(1, 20)};
    const std::vector<SheetSlot> sheets{{make_sheet(cell, !random_.one_in(4))}};
    Tilemap map = random_.one_in(4) ? Tilemap::infinite(sheets, projection)
                                    : Tilemap(sheets, cells, projection);
    // Ground is opaque but for a few holes. Other layers are dense or sparse, with opaque patches.
    const bool ground = layers_.empty() || random_.one_in(5);
    const int rarity = ground ? (random_.one_in(3) ? 1 << 20 : 60) : random_.between(0, 1) * 14 + 1;
    std::vector<Tile> tiles(cells.area());
    for (Tile& tile : tiles) {
        tile = random_.one_in(rarity) ? make_cell(cell)
               : ground               ? random_.between(1, film_opaque_tiles)
                                      : no_tile;
    }
    map.set(cells, tiles);
    if (random_.one_in(2)) map.fill(make_cell_area(map), 1);

    Placement placement{.z = static_cast<double>(layers_.size()), .paint = make_paint()};
    if (random_.one_in(4)) placement.position = snap(make_position() * 0.2);
    if (random_.one_in(4)) placement.position = {-cell.width, 2 * cell.height};
    if (random_.one_in(4))
        placement.parallax.factor = {random_.between(0, 6) / 4.0, random_.between(3, 4) / 4.0};
    if (!layers_.empty() && random_.one_in(3)) {
        placement.feet = random_.between(-4, 8);
        placement.z = random_.between(1, 3);
    }
    layers_.push_back(scene_.place(std::move(map), placement));
}

void RandomFilm::add_actor() {
    const Size size{random_.between(1, 40), random_.one_in(9) ? 120 : random_.between(1, 40)};
    Actor actor{.sprite = make_sprite(size, static_cast<Alphas>(random_.between(0, 2))),
                .position = make_position(),
                .z = random_.one_in(6) ? 0.0 : random_.between(1, 3),
                .paint = make_paint()};
    if (random_.one_in(2)) actor.feet = size.height;
    if (random_.one_in(10)) actor.space = Space::screen;
    if (random_.one_in(10)) actor.parallax.factor = {0.5, 1.25};
    if (random_.one_in(10)) actor.groups = 2;
    actor.repeat_x = random_.one_in(40);
    actor.repeat_y = random_.one_in(60);
    if (random_.one_in(10)) actor.scale = {2, random_.between(1, 6) / 2.0};
    if (random_.one_in(8)) {
        actor.animation = std::make_shared<const Animation>(
            Animation{{actor.sprite, 40}, {make_sprite({9, 9}, Alphas::any), 60}});
    }
    actors_.push_back(scene_.add(actor));
}

void RandomFilm::add_text() {
    texts_.push_back(scene_.add(Text{.value = "Zoë 0",
                                     .position = make_position(),
                                     .z = random_.between(1, 4) * 1.0,
                                     .space = static_cast<Space>(random_.between(0, 1))}));
}

void RandomFilm::add_emitter() {
    Emitter emitter{.position = make_position(),
                    .area = {random_.between(0, 60), random_.between(0, 20)},
                    .z = random_.between(0, 3) * 1.0,
                    .rate = random_.one_in(8) ? 9000.0 : random_.between(0, 3) * 70,
                    .life_ms = {30, random_.between(30, 400) * 1.0},
                    .speed = {0, random_.between(0, 900) * 1.0},
                    .gravity = {0, random_.between(0, 1) * 900.0},
                    .colors = {Color::rgb(random_.next()), Color::rgb(random_.next(), 40)},
                    .scales = {1, random_.between(0, 3) * 1.0},
                    .blend = random_.one_in(3) ? BlendMode::add : BlendMode::normal,
                    .capacity = random_.between(1, 1500)};
    if (random_.one_in(2)) emitter.sprite = make_sprite({5, 3}, Alphas::any);
    if (random_.one_in(3)) emitter.feet = 2;
    if (random_.one_in(5)) emitter.space = Space::screen;
    if (random_.one_in(5)) emitter.parallax.factor = {0.5, 1.25};
    emitters_.push_back(scene_.add(emitter));
}

void RandomFilm::change_emitter(EmitterId id) {
    switch (random_.between(0, 11)) {
        case 0: scene_.edit(id).colors = {Color::rgb(random_.next())}; return;
        case 1: scene_.edit(id).visible = !random_.one_in(3); return;
        case 2: scene_.edit(id).capacity = random_.between(1, 200); return;
        case 3: scene_.edit(id).rate = random_.between(0, 1) * 200; return;
        case 4: scene_.edit(id).position = make_position() * 3; return;
        case 5: return scene_.set_time_ms(scene_.time_ms() - 17 * random_.between(0, 1));
        default: scene_.emit(id, random_.between(1, 30), make_position());
    }
}

void RandomFilm::add_camera() {
    constexpr double zooms[] = {1, 1, 2, 3, 0.5, 1.3, 0.3, 0.07};
    const Rect viewport =
        Rect::at(snap(make_position()), {random_.between(1, 120), random_.between(1, 90)});
    cameras_.push_back(scene_.add(Camera{make_position(), viewport, zooms[random_.between(0, 7)],
                                         random_.one_in(3) ? 1U : 3U}));
}

void RandomFilm::change_layer(PlacementId id) {
    Tilemap& map = *scene_.tilemap(id);
    const Rect area = make_cell_area(map);
    switch (random_.between(0, 15)) {
        case 0:
            return map.set_sheet(
                make_sheet(map.projection().cell, map.sheets()[0].sheet->name() == "regular"));
        case 1:
            if (map.bounds().x > -100) map.resize({area.width + 5, area.height + 5});
            return;
        case 2: scene_.edit(id).z = random_.between(0, 3); return;
        case 3: scene_.edit(id).paint = make_paint(); return;
        case 4: scene_.edit(id).visible = !random_.one_in(3); return;
        case 5: scene_.edit(id).position.x += random_.between(-9, 9); return;
        case 8:
            scene_.edit(id).feet =
                random_.one_in(2) ? std::optional(random_.between(-4, 8)) : std::nullopt;
            return;
        case 6:
        case 7: return map.fill(area, make_cell(map.projection().cell));
        default:
            if (map.bounds().contains(area.origin()))
                map.set(area.origin(), make_cell(map.projection().cell));
    }
}

void RandomFilm::change_actor(ActorId id) {
    if (random_.one_in(3)) scene_.move(id, make_position());
    Actor& actor = scene_.edit(id);
    switch (random_.between(0, 8)) {
        case 7:
            actor.effects->wash =
                Color::rgb(random_.next(), static_cast<std::uint8_t>(random_.next()));
            return;
        case 0: actor.z = random_.between(0, 3); return;
        case 1: actor.flip = static_cast<Flip>(random_.between(0, 7)); return;
        case 2: actor.paint = make_paint(); return;
        case 3: actor.rotation = random_.between(0, 23) * 15; return;
        case 4: actor.scale = {random_.between(-4, 8) / 4.0, random_.between(1, 8) / 4.0}; return;
        case 5: actor.visible = !actor.visible; return;
        case 6: actor.pivot = {4, 3.5}; return;
        default: actor.position += {1.5, -1};
    }
}

void RandomFilm::change_text(TextId id) {
    Text& text = scene_.edit(id);
    switch (random_.between(0, 5)) {
        case 0: text.value = "Zoë\n" + std::to_string(random_.next()); return;
        case 1: text.color = Color::rgb(random_.next(), 200); return;
        case 2: text.style.size = random_.between(1, 3); return;
        case 3: text.rotation = random_.between(0, 7) * 45; return;
        case 4: text.shadow = Shadow{{random_.between(-3, 3), 2}}; return;
        default: text.position = make_position();
    }
}

void RandomFilm::change_camera(CameraId id) {
    Camera& camera = scene_.edit(id);
    if (random_.one_in(5)) {
        camera.position = make_position() * (random_.one_in(5) ? -3 : 0.5);
    } else if (random_.one_in(20)) {
        camera.zoom = random_.between(1, 2);
    } else {
        camera.position += {random_.between(-30, 30) / 2.0, random_.between(-9, 9) * 1.0};
    }
}

template <class Thing>
void RandomFilm::change_one(std::vector<Id<Thing>>& ids, void (RandomFilm::*change)(Id<Thing>)) {
    if (ids.empty()) return;
    const auto chosen = ids.begin() + random_.between(0, static_cast<int>(ids.size()) - 1);
    if (!random_.one_in(25)) return (this->*change)(*chosen);
    scene_.remove(*chosen);
    ids.erase(chosen);
}

void RandomFilm::change_some_effects() {
    const auto any_of = [&](const auto& ids) {
        return ids[random_.between(0, static_cast<int>(ids.size()) - 1)];
    };
    if (!layers_.empty() && random_.one_in(2)) {
        const PlacementId id = any_of(layers_);
        const Tilemap& map = *scene_.tilemap(id);
        const bool can_be_sampled = map.sheets()[0].sheet->name() == "regular" &&
                                    map.projection().orientation == Orientation::orthogonal;
        change_layer_effects(random_, *scene_.edit(id).effects, frame_, can_be_sampled);
    }
    if (!actors_.empty() && random_.one_in(2))
        change_actor_effects(random_, *scene_.edit(any_of(actors_)).effects, frame_);
    if (!cameras_.empty() && random_.one_in(8))
        change_camera_effects(random_, *scene_.edit(any_of(cameras_)).effects, frame_);
}

void RandomFilm::advance() {
    if (with_effects_) change_some_effects();
    scene_.set_time_ms(scene_.time_ms() + 17);
    // Most films pan steadily for a while, far enough that things fall asleep and wake.
    if (random_.one_in(6))
        pan_ = random_.one_in(3) ? Vec2{}
                                 : to_vec2({random_.between(-40, 40), random_.between(-20, 20)});
    if (!cameras_.empty()) {
        Vec2& eye = scene_.edit(cameras_.front()).position;
        if (eye.x * pan_.x + eye.y * pan_.y > 200 * length(pan_)) pan_ = pan_ * -1;
        eye += pan_;
    }
    const int walking = random_.one_in(5) ? 1 : 30;
    for (const ActorId id : actors_) {
        if (!random_.one_in(walking)) continue;
        scene_.move(id, scene_.get(id).position +
                            to_vec2({random_.between(-2, 2), random_.between(-2, 2)}));
    }
    if (random_.one_in(3)) change_one(emitters_, &RandomFilm::change_emitter);
    for (int changes = random_.between(0, 4); changes > 0; --changes) {
        const int choice = random_.between(0, 39);
        if (choice < 14) {
            change_one(layers_, &RandomFilm::change_layer);
        } else if (choice < 24) {
            change_one(actors_, &RandomFilm::change_actor);
        } else if (choice < 28) {
            change_one(texts_, &RandomFilm::change_text);
        } else if (choice < 35) {
            change_one(cameras_, &RandomFilm::change_camera);
        } else if (choice < 37) {
            add_actor();
        } else if (choice == 37) {
            scene_.add(Shape{Figure::circle({}, random_.between(1, 30)), make_position(), 2,
                             Color::rgb(random_.next(), 99)});
        } else if (choice == 38) {
            random_.one_in(2) ? add_layer() : add_camera();
        } else {
            random_.one_in(2) ? add_text() : scene_.set_background(Color::rgb(random_.next(), 77));
        }
    }
}

}  // namespace rastile::test
