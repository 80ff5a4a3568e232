// Times what scene files cannot script, and prints microseconds as JSON. changes.py runs it.
#include <rastile/runtime/game/game.hpp>

#include <SDL.h>
#include <fmt/core.h>

#include <chrono>
#include <cstring>

#include "runtime/sdl_platform.hpp"

// These replace SDL's, so that showing a frame ends with its upload. The rest is a graphics card's.
int SDL_RenderClear(SDL_Renderer*) {
    return 0;
}
int SDL_RenderCopy(SDL_Renderer*, SDL_Texture*, const SDL_Rect*, const SDL_Rect*) {
    return 0;
}
void SDL_RenderPresent(SDL_Renderer*) {}

namespace {

using namespace rastile;

constexpr Size hd{1920, 1080};

/// The mean time of a call, in the fastest of five rounds.
double time_us(int calls, const std::function<void(int)>& call) {
    std::chrono::duration<double, std::micro> best = std::chrono::hours(1);
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (int index = 0; index < calls; ++index) call(round * calls + index);
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count() / calls;
}

std::shared_ptr<const Image> noise(Size size) {
    RandomSource random(1);
    auto image = std::make_shared<Image>(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            image->at(x, y) = 0xFF000000 | random.between(0, 0xFFFFFF);
    }
    return image;
}

void add_ground(Scene& scene) {
    RandomSource random(2);
    std::vector<Tile> tiles(Size{256, 256}.area());
    for (Tile& tile : tiles) tile = random.between(1, 64);
    scene.place(Tilemap::from_grid(
        std::make_shared<const Sheet>(noise({128, 128}), SheetGrid{{16, 16}}), {256, 256}, tiles));
}

std::vector<ActorId> scatter(Scene& scene, int count, Rect area) {
    const Sprite sprite(noise({16, 16}));
    RandomSource random(3);
    std::vector<ActorId> actors(count);
    for (ActorId& actor : actors) {
        const Point place{random.between(area.x, area.right()),
                          random.between(area.y, area.bottom())};
        actor = scene.add(Actor{.sprite = sprite, .position = to_vec2(place), .z = 1, .feet = 16});
    }
    return actors;
}

double bullet_us(int unseen) {
    Scene scene;
    Renderer renderer({.threads = 1});
    scatter(scene, unseen, {2000, -20000, 40000, 40000});
    const Actor shot{.sprite = Sprite(noise({4, 4})), .position = {50, 50}};
    ActorId bullet = scene.add(shot);
    return time_us(2000, [&](int) {
        scene.remove(bullet);
        bullet = scene.add(shot);
        renderer.draw(scene, Size{480, 270});
    });
}

double animating_us(bool cut_afresh) {
    Scene scene;
    Renderer renderer({.threads = 1});
    add_ground(scene);
    const auto image = noise({256, 32});
    const auto cut = [&](int frame) { return Sprite(image, {frame % 8 * 32, 0, 32, 32}); };
    const std::array kept{cut(0), cut(1), cut(2), cut(3), cut(4), cut(5), cut(6), cut(7)};
    const std::vector<ActorId> actors = scatter(scene, 200, {0, 0, 480, 270});
    return time_us(200, [&](int tick) {
        for (const ActorId actor : actors)
            scene.edit(actor).sprite = cut_afresh ? cut(tick) : kept[tick % 8];
        renderer.draw(scene, Size{480, 270});
    });
}

double repeat_us(double zoom) {
    Scene scene;
    Renderer renderer({.threads = 1});
    scene.add(Actor{.sprite = Sprite(noise({3, 3})), .repeat_x = true, .repeat_y = true});
    const CameraId camera = scene.add(Camera{.zoom = zoom});
    return time_us(10, [&](int tick) {
        scene.edit(camera).position.x = tick;
        renderer.draw(scene, hd);
    });
}

double walking_us(bool repaints) {
    Scene scene;
    Renderer renderer({.threads = 1});
    add_ground(scene);
    const std::vector<ActorId> actors = scatter(scene, 100, Rect::at({}, hd));
    return time_us(100, [&](int tick) {
        for (const ActorId actor : actors)
            scene.move(actor, scene.position(actor) + Vec2{tick % 2 * 2 - 1.0, 0});
        if (repaints) renderer.invalidate();
        renderer.draw(scene, hd);
    });
}

/// 10,000 drifting specks. As actors they are only moved: they are never born, and do not fade.
double specks_us(bool as_particles, Size frame) {
    constexpr int count = 10'000;
    Scene scene;
    Renderer renderer({.threads = 1});
    const Sprite speck(noise({2, 2}));
    RandomSource random(4);
    std::vector<std::pair<ActorId, Vec2>> actors;
    if (as_particles) {
        scene.add(Emitter{.position = {frame.width / 2.0, frame.height / 2.0},
                          .area = frame,
                          .rate = count / 2.0,
                          .life_ms = {2000, 2000},
                          .speed = {0, 10},
                          .sprite = speck,
                          .capacity = count});
    }
    while (!as_particles && actors.size() < count) {
        const Point place{random.between(0, frame.width), random.between(0, frame.height)};
        actors.emplace_back(scene.add(Actor{.sprite = speck, .position = to_vec2(place)}),
                            direction(random.between(0, 359)) * (1.0 / 12));
    }
    return time_us(120, [&](int tick) {
        scene.set_time_ms(2000 + tick * 50 / 3);
        for (const auto& [actor, velocity] : actors)
            scene.move(actor,
                       scene.position(actor) + (tick / 120 % 2 == 0 ? velocity : velocity * -1));
        renderer.draw(scene, frame);
    });
}

class Scrolling : public Stage {
public:
    explicit Scrolling(Game& owner) : Stage(owner) {
        add_ground(scene);
        scene.add(Text{.value = "Score 1200", .position = {8, 8}, .z = 9});
    }
    void update() override {
        scene.edit(camera_).position += {2, 1};
        for (const ActorId actor : actors_) scene.move(actor, scene.position(actor) + Vec2{2, 0});
    }

private:
    CameraId camera_ = scene.add(Camera{});
    std::vector<ActorId> actors_ = scatter(scene, 40, {0, 300, hd.width, hd.height});
};

double tick_us() {
    const auto platform = make_sdl_platform();
    platform->open(hd, {.scale = 1});
    Game game({.size = hd}, {.render = {.threads = 1}});
    game.push<Scrolling>();
    return time_us(120, [&](int) {
        game.step();
        platform->present(game.frame(), game.changes());
    });
}

double memset_us() {
    Image frame(hd);
    void* (*volatile set_bytes)(void*, int, std::size_t) = std::memset;
    return time_us(
        100, [&](int value) { set_bytes(frame.view().pixels, value, hd.area() * sizeof(Pixel)); });
}

}  // namespace

int main() try {
    const std::pair<const char*, double> times[] = {{"bullet_1000", bullet_us(1000)},
                                                    {"bullet_100000", bullet_us(100'000)},
                                                    {"kept", animating_us(false)},
                                                    {"cut", animating_us(true)},
                                                    {"repeat_2", repeat_us(0.5)},
                                                    {"repeat_256", repeat_us(1.0 / 256)},
                                                    {"repaint", walking_us(true)},
                                                    {"actors", walking_us(false)},
                                                    {"specks", specks_us(false, {640, 360})},
                                                    {"particles", specks_us(true, {640, 360})},
                                                    {"memset", memset_us()},
                                                    {"tick", tick_us()}};
    for (const auto& time : times)
        fmt::print("{}\"{}\": {}", &time == times ? "{" : ", ", time.first, time.second);
    std::puts("}");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
