#include "golden/change_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/spelling.hpp"
#include "diff/changes.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {

constexpr std::size_t most_listed_singly = 8;
constexpr std::size_t most_cell_regions = 8;

bool is_retouched_tile(const Change& change) {
    return change.kind == ChangeKind::tileset && change.field == "image";
}

/// The subject of a change to a tile is `tileset "land", tile 4`.
std::pair<std::string, std::string> tileset_and_tile(const Change& change) {
    constexpr std::string_view joint = ", tile ";
    const std::size_t at = change.subject.rfind(joint);
    return {change.subject.substr(0, at), change.subject.substr(at + joint.size())};
}

const char* tile_fate(const Change& change) {
    return !change.before ? "added" : !change.after ? "removed" : "retouched";
}

/// Cells within two of each other are always in one region.
std::vector<std::vector<const Change*>> cell_regions(std::span<const Change> cells) {
    std::map<std::pair<int, int>, std::vector<const Change*>> blocks;
    for (const Change& change : cells)
        blocks[{change.cell->y >> 1, change.cell->x >> 1}].push_back(&change);
    std::vector<std::vector<const Change*>> regions;
    while (!blocks.empty()) {
        std::vector<const Change*>& region = regions.emplace_back();
        for (std::vector pending{blocks.begin()->first}; !pending.empty();) {
            const auto [y, x] = pending.back();
            pending.pop_back();
            const auto block = blocks.extract({y, x});
            if (block.empty()) continue;
            region.insert(region.end(), block.mapped().begin(), block.mapped().end());
            for (int step = 0; step < 9; ++step)
                pending.emplace_back(y + step / 3 - 1, x + step % 3 - 1);
        }
    }
    std::ranges::stable_sort(regions, std::greater(), [](const auto& one) { return one.size(); });
    return regions;
}

std::string cell_region_line(const std::string& place, const std::vector<const Change*>& region) {
    const Change& first = *region.front();
    if (region.size() == 1) return to_string(first);
    Rect bounds;
    bool were_alike = true;
    bool are_alike = true;
    for (const Change* change : region) {
        bounds = bounds.united(Rect::at(*change->cell, {1, 1}));
        were_alike = were_alike && change->before == first.before;
        are_alike = are_alike && change->after == first.after;
    }
    std::string line =
        fmt::format("{}: {} cells changed within {}", place, region.size(), describe(bounds));
    if (!were_alike && !are_alike) return line;
    return fmt::format("{}: {} -> {}", line, were_alike ? printable(*first.before) : "various",
                       are_alike ? printable(*first.after) : "various");
}

void summarise_cells(std::span<const Change> cells, std::vector<std::string>& lines) {
    Change layer = cells.front();
    layer.cell.reset();
    const std::string place = printable(place_words(layer));
    const auto regions = cell_regions(cells);
    std::size_t left = cells.size();
    for (const auto& region :
         std::span(regions).first(std::min(regions.size(), most_cell_regions))) {
        lines.push_back(cell_region_line(place, region));
        left -= region.size();
    }
    if (left == 0) return;
    lines.push_back(fmt::format("{}: {} more changed in {}", place,
                                amount(static_cast<std::int64_t>(left), "cell"),
                                amount(std::ssize(regions) - most_cell_regions, "other region")));
}

std::string tiles_line(const std::string& tileset, const char* fate,
                       const std::vector<std::string>& tiles) {
    constexpr std::size_t most_named = 16;
    std::string names;
    for (const std::string& tile : std::span(tiles).first(std::min(tiles.size(), most_named)))
        names += (names.empty() ? "" : ", ") + tile;
    if (tiles.size() > most_named) names += fmt::format(" and {} more", tiles.size() - most_named);
    return fmt::format("{}: {} {}: {}", printable(tileset), amount(std::ssize(tiles), "tile"), fate,
                       names);
}

}  // namespace

std::vector<std::string> summarise_changes(std::span<const Change> changes) {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> tiles;
    for (const Change& change : changes) {
        if (!is_retouched_tile(change)) continue;
        auto [tileset, tile] = tileset_and_tile(change);
        tiles[{tileset, tile_fate(change)}].push_back(std::move(tile));
    }
    std::vector<std::string> lines;
    while (!changes.empty()) {
        const Change& first = changes.front();
        const auto in_same_layer = [&](const Change& other) {
            return other.cell && std::tie(other.map, other.layer, other.subject) ==
                                     std::tie(first.map, first.layer, first.subject);
        };
        const std::size_t cells =
            std::ranges::find_if_not(changes, in_same_layer) - changes.begin();
        const auto run = changes.first(std::max<std::size_t>(cells, 1));
        changes = changes.subspan(run.size());
        if (cells > most_listed_singly) {
            summarise_cells(run, lines);
        } else if (is_retouched_tile(first)) {
            const std::string tileset = tileset_and_tile(first).first;
            const auto group = tiles.extract({tileset, tile_fate(first)});
            if (!group.empty())
                lines.push_back(tiles_line(tileset, tile_fate(first), group.mapped()));
        } else {
            for (const Change& change : run) lines.push_back(to_string(change));
        }
    }
    return lines;
}

std::string count_changes(std::span<const Change> changes) {
    std::map<std::string, std::set<std::string>> tiles;
    std::set<std::pair<std::string, std::string>> objects;
    std::int64_t cells = 0;
    std::int64_t others = 0;
    for (const Change& change : changes) {
        if (is_retouched_tile(change)) {
            tiles[tile_fate(change)].insert(change.subject);
        } else if (change.kind == ChangeKind::cell) {
            cells += change.cell ? 1 : change.unlisted_cells;
        } else if (!change.area.empty()) {
            objects.emplace(change.map, change.subject);
        } else {
            ++others;
        }
    }
    std::string text;
    const auto add = [&](std::int64_t count, std::string_view noun, const std::string& fate) {
        if (count > 0) text += (text.empty() ? "" : ", ") + amount(count, noun) + fate;
    };
    for (const std::string fate : {"retouched", "added", "removed"})
        add(std::ssize(tiles[fate]), "tile", ' ' + fate);
    add(cells, "cell", " changed");
    add(std::ssize(objects), "object", " changed");
    add(others, text.empty() ? "change" : "other change", "");
    return text;
}

}  // namespace rastile::golden
