#include <rastile/tilemap/map.hpp>

#include <fmt/core.h>

#include <utility>

#include "core/spelling.hpp"
#include "ldtk/project.hpp"
#include "tiled/reader.hpp"
#include "tilemap/file_kind.hpp"
#include "tilemap/reading.hpp"

namespace rastile {
namespace {

[[noreturn]] void fail_on_kind(SourceText source, FileKind kind, const Limits& limits) {
    const Location where = source.locate(0);
    // A file that shows no kind may be a broken one, and then the syntax error says more.
    if (kind == FileKind::other) (void)tiled::Document(std::move(source), limits);
    throw Error("wrong-kind", fmt::format("this is {}, not a map", describe(kind)),
                kind == FileKind::ldtk_level ? "name its project, and choose the level with --level"
                                             : "name a Tiled map or world, or an LDtk project",
                where);
}

void check_level_is(const std::filesystem::path& map, const std::string& level) {
    if (level.empty() || map.stem() == level || map.filename() == level) return;
    throw Error("unknown-level", "this is one map, and it is not named " + in_quotes(level),
                "choose no level, or name a world or an LDtk project", {map.string()},
                Failure::cannot_run);
}

void read_content(SourceText source, Reading& reading, World& world) {
    const FileKind kind = file_kind(source);
    if (kind == FileKind::ldtk_project)
        return ldtk::read_project(std::move(source), reading, world);
    const bool holds_maps = kind == FileKind::tiled_map || kind == FileKind::tiled_world;
    const bool is_part = kind == FileKind::tiled_tileset || kind == FileKind::tiled_template ||
                         kind == FileKind::tiled_project;
    if (!holds_maps && !(is_part && reading.validating())) {
        fail_on_kind(std::move(source), kind, reading.limits());
    }
    if (kind == FileKind::tiled_map) check_level_is(world.file, reading.options().level);
    tiled::Reader(reading, world.file.parent_path()).read(std::move(source), kind, world);
}

}  // namespace

World read_world(SourceText source, Reading& reading) {
    World world{source.file()};
    const Locator start = [&] { return Location{world.file.string(), 1}; };
    try {
        reading.within_file(world.file, start,
                            [&] { read_content(std::move(source), reading, world); });
    } catch (const Error& error) {
        if (error.failure() == Failure::cannot_run) throw;
        reading.record(error, start);
    }
    world.dependencies = reading.dependencies();
    return world;
}

World read_world(SourceText source, const LoadOptions& options) {
    Reading reading(options);
    World world = read_world(std::move(source), reading);
    reading.finish();
    return world;
}

World load_world(const std::filesystem::path& file, const LoadOptions& options) {
    return read_world(read_input(file, options.limits), options);
}

Map load_map(const std::filesystem::path& file, const LoadOptions& options) {
    World world = load_world(file, options);
    if (world.maps.empty()) {
        throw Error("empty-world", "the file has no maps", "add one in the editor",
                    {file.string(), 1});
    }
    return std::move(world.maps.front());
}

}  // namespace rastile
