#include "tiled/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/spelling.hpp"
#include "tiled/file_pattern.hpp"

namespace rastile::tiled {
namespace {

/// One of a world's maps.
struct WorldEntry {
    std::string file;
    Point position;
    Node node;
};

std::vector<std::string> file_names_in(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        std::error_code ignored;
        std::string name = entry->path().filename().string();
        if (entry->is_regular_file(ignored) && !name.starts_with('.'))
            names.push_back(std::move(name));
    }
    std::sort(names.begin(), names.end());
    return names;
}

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
    const std::vector<std::string> names = file_names_in(root.document().folder());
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

/// A file is taken for what its extension says if its content shows nothing, so look again.
void check_root(const Document& document, FileKind kind) {
    const Node root = document.root();
    const std::string_view name = root.xml().name();
    const bool fits = kind == FileKind::tiled_map        ? name == "map" || root.has("layers")
                      : kind == FileKind::tiled_tileset  ? name == "tileset" || root.json()
                      : kind == FileKind::tiled_template ? name == "template" || root.has("object")
                                                         : root.json().has_value();
    if (fits) return;
    root.fail(nullptr, "wrong-kind", fmt::format("this file is not {}", describe(kind)),
              "save it again from Tiled, or give it another extension");
}

}  // namespace

void Reader::with_document(
    const std::filesystem::path& file, const Locator& where, FileKind kind,
    const std::function<void(const std::shared_ptr<const Document>&)>& action) {
    reading_.within_file(file, where, [&] {
        SourceText source = reading_.read(file);
        // A world can name one large map any number of times.
        constexpr std::int64_t cost_of_opening = 4096;
        reading_.charge_bytes(std::ssize(source.text()) + cost_of_opening, where);
        const FileKind found = file_kind(source);
        const auto document =
            std::make_shared<const Document>(std::move(source), reading_.limits());
        if (found != kind && !(found == FileKind::other && kind == FileKind::tiled_tileset &&
                               document->root().has("tilewidth"))) {
            throw Error("wrong-kind",
                        fmt::format("{} is {}, not {}", in_quotes(file.filename().string()),
                                    describe(found), describe(kind)),
                        "correct the path", where());
        }
        check_root(*document, kind);
        action(document);
    });
}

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
        if (!file) continue;
        with_document(*file, where, FileKind::tiled_map, [&](const auto& document) {
            Map& map = world.maps.emplace_back(read_map(document));
            map.position = entry.position;
            map.world_line = entry.node.line();
        });
    }
}

Tileset Reader::read_lone_tileset(SourceText source) {
    const Document document(std::move(source), reading_.limits());
    check_root(document, FileKind::tiled_tileset);
    return read_tileset(document.root())->tileset;
}

void Reader::read(SourceText source, FileKind kind, World& world) {
    auto document = std::make_unique<Document>(std::move(source), reading_.limits());
    check_root(*document, kind);
    switch (kind) {
        case FileKind::tiled_map: world.maps.push_back(read_map(std::move(document))); break;
        case FileKind::tiled_world: read_world(document->root(), world); break;
        case FileKind::tiled_tileset: (void)read_tileset(document->root()); break;
        case FileKind::tiled_template: (void)read_template(document->root()); break;
        default: properties_.check_project(std::move(document)); break;
    }
    // Only now, with every layer counted against the limits, is any of them unpacked.
    decode_layers();
}

}  // namespace rastile::tiled
