#include "autotile/wang_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <numeric>

#include "core/spelling.hpp"

namespace rastile {
namespace {

/// Each flip is a mirror, which takes place i to place (sum - i) mod 8. A diamond's places are one
/// step further round than a rectangle's.
WangId flipped_terrains(WangId terrains, Flip flip, CellOutline outline) {
    const std::size_t turn = outline == CellOutline::diamond ? 2 : 0;
    const auto mirror = [&](std::size_t sum) {
        const WangId before = terrains;
        for (std::size_t place = 0; place < 8; ++place)
            terrains[(16 + sum - turn - place) % 8] = before[place];
    };
    if (has(flip, Flip::diagonal)) mirror(6);
    if (has(flip, Flip::horizontal)) mirror(0);
    if (has(flip, Flip::vertical)) mirror(4);
    return terrains;
}

/// In Tiled's order, without `Flip::none`. A diamond that is wider than tall cannot be rotated.
std::vector<Flip> allowed_flips(WangTransforms allowed, CellOutline outline) {
    std::vector<Flip> flips{Flip::none};
    while (allowed.rotate && outline == CellOutline::rectangle && flips.size() < 4)
        flips.push_back(compose(flips.back(), Flip::diagonal | Flip::horizontal));
    const auto mirror_all = [&](Flip mirror) {
        for (std::size_t i = 0, count = flips.size(); i < count && count < 8; ++i)
            flips.push_back(compose(flips[i], mirror));
    };
    if (allowed.flip_horizontally) mirror_all(Flip::horizontal);
    if (allowed.flip_vertically) mirror_all(Flip::vertical);
    flips.erase(flips.begin());
    return flips;
}

/// From 0 up to 1, and unrelated from one cell or seed to the next.
double cell_fraction(std::uint64_t seed, Point cell) {
    std::uint64_t bits = seed;
    for (const int coordinate : {0, cell.x, cell.y}) {
        bits = (bits + static_cast<std::uint32_t>(coordinate) + 1) * 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
        bits ^= bits >> 32;
    }
    return static_cast<double>(bits >> 11) * 0x1p-53;
}

}  // namespace

WangTiles::WangTiles(WangSet set, std::uint32_t first_id, const TerrainOptions& options)
    : set_(std::move(set)), seed_(options.seed), ranks_(set_.terrains.size() + 1) {
    for (WangTile tile : set_.tiles) {
        if (std::ranges::max(tile.terrains) > set_.terrains.size() || first_id == 0 ||
            std::uint64_t{first_id} + tile.index > max_tile_id) {
            throw Error("bad-wang-set",
                        fmt::format("the Wang set {} cannot have its tile {}", in_quotes(set_.name),
                                    tile.index),
                        fmt::format("give it terrains from 0 to {}, and an id from 1 to {}",
                                    set_.terrains.size(), max_tile_id));
        }
        bool is_open = false;
        for (std::size_t place = 0; place < 8; ++place) {
            std::uint8_t& terrain = tile.terrains[place];
            if (!uses(place)) terrain = 0;
            if (terrain != 0) tile.probability *= set_.terrains[terrain - 1].probability;
            is_open = is_open || (uses(place) && terrain == 0);
        }
        if (tile.terrains == WangId{}) continue;
        has_open_places_ = has_open_places_ || is_open;
        tiles_[first_id + tile.index] = tile;
    }
    variants_ = {list_variants(CellOutline::rectangle), list_variants(CellOutline::diamond)};
    std::iota(ranks_.begin(), ranks_.end(), 0);
    int next_rank = static_cast<int>(ranks_.size());
    for (const int terrain : options.order) ranks_[checked(terrain)] = next_rank++;
}

WangTiles::Variants WangTiles::list_variants(CellOutline outline) const {
    Variants variants{{WangId{}, {Variant{}}}};
    for (const auto& [id, tile] : tiles_) variants[tile.terrains].push_back({id, tile.probability});
    const std::vector<Flip> flips = allowed_flips(set_.transforms, outline);
    for (const auto& [id, tile] : tiles_) {
        for (const Flip flip : flips) {
            std::vector<Variant>& alike = variants[flipped_terrains(tile.terrains, flip, outline)];
            const bool is_covered = !alike.empty() && tile_flip(alike.front().tile) == Flip::none;
            if (!is_covered || !set_.transforms.prefer_untransformed)
                alike.push_back({make_tile(id, flip), tile.probability});
        }
    }
    return variants;
}

std::uint8_t WangTiles::checked(int terrain) const {
    const int highest = static_cast<int>(std::min<std::size_t>(set_.terrains.size(), 255));
    if (terrain >= 0 && terrain <= highest) return static_cast<std::uint8_t>(terrain);
    throw Error("unknown-terrain",
                fmt::format("the Wang set {} has no terrain {}", in_quotes(set_.name), terrain),
                fmt::format("give a number from 1 to {}, or 0 for none", highest));
}

void WangTiles::check_sheets(const Tilemap& tilemap) const {
    for (const auto& [id, tile] : tiles_) {
        if (find_tile(tilemap.sheets(), id).sheet != nullptr) continue;
        throw Error("unknown-tile",
                    fmt::format("no sheet of this map has tile {}, of the Wang set {}", id,
                                in_quotes(set_.name)),
                    "paint a tilemap that has the set's sheet, at the same first id");
    }
}

std::optional<WangId> WangTiles::terrains_of(Tile tile, CellOutline outline) const {
    const auto found = tiles_.find(tile_id(tile));
    if (found == tiles_.end()) return std::nullopt;
    return flipped_terrains(found->second.terrains, tile_flip(tile), outline);
}

Tile WangTiles::pick(const std::vector<Variant>& variants, Point cell) const {
    double total = 0;
    for (const Variant& variant : variants) total += std::max(0.0, variant.weight);
    double left = total * cell_fraction(seed_, cell);
    for (const Variant& variant : variants) {
        left -= std::max(0.0, variant.weight);
        if (left < 0) return variant.tile;
    }
    return variants.front().tile;
}

WangTiles::Choice WangTiles::choose(WangId wanted, unsigned painted, Point cell,
                                    CellOutline outline) const {
    const Variants& variants = variants_[static_cast<std::size_t>(outline)];
    if (const auto exact = variants.find(wanted); exact != variants.end())
        return {pick(exact->second, cell)};

    const std::vector<Variant>* closest = &variants.begin()->second;
    int least = INT_MAX;
    for (const auto& [terrains, alike] : variants) {
        if (terrains == WangId{}) continue;  // A hole is worse than any seam.
        int cost = 0;
        for (std::size_t place = 0; place < 8; ++place) {
            if (terrains[place] != wanted[place]) cost += (painted >> place & 1) != 0 ? 8 : 1;
        }
        if (cost >= least) continue;
        least = cost;
        closest = &alike;
    }
    return {pick(*closest, cell), false};
}

}  // namespace rastile
