#include "blame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "core/spelling.hpp"
#include "runtime/picture_source.hpp"
#include "tile_words.hpp"

namespace rastile::golden {
namespace {

constexpr std::size_t most_culprits = 256;
constexpr int longest_examined_side = 4096;

using PickVisitor = std::function<void(const Picked&)>;

/// A drawn scene, and how its pixels become those that were compared.
struct Subject {
    Scene& scene;
    std::function<void(Rect, const PickVisitor&)> pick;
    std::function<MapOrigin(const Picked&)> origin_of;
    const Resampler& resampler;
};

/// For each pixel of an area, the earliest piece in drawing order that can show there.
class VisibilityMask {
public:
    static constexpr int never = INT32_MAX;  ///< The pixel does not differ.

    explicit VisibilityMask(Rect area) : area_(area), earliest_(area.area(), never) {}

    [[nodiscard]] Rect area() const { return area_; }

    void expose(Rect part) {
        part = part.intersected(area_);
        for (int y = part.y; y < part.bottom(); ++y) std::fill_n(&at(part.x, y), part.width, 0);
    }

    /// Calls `visit(pixel, earliest)` for each pixel of a piece.
    template <class Visit>
    void for_each_pixel(const Picked& piece, const Visit& visit) {
        for (int y = 0; y < piece.area.height; ++y) {
            int* earliest = &at(piece.area.x, piece.area.y + y);
            for (int x = 0; x < piece.area.width; ++x) visit(piece.pixels.at(x, y), earliest[x]);
        }
    }

private:
    int& at(int x, int y) {
        return earliest_[static_cast<std::size_t>(y - area_.y) * area_.width + (x - area_.x)];
    }

    Rect area_;
    std::vector<int> earliest_;
};

/// The drawn pixels behind a region's differing ones. Of a vast region, those near its first.
VisibilityMask visibility_of(Rect bounds, const Difference& difference,
                             const Resampler& resampler) {
    Point first = bounds.origin();
    while (first.x < bounds.right() - 1 && !difference.at(first)) ++first.x;
    const Rect all = resampler.source_of(bounds);
    const int left = std::max(all.x, std::min(resampler.source_of(Rect::at(first, {1, 1})).x,
                                              all.right() - longest_examined_side));
    VisibilityMask visibility(
        all.intersected({left, all.y, longest_examined_side, longest_examined_side}));
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        for (int x = bounds.x; x < bounds.right(); ++x) {
            const int start = x;
            while (x < bounds.right() && difference.at({x, y})) ++x;
            if (x > start) visibility.expose(resampler.source_of({start, y, x - start, 1}));
        }
    }
    return visibility;
}

bool covers_what_is_behind(const Scene& scene, const Picked& piece) {
    const auto blend = [&]<class Thing>(Id<Thing> id) {
        if constexpr (requires { scene.get(id).paint.blend; }) {
            return scene.get(id).paint.blend;
        } else if constexpr (requires { scene.get(id).blend; }) {
            return scene.get(id).blend;
        } else {
            return BlendMode::normal;
        }
    };
    return std::visit(blend, piece.id) == BlendMode::normal;
}

void add_tile(Culprit& culprit, SheetTile found, Tile tile, const Map* map) {
    if (found.sheet == nullptr) return;
    if (map == nullptr || map->editor == Editor::tiled) culprit.tile = tile;
    culprit.tileset = tileset_name(found, tile, map);
    culprit.text += ": " + tile_words(found, tile, map);
}

Culprit cell_culprit(const Scene& scene, PlacementId id, const Picked& piece, const Map* map) {
    const std::string& layer = scene.get(id).name;
    Culprit culprit{.kind = CulpritKind::cell, .name = layer, .cell = piece.cell};
    culprit.text = fmt::format("layer \"{}\", cell ({}, {})", layer, piece.cell.x, piece.cell.y);
    add_tile(culprit, find_tile(scene.tilemap(id)->sheets(), piece.tile), piece.tile, map);
    return culprit;
}

Culprit layer_culprit(const MapOrigin& origin) {
    const std::string& layer = origin.layer->name;
    if (origin.object == nullptr) {
        return {.kind = CulpritKind::image,
                .name = layer,
                .text = fmt::format("image layer \"{}\"", layer)};
    }
    Culprit culprit{.kind = CulpritKind::object, .name = layer};
    culprit.text = fmt::format("layer \"{}\", {}", layer, object_words(*origin.object));
    add_tile(culprit, origin.map->find_tile(origin.object->tile), origin.object->tile, origin.map);
    return culprit;
}

template <class Thing>
Culprit thing_culprit(const Thing& thing) {
    Culprit culprit{.kind = std::is_same_v<Thing, Text>    ? CulpritKind::text
                            : std::is_same_v<Thing, Shape> ? CulpritKind::shape
                                                           : CulpritKind::actor,
                    .name = thing.name};
    const std::string kind(to_string(culprit.kind));
    culprit.text = thing.name.empty() ? "an unnamed " + kind : kind + ' ' + in_quotes(thing.name);
    if constexpr (std::is_same_v<Thing, Text>) culprit.text += ": " + in_quotes(thing.value);
    return culprit;
}

Culprit culprit_of(const Subject& subject, const Picked& piece) {
    const MapOrigin origin = subject.origin_of ? subject.origin_of(piece) : MapOrigin{};
    const auto describe = [&]<class Thing>(Id<Thing> id) {
        if constexpr (std::is_same_v<Thing, Placement>) {
            return cell_culprit(subject.scene, id, piece, origin.map);
        } else {
            return origin.layer != nullptr ? layer_culprit(origin)
                                           : thing_culprit(subject.scene.get(id));
        }
    };
    Culprit culprit = std::visit(describe, piece.id);
    if (origin.one_of_several) {
        culprit.text = fmt::format("map \"{}\", {}", map_path(*origin.map), culprit.text);
    }
    culprit.bounds = subject.resampler.result_of(piece.area);
    return culprit;
}

BlamedRegion blame_region(const Subject& subject, Size picture, const Region& region,
                          const Difference& difference) {
    BlamedRegion blamed{region};
    const Rect bounds = region.bounds.intersected(Rect::at({}, picture));
    if (bounds.empty()) return blamed;
    VisibilityMask visibility = visibility_of(bounds, difference, subject.resampler);

    int number = 0;
    subject.pick(visibility.area(), [&](const Picked& piece) {
        ++number;
        if (!covers_what_is_behind(subject.scene, piece)) return;
        visibility.for_each_pixel(piece, [&](Pixel pixel, int& earliest) {
            if (pixel >> 24 == 255) earliest = std::max(earliest, number);
        });
    });
    std::deque<Picked> front_first;
    number = 0;
    subject.pick(visibility.area(), [&](const Picked& piece) {
        ++number;
        bool shows = false;
        visibility.for_each_pixel(
            piece, [&](Pixel pixel, int earliest) { shows |= pixel != 0 && earliest <= number; });
        if (!shows) return;
        front_first.push_front(piece);
        if (front_first.size() <= most_culprits) return;
        front_first.pop_back();
        ++blamed.more_blame;
    });
    for (const Picked& piece : front_first) blamed.blame.push_back(culprit_of(subject, piece));
    return blamed;
}

}  // namespace

Blamer scene_blamer(Scene& scene, Size frame) {
    return [&scene, frame](const Region& region, const Difference& difference) {
        const Resampler unscaled({frame.width}, {frame.height});
        const auto pick_frame = [&](Rect area, const PickVisitor& visit) {
            pick(scene, frame, area, visit);
        };
        return blame_region({scene, pick_frame, {}, unscaled}, frame, region, difference);
    };
}

Blamer picture_blamer(MapPicture& picture) {
    return [&source = PictureSource::of(picture)](const Region& region,
                                                  const Difference& difference) {
        const Subject subject{
            source.scene(), [&](Rect area, const PickVisitor& visit) { source.pick(area, visit); },
            [&](const Picked& piece) { return source.origin_of(piece); }, source.resampler};
        return blame_region(subject, source.framing.size, region, difference);
    };
}

}  // namespace rastile::golden
