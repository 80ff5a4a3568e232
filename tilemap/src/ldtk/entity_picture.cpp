#include "ldtk/entity_picture.hpp"

namespace rastile::ldtk {
namespace {

enum class TileMode : std::uint8_t {
    fit_inside,
    cover,
    stretch,
    repeat,
    cropped,
    uncropped,
    nine_slice
};

TileMode tile_mode_of(Json mode) {
    if (!mode) return TileMode::fit_inside;
    if (mode.as_string() == "Crop") return TileMode::cropped;  // Its name before LDtk 1.0.
    return static_cast<TileMode>(
        mode.as_choice({"FitInside", "Cover", "Stretch", "Repeat", "FullSizeCropped",
                        "FullSizeUncropped", "NineSlice"}));
}

/// One direction of the tile and of the entity.
struct FitAxis {
    int tile = 0;
    int box = 0;
    double pivot = 0;
    int first_border = 0;
    int last_border = 0;

    /// Which pixel of the tile each pixel of the picture shows.
    [[nodiscard]] std::vector<int> samples(TileMode mode, double scale) const {
        const int scaled = mode == TileMode::stretch ? box : std::max(1, snap(tile * scale + 0.5));
        const bool tiled = mode == TileMode::repeat || mode == TileMode::nine_slice;
        std::vector<int> taken(tiled ? box : std::min(box, scaled));
        const int length = static_cast<int>(taken.size());
        const std::int64_t skipped = snap((scaled - length) * std::clamp(pivot, 0.0, 1.0));
        for (int i = 0; i < length; ++i) {
            const auto stretched = (2 * (i + skipped) + 1) * tile / (2 * std::int64_t{scaled});
            taken[i] = tiled ? repeated(i) : static_cast<int>(stretched);
        }
        return taken;
    }

    [[nodiscard]] int repeated(int i) const {
        const int middle = tile - first_border - last_border;
        if (middle <= 0 || i < first_border) return i % tile;
        if (i >= box - last_border) return tile - (box - i);
        return first_border + (i - first_border) % middle;
    }
};

Image resampled(ConstImageView tile, const std::vector<int>& columns,
                const std::vector<int>& rows) {
    Image picture({static_cast<int>(columns.size()), static_cast<int>(rows.size())});
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) picture.at(x, y) = tile.at(columns[x], rows[y]);
    }
    return picture;
}

}  // namespace

Tile entity_picture(const MapObject& entity, Json definition, const Atlas& atlas, Rect source,
                    Stacks& stacks, Reading& reading) {
    const TileMode mode = tile_mode_of(definition["tileRenderMode"]);
    const Size box = entity.box().size();
    const bool natural = mode == TileMode::uncropped || box == source.size() || box.empty();
    const Tile origin = atlas.tile_at(source.origin());
    if (natural && origin != no_tile && source.size() == atlas.grid.tile) return origin;

    std::vector<int> key{atlas.uid, source.x, source.y, source.width, source.height};
    if (natural) return stacks.add(key, origin, [&] { return Sprite(atlas.image, source); });
    key.insert(key.end(), {definition["uid"].as_int(), box.width, box.height});
    return stacks.add(key, origin, [&] {
        reading.charge_bytes(box.area() * 4, at(definition));
        std::array<int, 4> borders{};  // Clockwise from the top.
        const Json::Range stated = definition["nineSliceBorders"].items();
        for (std::size_t i = 0; i < 4 && mode == TileMode::nine_slice && stated.size() == 4; ++i) {
            borders[i] = length_of(stated[i]);
        }
        const FitAxis x{source.width, box.width, entity.anchor.x, borders[3], borders[1]};
        const FitAxis y{source.height, box.height, entity.anchor.y, borders[0], borders[2]};
        const auto [least, most] = std::minmax({1.0 * x.box / x.tile, 1.0 * y.box / y.tile});
        const double scale = mode == TileMode::fit_inside ? least
                             : mode == TileMode::cover    ? most
                                                          : 1;
        return Sprite(resampled(atlas.image->view().cropped(source), x.samples(mode, scale),
                                y.samples(mode, scale)));
    });
}

}  // namespace rastile::ldtk
