// Plays a benchmark scene from make_scenes.py with SDL2 surface blits and with pixman, and
// times a memcpy and a memset of one frame beside them. pixman's frames are rastile's pixel
// reference.
//
//   peers NAME.scene.json                          microseconds per frame, as one JSON object
//   peers NAME.scene.json --png FRAME OUT.png      pixman's frame
//   peers NAME.scene.json --sdl-png FRAME OUT.png  SDL's frame (differs by rounding only)
//
// Both peers redraw every frame on one thread. They draw only visible cells, copy opaque
// pictures without blending, prepare flipped tiles once, and skip the clear under opaque ground.
// Only what make_scenes.py writes is understood: one map, one tileset, one camera. For any other
// scene, NAME.blits beside it lists each frame's visible blits in order, so that the peers do no
// culling or sorting at all.

#include <SDL.h>
#include <lodepng.h>
#include <pixman.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <numeric>
#include <pugixml.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Pixels = std::vector<uint32_t>;  // 0xAARRGGBB
using Vec = std::array<double, 2>;
using Rect = std::array<int, 4>;  // x, y, width, height

constexpr uint32_t alpha_bits = 0xFF000000;
constexpr uint32_t flip_x = 1u << 31, flip_y = 1u << 30, flip_diagonal = 1u << 29;
constexpr int no_picture = -1;

void require(bool ok, const std::string& message) {
    if (!ok) throw std::runtime_error(message);
}

int floor_int(double value) {
    return static_cast<int>(std::floor(value));
}

// ---- Scene ----

enum class Opacity { opaque, cutout, translucent };

struct Picture {
    int width = 0, height = 0;
    Pixels pixels;  // straight alpha
    Opacity opacity = Opacity::opaque;
};

struct Motion {
    Vec position, velocity;
    int at(int axis, int frame) const { return floor_int(position[axis] + velocity[axis] * frame); }
};

struct Layer {
    int columns = 0, rows = 0;
    Vec parallax{};
    std::vector<int> cells;  // indices into Scene::pictures, or no_picture
    bool opaque = true;
};

struct Actor {
    int picture;
    Motion motion;
    double z;
};

struct Scene {
    std::array<int, 2> size{};
    int frames = 0, tile = 0;
    uint32_t background = 0;
    std::vector<Picture> pictures;
    std::vector<Layer> layers;
    std::vector<Actor> actors;                           // in draw order
    std::vector<std::array<int, 2>> camera;              // by frame
    std::vector<std::vector<std::array<int, 3>>> blits;  // by frame: a picture, x and y

    // Where the layer's top-left corner lies on the screen.
    int origin(const Layer& layer, int axis, int frame) const {
        const int eye = camera[frame][axis];
        return floor_int((1 - layer.parallax[axis]) * (eye + size[axis] / 2.0)) - eye;
    }
};

Picture read_png(const fs::path& path) {
    std::vector<unsigned char> rgba;
    unsigned width = 0, height = 0;
    require(lodepng::decode(rgba, width, height, path) == 0, "cannot read " + path.string());
    Picture picture{static_cast<int>(width), static_cast<int>(height), {}};
    for (size_t i = 0; i < rgba.size(); i += 4)
        picture.pixels.push_back(uint32_t{rgba[i + 3]} << 24 | rgba[i] << 16 | rgba[i + 1] << 8 |
                                 rgba[i + 2]);
    return picture;
}

// Copies a rectangle out of a sheet, applying Tiled's flip flags, and classifies it.
Picture cut(const Picture& sheet, Rect rect, uint32_t flips) {
    const auto [left, top, width, height] = rect;
    Picture picture{width, height, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            int u = flips & flip_x ? width - 1 - x : x, v = flips & flip_y ? height - 1 - y : y;
            if (flips & flip_diagonal) std::swap(u, v);
            const uint32_t pixel = sheet.pixels.at((top + v) * sheet.width + left + u),
                           alpha = pixel >> 24;
            picture.pixels.push_back(pixel);
            if (alpha != 255)
                picture.opacity =
                    std::max(picture.opacity, alpha ? Opacity::translucent : Opacity::cutout);
        }
    }
    return picture;
}

std::vector<uint32_t> decode_gids(const std::string& base64, size_t count) {
    const std::string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::vector<Bytef> packed;
    uint32_t bits = 0, held = 0;
    for (const char c : base64) {
        const size_t digit = digits.find(c);
        if (digit == std::string::npos) continue;
        bits = bits << 6 | digit;
        if ((held += 6) >= 8) packed.push_back(static_cast<Bytef>(bits >> (held -= 8)));
    }
    std::vector<uint32_t> gids(count);
    uLongf size = count * 4;
    const int status =
        uncompress(reinterpret_cast<Bytef*>(gids.data()), &size, packed.data(), packed.size());
    require(status == Z_OK && size == count * 4,
            "layer data is not base64 + zlib of the stated size");
    return gids;
}

void read_map(const fs::path& path, Scene& scene) {
    pugi::xml_document document;
    require(document.load_file(path.c_str()), "cannot read " + path.string());
    const auto map = document.child("map"), image = map.child("tileset").child("image");
    const Picture sheet = read_png(path.parent_path() / image.attribute("source").value());
    const int tile = scene.tile = map.attribute("tilewidth").as_int();
    require(tile > 0 && tile <= sheet.width, "bad tile size");
    const int columns = sheet.width / tile;
    std::map<uint32_t, int> pictures{{0, no_picture}};
    for (const auto node : map.children("layer")) {
        Layer& layer = scene.layers.emplace_back();
        layer.columns = node.attribute("width").as_int();
        layer.rows = node.attribute("height").as_int();
        layer.parallax = {node.attribute("parallaxx").as_double(1),
                          node.attribute("parallaxy").as_double(1)};
        for (const uint32_t gid :
             decode_gids(node.child_value("data"), layer.columns * layer.rows)) {
            const auto [entry, added] = pictures.try_emplace(gid, scene.pictures.size());
            const int id = static_cast<int>(gid & (flip_diagonal - 1)) - 1;
            if (added)
                scene.pictures.push_back(
                    cut(sheet, {id % columns * tile, id / columns * tile, tile, tile}, gid));
            layer.cells.push_back(entry->second);
            layer.opaque &= gid != 0 && scene.pictures[entry->second].opacity == Opacity::opaque;
        }
    }
}

// Counts and numbers are 32-bit. The pictures come first, each after its size, and then the frames.
void read_blits(const fs::path& path, Scene& scene) {
    std::ifstream file(path, std::ios::binary);
    const auto read = [&](auto& list, size_t count) {
        list.resize(count);
        file.read(reinterpret_cast<char*>(list.data()), count * sizeof list[0]);
        require(file.good(), path.string() + " is cut short");
    };
    const auto number = [&] {
        std::vector<int> one;
        read(one, 1);
        return one[0];
    };
    for (int left = number(); left > 0; --left) {
        Picture picture{number(), number(), {}};
        read(picture.pixels, picture.width * picture.height);
        scene.pictures.push_back(cut(picture, {0, 0, picture.width, picture.height}, 0));
    }
    scene.blits.resize(scene.frames);
    for (auto& frame : scene.blits) read(frame, number());
}

Scene read_scene(const fs::path& path) {
    std::ifstream file(path);
    require(file.good(), "cannot read " + path.string());
    const Json json = Json::parse(file);
    const auto motion = [](const Json& node) {
        return Motion{node.at("position"), node.at("velocity")};
    };

    Scene scene;
    scene.size = json.at("size");
    scene.frames = json.at("frames");
    require(scene.frames > 1, "a scene needs two frames or more");
    scene.background =
        alpha_bits | std::stoul(json.at("background").get<std::string>().substr(1), nullptr, 16);
    if (const auto blits = fs::path(path).replace_extension().replace_extension(".blits");
        fs::exists(blits)) {
        read_blits(blits, scene);
        return scene;
    }
    read_map(path.parent_path() / json.at("maps").at(0).at("file").get<std::string>(), scene);

    std::map<std::pair<std::string, Rect>, int> pictures;
    std::map<std::string, Picture> sheets;
    for (const Json& node : json.at("actors")) {
        const std::string image = node.at("image");
        const Rect rect = node.at("rect");
        if (!sheets.count(image)) sheets[image] = read_png(path.parent_path() / image);
        const auto [entry, added] = pictures.try_emplace({image, rect}, scene.pictures.size());
        if (added) scene.pictures.push_back(cut(sheets[image], rect, 0));
        scene.actors.push_back({entry->second, motion(node), node.at("z")});
    }
    std::stable_sort(scene.actors.begin(), scene.actors.end(),
                     [](auto& a, auto& b) { return a.z < b.z; });

    Motion camera = motion(json.at("cameras").at(0));
    for (int frame = 0; frame < scene.frames; ++frame) {
        for (const Json& event : json.at("events")) {
            if (event.at("frame") != frame) continue;
            const Vec place = event.at("position");
            for (const int axis : {0, 1})
                camera.position[axis] = place[axis] - camera.velocity[axis] * frame;
        }
        scene.camera.push_back({camera.at(0, frame), camera.at(1, frame)});
    }
    return scene;
}

// Calls peer.clear() if the background shows, then peer.blit(picture, x, y) back to front.
template <class Peer>
void draw(const Scene& scene, int frame, Peer& peer) {
    if (!scene.blits.empty()) {
        for (const auto& [picture, x, y] : scene.blits[frame])
            picture == no_picture ? peer.clear() : peer.blit(picture, x, y);
        return;
    }
    const int width = scene.size[0], height = scene.size[1], tile = scene.tile;
    auto actor = scene.actors.begin();
    const auto draw_actors_below = [&](double z) {
        for (; actor != scene.actors.end() && actor->z < z; ++actor) {
            const Picture& picture = scene.pictures[actor->picture];
            const int x = actor->motion.at(0, frame) - scene.camera[frame][0];
            const int y = actor->motion.at(1, frame) - scene.camera[frame][1];
            if (x < width && y < height && x > -picture.width && y > -picture.height)
                peer.blit(actor->picture, x, y);
        }
    };
    for (size_t z = 0; z < scene.layers.size(); ++z) {
        const Layer& layer = scene.layers[z];
        const int left = scene.origin(layer, 0, frame), top = scene.origin(layer, 1, frame);
        const bool fills_view = left <= 0 && top <= 0 && left + layer.columns * tile >= width &&
                                top + layer.rows * tile >= height;
        if (z == 0 && !(layer.opaque && fills_view)) peer.clear();
        draw_actors_below(z);
        const int end_column = std::min(layer.columns, (width - left + tile - 1) / tile);
        const int end_row = std::min(layer.rows, (height - top + tile - 1) / tile);
        for (int row = std::max(0, -top / tile); row < end_row; ++row)
            for (int column = std::max(0, -left / tile); column < end_column; ++column)
                if (const int picture = layer.cells[row * layer.columns + column];
                    picture != no_picture)
                    peer.blit(picture, left + column * tile, top + row * tile);
    }
    draw_actors_below(INFINITY);
}

// ---- Peers ----

class SdlPeer {
public:
    explicit SdlPeer(const Scene& scene)
        : scene_(scene),
          target_(make_surface(scene.size[0], scene.size[1], SDL_PIXELFORMAT_XRGB8888)) {
        for (const Picture& picture : scene.pictures) surfaces_.push_back(prepare(picture));
    }

    void clear() { SDL_FillRect(target_.get(), nullptr, scene_.background); }
    void blit(int picture, int x, int y) {
        SDL_Rect at{x, y, 0, 0};
        SDL_BlitSurface(surfaces_[picture].get(), nullptr, target_.get(), &at);
    }
    const uint32_t* pixels() const { return static_cast<const uint32_t*>(target_->pixels); }

private:
    using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

    static Surface make_surface(int width, int height, uint32_t format) {
        Surface surface(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format),
                        SDL_FreeSurface);
        require(surface != nullptr, SDL_GetError());
        return surface;
    }

    // Run-length encoding measured fastest, or level with a plain blit, for all three opacities.
    static Surface prepare(const Picture& picture) {
        constexpr uint32_t color_key = 0xFF00FF;  // not in the benchmark's palette
        const bool blend = picture.opacity == Opacity::translucent;
        Surface surface = make_surface(picture.width, picture.height,
                                       blend ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_XRGB8888);
        std::transform(
            picture.pixels.begin(), picture.pixels.end(), static_cast<uint32_t*>(surface->pixels),
            [&](uint32_t pixel) {
                return blend ? pixel : pixel & alpha_bits ? pixel & ~alpha_bits : color_key;
            });
        SDL_SetSurfaceBlendMode(surface.get(), blend ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
        if (!blend) SDL_SetColorKey(surface.get(), SDL_TRUE, color_key);
        SDL_SetSurfaceRLE(surface.get(), SDL_TRUE);
        return surface;
    }

    const Scene& scene_;
    Surface target_;
    std::vector<Surface> surfaces_;
};

// Each colour channel becomes channel * alpha / 255, rounded to nearest.
Pixels premultiplied(Pixels pixels) {
    for (uint32_t& pixel : pixels) {
        const auto scaled = [&](int shift) {
            return ((pixel >> shift & 255) * (pixel >> 24) + 127) / 255 << shift;
        };
        pixel = (pixel & alpha_bits) | scaled(16) | scaled(8) | scaled(0);
    }
    return pixels;
}

class PixmanPeer {
public:
    explicit PixmanPeer(const Scene& scene)
        : scene_(scene),
          width_(scene.size[0]),
          height_(scene.size[1]),
          target_(make_image(width_, height_, Pixels(width_ * height_))) {
        for (const Picture& picture : scene.pictures)
            images_.push_back(
                make_image(picture.width, picture.height, premultiplied(picture.pixels)));
    }

    void clear() {
        pixman_fill(target_.bits, width_, 32, 0, 0, width_, height_, scene_.background);
    }
    void blit(int index, int x, int y) {
        const Picture& picture = scene_.pictures[index];
        const Image& source = images_[index];
        const int left = std::max(x, 0), width = std::min(x + picture.width, width_) - left;
        const int top = std::max(y, 0), height = std::min(y + picture.height, height_) - top;
        const bool opaque = picture.opacity == Opacity::opaque;
        if (opaque && pixman_blt(source.bits, target_.bits, picture.width, width_, 32, 32, left - x,
                                 top - y, left, top, width, height))
            return;
        pixman_image_composite32(opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, source.handle.get(),
                                 nullptr, target_.handle.get(), left - x, top - y, 0, 0, left, top,
                                 width, height);
    }
    const uint32_t* pixels() const { return target_.bits; }

private:
    struct Image {
        std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)> handle;
        uint32_t* bits;
    };

    static Image make_image(int width, int height, const Pixels& pixels) {
        pixman_image_t* handle =
            pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, nullptr, 0);
        require(handle != nullptr, "cannot create a pixman image");
        Image image{{handle, pixman_image_unref}, pixman_image_get_data(handle)};
        std::copy(pixels.begin(), pixels.end(), image.bits);
        return image;
    }

    const Scene& scene_;
    int width_, height_;
    Image target_;
    std::vector<Image> images_;
};

// ---- Commands ----

// Plays the scene once and keeps the result in `best` if it is the fastest pass so far.
// Frame 0 warms the caches and is not counted.
template <class DrawFrame>
void time_pass(int frames, Json& best, DrawFrame draw_frame) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    draw_frame(0);
    for (int frame = 1; frame < frames; ++frame) {
        const auto start = Clock::now();
        draw_frame(frame);
        times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    }
    std::sort(times.begin(), times.end());
    const auto tenths = [](double value) { return std::round(value * 10) / 10; };
    const double mean = tenths(std::accumulate(times.begin(), times.end(), 0.0) / times.size());
    if (best.is_null() || mean < best["mean_us"])
        best = {{"mean_us", mean}, {"median_us", tenths(times[times.size() / 2])}};
}

Json measure(const Scene& scene) {
    constexpr int passes = 3;
    SdlPeer sdl(scene);
    PixmanPeer pixman(scene);
    Pixels copy(scene.size[0] * scene.size[1]);
    void* (*volatile copy_bytes)(void*, const void*, size_t) =
        std::memcpy;  // not to be optimised away
    void* (*volatile set_bytes)(void*, int, size_t) = std::memset;
    Json result;
    for (int pass = 0; pass < passes; ++pass) {
        time_pass(scene.frames, result["sdl"], [&](int frame) { draw(scene, frame, sdl); });
        time_pass(scene.frames, result["pixman"], [&](int frame) { draw(scene, frame, pixman); });
        time_pass(scene.frames, result["memcpy"],
                  [&](int) { copy_bytes(copy.data(), pixman.pixels(), copy.size() * 4); });
        time_pass(scene.frames, result["memset"],
                  [&](int frame) { set_bytes(copy.data(), frame, copy.size() * 4); });
    }
    return result;
}

template <class Peer>
void write_frame(const Scene& scene, int frame, const std::string& path) {
    require(frame >= 0 && frame < scene.frames, "the scene has no such frame");
    Peer peer(scene);
    draw(scene, frame, peer);
    std::vector<unsigned char> rgb;
    for (int i = 0; i < scene.size[0] * scene.size[1]; ++i)
        for (const int shift : {16, 8, 0})
            rgb.push_back(static_cast<unsigned char>(peer.pixels()[i] >> shift));
    require(lodepng::encode(path, rgb, scene.size[0], scene.size[1], LCT_RGB) == 0,
            "cannot write " + path);
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> args(argv + 1, argv + argc);
    if (args.size() == 1) {
        std::cout << measure(read_scene(args[0])) << '\n';
    } else if (args.size() == 4 && args[1] == "--png") {
        write_frame<PixmanPeer>(read_scene(args[0]), std::stoi(args[2]), args[3]);
    } else if (args.size() == 4 && args[1] == "--sdl-png") {
        write_frame<SdlPeer>(read_scene(args[0]), std::stoi(args[2]), args[3]);
    } else {
        std::cerr
            << "usage: peers NAME.scene.json [--png FRAME OUT.png | --sdl-png FRAME OUT.png]\n";
        return 2;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "peers: " << error.what() << '\n';
    return 1;
}
