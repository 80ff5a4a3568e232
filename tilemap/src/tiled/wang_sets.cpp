#include "tiled/wang_sets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/integers.hpp"
#include "core/spelling.hpp"

namespace rastile::tiled {
namespace {

/// The numbers in a JSON array, or between the commas of an attribute, where a gap is -1. Anything
/// else is -2, which no list allows.
std::vector<int> listed_numbers(const Node& node, const char* field) {
    std::vector<int> numbers;
    if (const std::optional<Json>& json = node.json()) {
        for (const Json item : (*json)[field].items()) numbers.push_back(item.as_int());
        return numbers;
    }
    const std::string_view text = node.text(field);
    for (std::size_t start = 0; start <= text.size();) {
        const std::string_view part = text.substr(start, text.find(',', start) - start);
        numbers.push_back(part.empty() ? -1 : parse_integer<int>(part).value_or(-2));
        start += part.size() + 1;
    }
    return numbers;
}

/// Before Tiled 1.5, XML has a `wangid` as eight hexadecimal digits, with the top edge last.
std::vector<int> wang_id_numbers(const Node& tile) {
    if (tile.json() || !tile.text("wangid").starts_with("0x"))
        return listed_numbers(tile, "wangid");
    const std::string_view digits = tile.text("wangid").substr(2);
    std::uint32_t packed = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), packed, 16);
    std::vector<int> numbers;
    if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size()) return numbers;
    for (; numbers.size() < 8; packed >>= 4) numbers.push_back(static_cast<int>(packed & 15));
    return numbers;
}

class WangSetReader {
public:
    WangSetReader(const Sheet& sheet, PropertyReader& properties, Reading& reading)
        : sheet_(sheet), properties_(properties), reading_(reading) {}

    WangSet read_set(const Node& node) {
        WangSet set{std::string(node.text("name")),
                    node.choice<WangType>("type", {"mixed", "corner", "edge"})};
        set.class_name = node.text("class");
        set.properties = properties_.read_with_defaults(node, {set.class_name, "wangset"});
        // Before Tiled 1.5, edges and corners each have their own terrains, numbered from 1.
        add_terrains(node.children("wangcolor", "colors"), set);
        const std::size_t edges_start = set.terrains.size();
        add_terrains(node.children("wangedgecolor", "edgecolors"), set);
        const std::size_t corners_start = set.terrains.size();
        add_terrains(node.children("wangcornercolor", "cornercolors"), set);
        const bool has_edges = corners_start > edges_start;
        const bool has_corners = set.terrains.size() > corners_start;
        if (has_edges != has_corners) set.type = has_edges ? WangType::edge : WangType::corner;

        for (const Node& tile : node.children("wangtile", "wangtiles")) {
            // Those versions also list flipped copies, which `transforms` has replaced.
            if (tile.flag("hflip") || tile.flag("vflip") || tile.flag("dflip")) continue;
            std::vector<int> numbers = wang_id_numbers(tile);
            for (std::size_t place = 1; has_corners && place < numbers.size(); place += 2) {
                if (numbers[place] > 0 && numbers[place] < 256)
                    numbers[place] += static_cast<int>(corners_start);
            }
            add_tile(tile, "wangid", tile.integer("tileid", 0, 0, max_tile_id), numbers, set);
        }
        return set;
    }

    /// A tile lists its corners in reading order, numbered from 0.
    WangSet convert_terrains(const std::vector<Node>& terrains,
                             std::span<const TileEntry> entries) {
        WangSet set{"Terrains", WangType::corner};
        add_terrains(terrains, set);
        for (const auto& [index, tile] : entries) {
            if (!tile.has("terrain")) continue;
            std::vector<int> numbers = listed_numbers(tile, "terrain");
            for (int& number : numbers) number = std::min(number, 255) + 1;
            if (numbers.size() == 4) {
                numbers = {0, numbers[1], 0, numbers[3], 0, numbers[2], 0, numbers[0]};
            } else {
                numbers.clear();
            }
            add_tile(tile, "terrain", index, numbers, set);
        }
        return set;
    }

private:
    void add_terrains(const std::vector<Node>& nodes, WangSet& set) {
        for (const Node& node : nodes) {
            WangTerrain terrain{
                std::string(node.text("name")), std::max(0.0, node.number("probability", 1)),
                std::string(node.text("class")), node.color("color", reading_).value_or(black)};
            terrain.properties =
                properties_.read_with_defaults(node, {terrain.class_name, "wangcolor"});
            set.terrains.push_back(std::move(terrain));
        }
    }

    void add_tile(const Node& node, const char* field, std::uint32_t index,
                  const std::vector<int>& numbers, WangSet& set) {
        const int highest = static_cast<int>(std::min<std::size_t>(set.terrains.size(), 255));
        const auto is_known = [&](int number) { return number >= 0 && number <= highest; };
        if (numbers.size() != 8 || !std::ranges::all_of(numbers, is_known)) {
            return reading_.warning(
                "bad-wang-set", node.at(field),
                fmt::format("tile {} is left out of the Wang set {}, since its {} does not list "
                            "that set's terrains",
                            index, in_quotes(set.name), in_quotes(field)),
                "mark the tile's terrains again in Tiled");
        }
        // Tiled keeps the marks of tiles that a smaller image has lost.
        if (!sheet_.contains(index)) return;
        std::ranges::copy(numbers, set.tiles.emplace_back(WangTile{index}).terrains.begin());
    }

    const Sheet& sheet_;
    PropertyReader& properties_;
    Reading& reading_;
};

std::vector<Node> items_within(const Node& owner, const char* list, const char* item,
                               const char* json_array) {
    const std::optional<Node> parent = owner.json() ? owner : owner.child(list);
    return parent ? parent->children(item, json_array) : std::vector<Node>();
}

}  // namespace

std::vector<WangSet> read_wang_sets(const Node& tileset, std::span<const TileEntry> entries,
                                    const Sheet& sheet, PropertyReader& properties,
                                    Reading& reading) {
    WangSetReader reader(sheet, properties, reading);
    std::vector<WangSet> sets;
    const std::vector<Node> terrains = items_within(tileset, "terraintypes", "terrain", "terrains");
    if (!terrains.empty()) sets.push_back(reader.convert_terrains(terrains, entries));
    for (const Node& set : items_within(tileset, "wangsets", "wangset", "wangsets"))
        sets.push_back(reader.read_set(set));
    if (sets.empty()) return sets;

    WangTransforms transforms;
    if (const std::optional<Node> node = tileset.child("transformations")) {
        transforms = {node->flag("hflip"), node->flag("vflip"), node->flag("rotate"),
                      node->flag("preferuntransformed")};
    }
    std::map<std::uint32_t, double> probabilities;
    for (const auto& [index, tile] : entries) probabilities[index] = tile.number("probability", 1);
    for (WangSet& set : sets) {
        set.transforms = transforms;
        for (WangTile& tile : set.tiles) {
            const auto stated = probabilities.find(tile.index);
            if (stated != probabilities.end()) tile.probability = std::max(0.0, stated->second);
        }
    }
    return sets;
}

}  // namespace rastile::tiled
