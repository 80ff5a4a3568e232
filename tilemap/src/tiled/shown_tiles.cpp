#include <algorithm>
#include <exception>
#include <tuple>

#include "core/system.hpp"
#include "core/worker_pool.hpp"
#include "tiled/reader.hpp"
#include "tilemap/tile_usage.hpp"

namespace rastile::tiled {
namespace {

/// The tiles that are wanted of one image, by any number of sheets.
struct ImageOrder {
    struct WantedTile {
        const SheetArt* art = nullptr;
        std::uint32_t index = 0;
        std::size_t area = 0;  ///< In `areas`.
    };

    const NamedImage* named = nullptr;
    std::vector<Rect> areas;
    std::map<std::tuple<int, int, int, int>, std::size_t> known_areas;
    std::vector<WantedTile> tiles;
    std::exception_ptr failure;

    void add(const SheetArt& art, std::uint32_t index, Rect area) {
        const auto [known, is_new] =
            known_areas.try_emplace({area.x, area.y, area.width, area.height}, areas.size());
        if (is_new) areas.push_back(area);
        tiles.push_back({&art, index, known->second});
    }

    void fill(Showing::Decoding decoding) const {
        std::vector<Sprite> sprites;
        if (decoding == Showing::Decoding::tiles) {
            sprites = named->image->parts(areas);
        } else {
            const std::shared_ptr<const Image> whole = named->image->whole();
            for (const Rect area : areas) sprites.emplace_back(whole, area);
        }
        for (const WantedTile& tile : tiles) tile.art->supply(tile.index, sprites[tile.area]);
    }
};

/// Each thread holds one image's unpacked rows, so large images get few threads.
int threads_for(std::span<const ImageOrder> orders, int wanted) {
    constexpr std::int64_t most_pixels_at_once = 1 << 22;
    std::int64_t largest = 1;
    for (const ImageOrder& order : orders)
        largest = std::max(largest, order.named->image->size().area());
    return static_cast<int>(
        std::min<std::int64_t>(std::max<std::int64_t>(2, most_pixels_at_once / largest),
                               wanted > 0 ? wanted : system::available_threads()));
}

void decode_orders(std::span<ImageOrder> orders, Reading& reading) {
    for (const ImageOrder& order : orders)
        reading.charge_image(order.named->image, [&] { return order.named->where; });
    WorkerPool(threads_for(orders, reading.showing().threads))
        .run(static_cast<int>(orders.size()), [&](int index, int /*worker*/) {
            try {
                orders[index].fill(reading.showing().decoding);
            } catch (const Error&) {
                orders[index].failure = std::current_exception();
            }
        });
    for (const ImageOrder& order : orders) {
        if (!order.failure) continue;
        reading.attempt_image(
            order.named->written, [&] { return order.named->where; },
            [&] { std::rethrow_exception(order.failure); });
    }
}

}  // namespace

void Reader::prepare_shown_tiles(const World& world) {
    std::map<const Sheet*, std::set<std::uint32_t>> shown;
    for (const Map& map : world.maps) {
        auto used = used_tiles(map, reading_.showing().layer);
        for (std::size_t i = 0; i < used.size(); ++i)
            shown[map.tilesets[i].sheet.get()].merge(used[i]);
    }
    std::vector<ImageOrder> orders;
    std::map<const LazyImage*, std::size_t> order_of;
    std::map<const LazyImage*, const NamedImage*> names;
    for (const auto& loaded : all_tilesets_) {
        const Sheet& sheet = *loaded->tileset.sheet;
        loaded->settle(reading_, shown[&sheet]);
        for (const NamedImage& named : loaded->images) names[named.image.get()] = &named;
        for (const std::uint32_t index : shown[&sheet]) {
            const TilePlace place = SheetArt::of(sheet).place(index);
            if (!place.image || place.area.empty()) continue;
            const auto [known, is_new] = order_of.try_emplace(place.image.get(), orders.size());
            if (is_new) orders.push_back({names.at(place.image.get())});
            orders[known->second].add(SheetArt::of(sheet), index, place.area);
        }
    }
    if (reading_.showing().decoding != Showing::Decoding::nothing) decode_orders(orders, reading_);
}

}  // namespace rastile::tiled
