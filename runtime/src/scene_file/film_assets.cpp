#include "scene_file/film_assets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/spelling.hpp"
#include "raster/asset_files.hpp"
#include "tilemap/reading.hpp"

namespace rastile {

FilmAssets::FilmAssets(const std::filesystem::path& scene_file, LoadOptions options)
    : folder_(scene_file.parent_path()), files_(options.files), options_(std::move(options)) {
    options_.files = &files_;
    if (options_.images == nullptr) options_.images = &own_images_;
}

template <class Load>
auto FilmAssets::load(Json path, const Load& load_file) {
    std::string name(path.as_string());
    std::replace(name.begin(), name.end(), '\\', '/');
    const std::filesystem::path file = folder_ / name;
    if (!files_.is_file(file)) {
        path.fail("missing-file", fmt::format("there is no file {}", in_quotes(file.string())),
                  "restore it, or correct the path, which is relative to the scene file");
    }
    try {
        return load_file(file);
    } catch (const Error& error) {
        Diagnostics found = error.diagnostics();
        for (Diagnostic& diagnostic : found) {
            if (diagnostic.where.line != 0) continue;
            diagnostic.where = path.where();
            diagnostic.message = fmt::format("{}: {}", in_quotes(name), diagnostic.message);
        }
        throw Error(std::move(found));
    }
}

World FilmAssets::world(Json path, std::string_view level) {
    LoadOptions options = options_;
    options.level = level;
    return load(path, [&](const auto& file) { return load_world(file, options); });
}

Sprite FilmAssets::picture(Json path) {
    Sprite& known = pictures_[std::string(path.as_string())];
    if (!known.empty()) return known;
    const auto image = load(path, [&](const auto& file) {
        return options_.images->load(file, image_options(options_));
    });
    return known = sprite(image, image->bounds());
}

Sprite FilmAssets::sprite(const std::shared_ptr<const Image>& image, Rect source) {
    Sprite& shared = sprites_[{image.get(), source.x, source.y, source.width, source.height}];
    if (shared.empty()) shared = Sprite(image, source);
    return shared;
}

std::vector<Color> FilmAssets::palette(Json path) {
    return load(path,
                [&](const auto& file) { return read_palette(file, image_options(options_)); });
}

std::shared_ptr<const Font> FilmAssets::font(Json path) {
    auto& known = fonts_[std::string(path.as_string())];
    if (!known)
        known =
            load(path, [&](const auto& file) { return read_font(file, image_options(options_)); });
    return known;
}

}  // namespace rastile
