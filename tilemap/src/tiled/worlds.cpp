#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/spelling.hpp"
#include "stand_ins.hpp"
#include "tiled/file_pattern.hpp"
#include "tiled/reader.hpp"

namespace rastile::tiled {
namespace {

/// One of a world's maps.
struct WorldEntry {
    std::string file;
    Point position;
    Node node;
};

int pattern_coordinate(const Node& pattern, int captured, const char* multiplier,
                       const char* offset) {
    const std::int64_t place =
        std::int64_t{captured} * pattern.integer(multiplier, 1) + pattern.integer(offset);
    if (std::abs(place) <= max_coordinate) return static_cast<int>(place);
    pattern.fail(multiplier, "bad-value", fmt::format("the pattern puts a map at {} pixels", place),
                 fmt::format("keep maps within {} pixels of the origin", max_coordinate));
}

std::vector<WorldEntry> world_entries(const Node& root, Reading& reading) {
    std::vector<WorldEntry> entries;
    for (const Node& node : root.children("", "maps")) {
        reading.attempt([&] {
            entries.push_back({std::string(node.require("fileName").text("fileName")),
                               {node.integer("x"), node.integer("y")},
                               node});
        });
    }
    const std::vector<Node> patterns = root.children("", "patterns");
    if (patterns.empty()) return entries;
    std::vector<std::string> names = reading.files().file_names(root.document().folder());
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
    std::int64_t steps = 10'000'000;
    for (const Node& node : patterns) {
        reading.attempt([&] {
            const FilePattern pattern(node, steps);
            for (const std::string& name : names) {
                const std::optional<Point> captured = pattern.match(name);
                if (!captured) continue;
                entries.push_back(
                    {name,
                     {pattern_coordinate(node, captured->x, "multiplierX", "offsetX"),
                      pattern_coordinate(node, captured->y, "multiplierY", "offsetY")},
                     node});
            }
        });
    }
    return entries;
}

/// What an entry or a pattern says of its maps' size. It can be empty.
Size stated_size(const Node& node) {
    if (!node.has("regexp")) return {node.integer("width"), node.integer("height")};
    return {node.integer("mapWidth", node.integer("multiplierX")),
            node.integer("mapHeight", node.integer("multiplierY"))};
}

void keep_named(std::vector<WorldEntry>& entries, const std::string& wanted, const Node& root) {
    std::vector<std::string> names;
    std::erase_if(entries, [&](const WorldEntry& entry) {
        const std::filesystem::path file(entry.file);
        names.push_back(file.stem().string());
        return names.back() != wanted && file.filename() != wanted && entry.file != wanted;
    });
    if (!entries.empty()) return;
    throw Error("unknown-level", "the world has no map named " + in_quotes(wanted),
                suggest(wanted, std::vector<std::string_view>(names.begin(), names.end())),
                {root.document().source().file()}, Failure::cannot_run);
}

}  // namespace

void Reader::read_world(const Node& root, World& world) {
    world.properties = properties_.read(root);
    std::vector<WorldEntry> entries = world_entries(root, reading_);
    if (entries.empty() && !has_errors(reading_.diagnostics())) {
        reading_.warning("empty-world", root.at(), "the world has no maps",
                         "add one, or correct its patterns");
    }
    if (!reading_.options().level.empty()) keep_named(entries, reading_.options().level, root);
    for (const WorldEntry& entry : entries) {
        const Locator where = entry.node.at("fileName");
        const auto file = reading_.resolve({entry.file, root.document().folder(), where}, "map");
        bool is_read = false;
        if (file) {
            with_document(*file, where, FileKind::tiled_map,
                          [&](const auto& document) { is_read = read_map(document, world); });
        }
        if (!is_read) {
            if (!reading_.options().keep_going) continue;
            const std::filesystem::path path = root.document().folder() / entry.file;
            world.maps.push_back(stand_in_map(path, path.stem().string(), stated_size(entry.node)));
        }
        world.maps.back().position = entry.position;
        world.maps.back().world_line = entry.node.line();
    }
}

}  // namespace rastile::tiled
