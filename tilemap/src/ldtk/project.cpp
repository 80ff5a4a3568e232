#include "ldtk/project.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/spelling.hpp"
#include "ldtk/level.hpp"
#include "ldtk/uids.hpp"
#include "stand_ins.hpp"

namespace rastile::ldtk {
namespace {

/// A level as the project lists it.
struct LevelEntry {
    Json json;
    std::string name;
    std::string world;
    Point position;
};

/// Linear layouts store no positions: their levels follow one another.
void list_levels(Json world, std::string_view name, Reading& reading,
                 std::vector<LevelEntry>& entries) {
    const std::string_view layout = world["worldLayout"].string_or();
    Point next;
    for (const Json level : world["levels"].items()) {
        reading.attempt([&] {
            const auto coordinate = [&](std::string_view key) {
                return level[key].int_or(0, -max_coordinate, max_coordinate);
            };
            entries.push_back(
                {level, std::string(level["identifier"].as_string()), std::string(name),
                 layout.starts_with("Linear") ? next
                                              : Point{coordinate("worldX"), coordinate("worldY")}});
            if (layout == "LinearHorizontal") next.x += length_of(level["pxWid"]);
            if (layout == "LinearVertical") next.y += length_of(level["pxHei"]);
            next = {std::min(next.x, max_coordinate), std::min(next.y, max_coordinate)};
        });
    }
}

/// By its name, by `world/name` or by its iid; or else all the levels of a world of that name.
void choose_levels(std::vector<LevelEntry>& entries, const std::string& wanted,
                   const std::string& file) {
    std::vector<std::string_view> names;
    for (const LevelEntry& entry : entries) {
        names.emplace_back(entry.name);
        if (entry.name != wanted && entry.world + '/' + entry.name != wanted &&
            entry.json["iid"].string_or() != wanted) {
            continue;
        }
        entries = {LevelEntry(entry)};
        return;
    }
    const std::string remedy = suggest(wanted, names);
    std::erase_if(entries, [&](const LevelEntry& entry) { return entry.world != wanted; });
    if (!entries.empty()) return;
    throw Error("unknown-level", "the project has no level named " + in_quotes(wanted), remedy,
                {file}, Failure::cannot_run);
}

void check_json_version(Json version, Reading& reading) {
    const std::string_view text = version.string_or();
    int major = 0;
    std::from_chars(text.data(), text.data() + text.size(), major);
    if (major < 2) return;
    reading.warning("newer-format", at(version),
                    fmt::format("the project is in format {}; what came after 1.x is not drawn",
                                in_quotes(text)),
                    "use a newer rastile, or compare the picture with the editor's");
}

}  // namespace

void read_project(Json root, Reading& reading, World& world) {
    check_json_version(root["jsonVersion"], reading);
    Definitions definitions(root["defs"].require(JsonKind::object), world.file.parent_path(),
                            reading);
    RuleBook rules(root["jsonVersion"].string_or(), reading);
    const int grid_size = root["defaultGridSize"].int_or(16, 1, 1 << 16);

    std::vector<LevelEntry> entries;
    list_levels(root, {}, reading, entries);
    for (const Json part : root["worlds"].items()) {
        reading.attempt(
            [&] { list_levels(part, part["identifier"].string_or(), reading, entries); });
    }
    if (entries.empty() && !has_errors(reading.diagnostics())) {
        reading.warning("empty-world", at(root), "the project has no levels", "add one in LDtk");
    }
    const std::string& wanted = reading.options().level;
    if (!wanted.empty()) choose_levels(entries, wanted, world.file.string());

    for (const LevelEntry& entry : entries) {
        const auto add = [&](Json level, const std::filesystem::path& file) {
            reading.begin_map();
            Map map{.editor = Editor::ldtk,
                    .file = file,
                    .name = entry.name,
                    .position = entry.position,
                    .line = level.line(),
                    .iid = text_of(level["iid"]),
                    .world_name = entry.world};
            reading.within("level " + in_quotes(entry.name), [&] {
                read_level(level, grid_size, definitions, rules, reading, map);
                map.dependencies = reading.map_dependencies();
                world.maps.push_back(std::move(map));
            });
        };
        const std::size_t count = world.maps.size();
        reading.attempt([&] {
            const Json path = entry.json["externalRelPath"];
            if (entry.json["layerInstances"] || !path) return add(entry.json, world.file);
            const auto file = reading.resolve(definitions.file(path), "level file");
            if (!file) return;
            reading.within_file(*file, at(path), [&] {
                const ParsedFile level = reading.read(*file);
                // A project can name one large file any number of times.
                reading.charge_bytes(std::ssize(level.source().text()), at(path));
                add(level.json(), *file);
            });
        });
        if (world.maps.size() > count || !reading.options().keep_going) continue;
        reading.attempt([&] {
            Map& map = world.maps.emplace_back(
                stand_in_map(world.file, entry.name,
                             {offset_of(entry.json["pxWid"]), offset_of(entry.json["pxHei"])}));
            map.editor = Editor::ldtk;
            map.pixel_size = map.pixel_bounds(Rect::at({}, map.size)).size();
            map.position = entry.position;
            map.world_name = entry.world;
        });
    }
    definitions.settle_images();
    if (!reading.validating() || !wanted.empty()) return;
    definitions.check_other_tilesets();
    reading.attempt([&] { check_uids(root, reading); });
}

}  // namespace rastile::ldtk
