#include "pyramid_folder.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>
#include <tuple>

#include "core/file.hpp"
#include "json_text.hpp"
#include "phrases.hpp"
#include "raster/image_writers.hpp"
#include "refusals.hpp"
#include "runtime/pyramid.hpp"
#include "starter_files.hpp"

namespace rastile::cli {
namespace {
namespace fs = std::filesystem;

/// Each as its zoom, x and y.
using SquareSet = std::set<std::tuple<int, int, int>>;

fs::path square_file(const fs::path& folder, int zoom, int x, int y) {
    return folder / std::to_string(zoom) / std::to_string(x) / fmt::format("{}.png", y);
}

/// The squares that an earlier run's page lists. Refuses a page that someone else wrote.
SquareSet earlier_squares(const fs::path& page) {
    if (std::error_code absent; !fs::exists(page, absent)) return {};
    const std::string text = read_file(page);
    constexpr std::string_view mark = R"(<script type="application/json" id="world">)";
    const std::size_t found = text.find(mark);
    if (found == text.npos)
        refuse("the viewer would replace another page", "give it a folder of its own", page);
    const std::size_t start = found + mark.size();
    SquareSet squares;
    try {
        const JsonValue zooms =
            JsonValue::parse(text.substr(start, text.find('<', start) - start)).at("squares");
        for (std::size_t zoom = 0; zoom < zooms.size(); ++zoom) {
            for (const JsonValue& place : zooms.at(zoom))
                squares.emplace(static_cast<int>(zoom), place.at(0).get<int>(),
                                place.at(1).get<int>());
        }
    } catch (const JsonValue::exception&) {
        squares.clear();  // An edited page only leaves old squares behind.
    }
    return squares;
}

std::string description_of(MapPicture& picture, const std::string& title,
                           const SquareSet& squares) {
    const auto as_json = [](Rect area) {
        return JsonValue{area.x, area.y, area.width, area.height};
    };
    const int highest = highest_zoom(picture.size());
    JsonValue world{{"name", title},
                    {"area", as_json(picture.area())},
                    {"zoom", highest},
                    {"maps", JsonValue::array()}};
    for (const Map& map : PictureSource::of(picture).maps()) {
        const Rect area = map_bounds(map).moved(map.position).intersected(picture.area());
        if (!area.empty()) world["maps"].push_back({{"name", map.name}, {"area", as_json(area)}});
    }
    std::vector<std::vector<std::array<int, 2>>> zooms(highest + 1);
    for (const auto& [zoom, x, y] : squares) zooms[zoom].push_back({x, y});
    world["squares"] = zooms;
    // So that no name can end the element that holds it.
    return replaced(json_text(world), "<", "\\u003c");
}

}  // namespace

void write_pyramid(MapPicture& picture, const std::string& title, const fs::path& folder,
                   const PictureOptions& options, Compression compression,
                   const std::function<void(const fs::path&)>& check,
                   const std::function<void(double)>& advanced) {
    const SquareSet earlier = earlier_squares(folder / "index.html");
    std::mutex mutex;
    SquareSet written;
    const SquareSink sink = [&](PyramidSquare square, ConstImageView pixels) {
        const std::tuple key(square.zoom, square.place.x, square.place.y);
        const fs::path path = square_file(folder, square.zoom, square.place.x, square.place.y);
        if (!earlier.contains(key)) check(path);
        if (compression == Compression::small) {
            save_png(path, pixels, {compression, 1});
        } else {
            std::string bytes;
            write_png_quickly(pixels, [&](std::string_view more) { bytes += more; });
            write_file(path, bytes);
        }
        const std::lock_guard lock(mutex);
        written.insert(key);
    };
    cut_pyramid(picture, options.load.limits.output_pixels, options.render.threads, sink, advanced);

    const auto files = viewer_files();
    for (const auto& [name, bytes] : files.subspan(1)) write_file(folder / name, bytes);
    const auto& [name, page] = files.front();
    write_file(folder / name,
               replaced(std::string(page), "@WORLD@", description_of(picture, title, written)));
    for (const auto& [zoom, x, y] : earlier) {
        if (written.contains({zoom, x, y})) continue;
        // A folder goes only if that leaves it empty.
        std::error_code ignored;
        const fs::path stale = square_file(folder, zoom, x, y);
        for (const fs::path& path : {stale, stale.parent_path(), stale.parent_path().parent_path()})
            fs::remove(path, ignored);
    }
    if (std::error_code absent;
        !fs::exists(folder / "leaflet.js", absent) && options.load.warnings != nullptr) {
        options.load.warnings->push_back(
            {Severity::warning,
             "missing-file",
             {(folder / "leaflet.js").string()},
             "the page needs Leaflet, and this rastile was built without it",
             "put leaflet.js and leaflet.css in the folder"});
    }
}

}  // namespace rastile::cli
