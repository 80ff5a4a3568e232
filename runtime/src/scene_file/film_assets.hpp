#pragma once
#include <rastile/raster/font.hpp>
#include <rastile/raster/image_file.hpp>
#include <rastile/tilemap/map.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "core/file_source.hpp"
#include "core/json.hpp"

namespace rastile {

/// The files that a scene file names. A path is given as its JSON string, so that an error with
/// no line of its own gets that string's.
class FilmAssets {
public:
    FilmAssets(const std::filesystem::path& scene_file, LoadOptions options);

    [[nodiscard]] World world(Json path, std::string_view level);
    /// A whole image.
    [[nodiscard]] Sprite picture(Json path);
    /// Equal sprites are one, so that they are prepared once.
    [[nodiscard]] Sprite sprite(const std::shared_ptr<const Image>& image, Rect source);
    [[nodiscard]] std::shared_ptr<const Font> font(Json path);
    [[nodiscard]] std::vector<Color> palette(Json path);

    [[nodiscard]] const Limits& limits() const { return options_.limits; }
    [[nodiscard]] std::vector<std::filesystem::path> files_read() const {
        return files_.files_read();
    }

private:
    template <class Load>
    auto load(Json path, const Load& load_file);

    std::filesystem::path folder_;
    FileRecorder files_;
    LoadOptions options_;
    ImageCache own_images_;
    std::map<std::string, Sprite> pictures_;
    std::map<std::string, std::shared_ptr<const Font>, std::less<>> fonts_;
    std::map<std::tuple<const Image*, int, int, int, int>, Sprite> sprites_;
};

}  // namespace rastile
