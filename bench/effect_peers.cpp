// Times sampled layers and turned actors beside pixman and SDL2's software renderer, on one thread.
//
//   effect_peers FOLDER      where make_scenes.py wrote
//
// A line of output is a name, our microseconds, the faster peer's, and the share of pixels in the
// last frame that differ from pixman's.

#include <rastile/raster/image_file.hpp>
#include <rastile/runtime/effect_tables.hpp>
#include <rastile/runtime/renderer.hpp>
#include <rastile/tilemap/map.hpp>

#include <SDL.h>
#include <fmt/core.h>
#include <pixman.h>

#include <cmath>
#include <functional>
#include <memory>
#include <random>

#include "timing.hpp"

using namespace rastile;

namespace {

constexpr Size hd{1920, 1080};
constexpr int frames = 24;

using PixmanImage = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

PixmanImage pixman_view(ImageView view) {
    PixmanImage image(pixman_image_create_bits(PIXMAN_a8r8g8b8, view.size.width, view.size.height,
                                               view.pixels, static_cast<int>(view.stride) * 4),
                      pixman_image_unref);
    pixman_image_set_filter(image.get(), PIXMAN_FILTER_NEAREST, nullptr, 0);
    return image;
}

/// `first` is the point under the centre of the first pixel that is drawn.
void set_walk(pixman_image_t* image, Vec2 first, Vec2 per_x, Vec2 per_y) {
    const auto fixed = [](double value) {
        return static_cast<pixman_fixed_t>(std::lround(value * 65536));
    };
    const Vec2 corner = first - (per_x + per_y) * 0.5;
    const pixman_transform_t transform{{{fixed(per_x.x), fixed(per_y.x), fixed(corner.x)},
                                        {fixed(per_x.y), fixed(per_y.y), fixed(corner.y)},
                                        {0, 0, pixman_fixed_1}}};
    pixman_image_set_transform(image, &transform);
}

/// Two frames, one for each side, and the way to time and compare them.
struct Contest {
    Scene scene;
    Image ours{hd};
    Image theirs{hd};
    PixmanImage target = pixman_view(theirs);

    void report(const char* name, const std::function<void(int)>& pose, double peer_us) {
        Renderer renderer({.threads = 1});
        const double our_us = bench::microseconds_each(frames, [&](int frame) {
            pose(frame);
            renderer.draw(scene, ours);
        });
        int differing = 0;
        for (int y = 0; y < hd.height; ++y) {
            for (int x = 0; x < hd.width; ++x)
                differing += ours.at(x, y) != theirs.at(x, y) ? 1 : 0;
        }
        fmt::print("{} {:.0f} {:.0f} {:.6f}\n", name, our_us, peer_us, 1.0 * differing / hd.area());
    }
};

void time_layers(const std::filesystem::path& folder) {
    const Map map = load_map(folder / "ground.tmx");
    Contest contest;
    const PlacementId layer = contest.scene.place(map.layers.front().tiles);
    Image flat(map.pixel_bounds().size());
    Renderer().draw(contest.scene, flat);
    const PixmanImage source = pixman_view(flat);
    const auto copy_rows = [&](int top, int rows) {
        pixman_image_composite32(PIXMAN_OP_SRC, source.get(), nullptr, contest.target.get(), 0, 0,
                                 0, 0, 0, top, hd.width, rows);
    };

    const Vec2 middle{4096, 4096};
    const Vec2 half = to_vec2({hd.width, hd.height}) * 0.5;
    const auto degrees = [](int frame) { return 7.0 + 15 * frame; };
    const double scale = 1.25;
    contest.scene.add(Camera{.position = middle - half});
    contest.report(
        "rotated-layer",
        [&](int frame) {
            contest.scene.edit(layer).effects->matrix =
                Matrix::about(middle, degrees(frame), {scale, scale});
        },
        bench::microseconds_each(frames, [&](int frame) {
            const Vec2 per_x = direction(-degrees(frame)) * (1 / scale);
            const Vec2 per_y{-per_x.y, per_x.x};
            set_walk(source.get(), middle + per_x * (0.5 - half.x) + per_y * (0.5 - half.y), per_x,
                     per_y);
            copy_rows(0, hd.height);
        }));

    // The horizon is just above the frame, so that all of it is floor.
    const auto floor_at = [&](int frame) {
        return PerspectiveFloor{hd, middle + Vec2{9.0 * frame, 0}, degrees(frame), 200, -40, 960};
    };
    contest.scene.edit(layer).effects = Effects{.edges = Edges::wrap};
    pixman_image_set_repeat(source.get(), PIXMAN_REPEAT_NORMAL);
    std::vector<LineWalk> walks;
    contest.report(
        "perspective-floor",
        [&](int frame) { floor_at(frame).fill(contest.scene.edit(layer).effects->line_walks); },
        bench::microseconds_each(frames, [&](int frame) {
            floor_at(frame).fill(walks);
            for (int row = 0; row < hd.height; ++row) {
                set_walk(source.get(), walks[row].start, walks[row].step, {});
                copy_rows(row, 1);
            }
        }));
}

struct Spinner {
    std::size_t picture = 0;
    Point center;
    int side = 0;  ///< Once scaled. It is even, as SDL's renderer needs whole pixels.
    double first_degrees = 0;

    [[nodiscard]] double degrees(int frame) const { return first_degrees + 3.0 * frame; }
};

double time_sdl_actors(std::vector<Image>& pictures, const std::vector<Spinner>& spinners) {
    SDL_Surface* const surface =
        SDL_CreateRGBSurfaceWithFormat(0, hd.width, hd.height, 32, SDL_PIXELFORMAT_XRGB8888);
    SDL_Renderer* const renderer = SDL_CreateSoftwareRenderer(surface);
    std::vector<SDL_Texture*> textures;
    for (Image& picture : pictures) {
        textures.push_back(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, 32, 32));
        SDL_UpdateTexture(textures.back(), nullptr, picture.view().pixels, 32 * 4);
        SDL_SetTextureBlendMode(textures.back(), SDL_BLENDMODE_BLEND);
    }
    const double microseconds = bench::microseconds_each(frames, [&](int frame) {
        SDL_RenderClear(renderer);
        for (const Spinner& spinner : spinners) {
            const SDL_Rect box{spinner.center.x - spinner.side / 2,
                               spinner.center.y - spinner.side / 2, spinner.side, spinner.side};
            SDL_RenderCopyEx(renderer, textures[spinner.picture], nullptr, &box,
                             spinner.degrees(frame), nullptr, SDL_FLIP_NONE);
        }
        SDL_RenderFlush(renderer);
    });
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return microseconds;
}

double time_pixman_actors(Contest& contest, std::vector<Image>& pictures,
                          const std::vector<Spinner>& spinners) {
    std::vector<PixmanImage> sources;
    sources.reserve(pictures.size());
    for (Image& picture : pictures) sources.push_back(pixman_view(picture));
    return bench::microseconds_each(frames, [&](int frame) {
        pixman_fill(contest.theirs.view().pixels, hd.width, 32, 0, 0, hd.width, hd.height,
                    0xFF000000);
        for (const Spinner& spinner : spinners) {
            const Vec2 turn = direction(-spinner.degrees(frame));
            const Vec2 per_x = turn * (32.0 / spinner.side);
            const Vec2 per_y{-per_x.y, per_x.x};
            const int reach = static_cast<int>(
                std::ceil((std::abs(turn.x) + std::abs(turn.y)) * spinner.side / 2));
            pixman_image_t* const source = sources[spinner.picture].get();
            set_walk(source, Vec2{16, 16} + (per_x + per_y) * (0.5 - reach), per_x, per_y);
            pixman_image_composite32(PIXMAN_OP_OVER, source, nullptr, contest.target.get(), 0, 0, 0,
                                     0, spinner.center.x - reach, spinner.center.y - reach,
                                     2 * reach, 2 * reach);
        }
    });
}

void time_actors(const std::filesystem::path& folder) {
    // The sheet's slots are 48 pixels apart, and these are its cut-outs of 32 x 32.
    const Image sheet = load_image(folder / "sprites.png");
    std::vector<Image> pictures;
    std::vector<Sprite> sprites;
    for (int slot = 0; slot < 96; ++slot) {
        if (slot % 8 < 4 || slot % 8 == 7) continue;
        sprites.emplace_back(
            pictures.emplace_back(sheet.view().cropped({slot % 16 * 48, slot / 16 * 48, 32, 32})));
    }
    Contest contest;
    std::mt19937 random;
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    std::vector<Spinner> spinners(5000);
    std::vector<ActorId> actors;
    for (Spinner& spinner : spinners) {
        spinner = {random() % sprites.size(),
                   {below(hd.width), below(hd.height)},
                   24 + 2 * below(13),
                   below(3600) / 10.0};
        actors.push_back(contest.scene.add(Actor{.sprite = sprites[spinner.picture],
                                                 .position = to_vec2(spinner.center),
                                                 .pivot = {16, 16},
                                                 .scale = Vec2{1, 1} * (spinner.side / 32.0)}));
    }
    const auto pose = [&](int frame) {
        for (std::size_t index = 0; index < actors.size(); ++index)
            contest.scene.edit(actors[index]).rotation = spinners[index].degrees(frame);
    };
    contest.report("rotated-actors", pose,
                   std::min(time_sdl_actors(pictures, spinners),
                            time_pixman_actors(contest, pictures, spinners)));
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: effect_peers FOLDER");
    time_layers(argv[1]);
    time_actors(argv[1]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
