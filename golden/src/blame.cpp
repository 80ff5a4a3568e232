#include "blame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "core/spelling.hpp"
#include "tile_words.hpp"

namespace rastile::golden {
namespace {

constexpr std::int64_t most_examined_pixels = 1 << 22;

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

/// The drawn pixels behind the differing ones in `bounds`. Of a vast area, those near the first.
VisibilityMask visibility_of(Rect bounds, const Blamer::Differs& differs,
                             const Resampler& resampler) {
    Point first = bounds.origin();
    while (first.x < bounds.right() - 1 && !differs(first)) ++first.x;
    Rect examined = resampler.source_of(bounds);
    if (examined.area() > most_examined_pixels) {
        constexpr int side = 2048;
        const int left =
            std::min(resampler.source_of(Rect::at(first, {1, 1})).x, examined.right() - side);
        examined = examined.intersected({std::max(examined.x, left), examined.y, side, side});
    }
    VisibilityMask visibility(examined);
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        for (int x = bounds.x; x < bounds.right(); ++x) {
            const int start = x;
            while (x < bounds.right() && differs({x, y})) ++x;
            if (x > start) visibility.expose(resampler.source_of({start, y, x - start, 1}));
        }
    }
    return visibility;
}

/// Calls `use` with the id of what drew a piece.
template <class Use>
auto with_id_of(const Picked& piece, const Use& use) {
    return piece.emitter ? use(piece.emitter) : std::visit(use, piece.id);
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
    return with_id_of(piece, blend) == BlendMode::normal;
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
    Culprit culprit{.kind = std::is_same_v<Thing, Text>      ? CulpritKind::text
                            : std::is_same_v<Thing, Shape>   ? CulpritKind::shape
                            : std::is_same_v<Thing, Emitter> ? CulpritKind::emitter
                                                             : CulpritKind::actor,
                    .name = thing.name};
    const std::string kind(to_string(culprit.kind));
    culprit.text = thing.name.empty() ? "an unnamed " + kind : kind + ' ' + in_quotes(thing.name);
    if constexpr (std::is_same_v<Thing, Text>) culprit.text += ": " + in_quotes(thing.value);
    return culprit;
}

/// Stores each distinct description once. Those of a layer's cells differ only in the cell.
class OwnerTexts {
public:
    explicit OwnerTexts(OwnerMap& map) : map_(map) {}

    template <class Describe>
    int number_of(const Picked& piece, const Describe& describe) {
        const std::uint32_t slot = with_id_of(piece, [](auto id) { return id.slot; });
        const auto [known, is_new] = numbers_.try_emplace({slot, piece.tile}, map_.texts.size());
        if (!is_new) return known->second;
        const Culprit culprit = describe(piece);
        const std::string cell = fmt::format("\", cell ({}, {})", piece.cell.x, piece.cell.y);
        const std::size_t at = culprit.cell ? culprit.text.find(cell) : std::string::npos;
        if (at == std::string::npos) {
            map_.texts.push_back({culprit.text});
        } else {
            map_.texts.push_back(
                {culprit.text.substr(0, at) + "\", cell ", culprit.text.substr(at + cell.size())});
        }
        return known->second;
    }

private:
    OwnerMap& map_;
    std::map<std::pair<std::uint32_t, Tile>, int> numbers_;
};

}  // namespace

Blamer::Blamer(Scene& scene, Size frame)
    : scene_(scene), size_(frame), resampler_({frame.width}, {frame.height}) {}

Blamer::Blamer(MapPicture& picture)
    : source_(&PictureSource::of(picture)),
      scene_(source_->scene()),
      size_(picture.size()),
      resampler_(source_->framing.across, source_->framing.down) {}

void Blamer::pick(Rect area, const std::function<void(const Picked&)>& visit) const {
    if (source_ != nullptr) return source_->pick(area, visit);
    rastile::pick(scene_, size_, area, visit);
}

Culprit Blamer::culprit_of(const Picked& piece) const {
    const MapOrigin origin = source_ != nullptr ? source_->origin_of(piece) : MapOrigin{};
    const auto describe = [&]<class Thing>(Id<Thing> id) {
        if constexpr (std::is_same_v<Thing, Placement>) {
            return cell_culprit(scene_, id, piece, origin.map);
        } else {
            return origin.layer != nullptr ? layer_culprit(origin) : thing_culprit(scene_.get(id));
        }
    };
    Culprit culprit = with_id_of(piece, describe);
    if (origin.one_of_several) {
        culprit.text = fmt::format("map \"{}\", {}", map_path(*origin.map), culprit.text);
    }
    culprit.bounds = resampler_.result_of(piece.area);
    return culprit;
}

void Blamer::blame(BlamedRegion& blamed, Rect within, const Differs& differs,
                   std::size_t most) const {
    const Rect bounds = blamed.region.bounds.intersected(within).intersected(Rect::at({}, size_));
    if (bounds.empty()) return;
    VisibilityMask visibility = visibility_of(bounds, differs, resampler_);

    int number = 0;
    pick(visibility.area(), [&](const Picked& piece) {
        ++number;
        if (!covers_what_is_behind(scene_, piece)) return;
        visibility.for_each_pixel(piece, [&](Pixel pixel, int& earliest) {
            if (pixel >> 24 == 255) earliest = std::max(earliest, number);
        });
    });
    std::deque<Picked> front_first;
    number = 0;
    pick(visibility.area(), [&](const Picked& piece) {
        ++number;
        bool shows = false;
        visibility.for_each_pixel(
            piece, [&](Pixel pixel, int earliest) { shows |= pixel != 0 && earliest <= number; });
        if (!shows) return;
        front_first.push_front(piece);
        if (front_first.size() <= most) return;
        front_first.pop_back();
        ++blamed.more_blame;
    });
    for (const Picked& piece : front_first) blamed.blame.push_back(culprit_of(piece));
}

std::optional<OwnerMap> Blamer::owners(Rect area) const {
    area = area.intersected(Rect::at({}, size_));
    if (area.empty() || resampler_.source_of(area).area() > most_examined_pixels) return {};
    constexpr Pixel opaque = 0xFF000000;
    OwnerMap map{.area = resampler_.source_of(area)};
    if (source_ != nullptr)
        map.scale = {source_->framing.across.factor, source_->framing.down.factor};
    map.fronts = Image(map.area.size(), opaque);
    OwnerTexts texts(map);
    pick(map.area, [&](const Picked& piece) {
        const int text = texts.number_of(piece, [&](const Picked& one) { return culprit_of(one); });
        const bool covers = covers_what_is_behind(scene_, piece);
        const auto first = static_cast<std::ptrdiff_t>(map.owners.size());
        const auto front_over = [&](Pixel behind) -> Pixel {
            const auto known = std::ranges::find(map.owners.begin() + first, map.owners.end(),
                                                 behind, &OwnerMap::Owner::behind);
            const auto number = known - map.owners.begin() + 1;
            if (known == map.owners.end()) map.owners.push_back({behind, text, piece.cell});
            return opaque | static_cast<Pixel>(number);
        };
        const ImageView fronts = map.fronts.view().cropped(piece.area.moved(-map.area.origin()));
        Pixel last_behind = opaque;
        Pixel last_front = 0;
        for (int y = 0; y < fronts.size.height; ++y) {
            const Pixel* const ink = piece.pixels.row(y);
            Pixel* const row = fronts.row(y);
            for (int x = 0; x < fronts.size.width; ++x) {
                if (ink[x] == 0) continue;
                const Pixel behind = covers && ink[x] >= opaque ? 0 : row[x] & ~opaque;
                if (behind != last_behind) last_front = front_over(last_behind = behind);
                row[x] = last_front;
            }
        }
    });
    constexpr std::size_t most_owners = 1 << 18;
    if (map.owners.size() > most_owners) return {};
    return map;
}

}  // namespace rastile::golden
