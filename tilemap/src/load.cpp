#include <rastile/tilemap/map.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/spelling.hpp"
#include "ldtk/project.hpp"
#include "tiled/reader.hpp"
#include "tilemap/file_kind.hpp"
#include "tilemap/reading.hpp"

namespace rastile {
namespace {

[[noreturn]] void fail_on_kind(const ParsedFile& file) {
    const FileKind kind = file.kind();
    // A file that shows no kind may be a broken one, and then the syntax error says more.
    if (kind == FileKind::other) (void)tiled::Document(file);
    throw Error("wrong-kind", fmt::format("this is {}, not a map", describe(kind)),
                kind == FileKind::ldtk_level ? "name its project, and choose the level with --level"
                                             : "name a Tiled map or world, or an LDtk project",
                file.source().locate(0));
}

void check_level_is(const std::filesystem::path& map, const std::string& level) {
    if (level.empty() || map.stem() == level || map.filename() == level) return;
    throw Error("unknown-level", "this is one map, and it is not named " + in_quotes(level),
                "choose no level, or name a world or an LDtk project", {map.string()},
                Failure::cannot_run);
}

void read_content(const ParsedFile& file, Reading& reading, World& world) {
    const FileKind kind = file.kind();
    if (kind != FileKind::other) reading.check_encoding(file);
    if (kind == FileKind::ldtk_project) return ldtk::read_project(file.json(), reading, world);
    const bool holds_maps = kind == FileKind::tiled_map || kind == FileKind::tiled_world;
    const bool is_part = kind == FileKind::tiled_tileset || kind == FileKind::tiled_template ||
                         kind == FileKind::tiled_project;
    if (!holds_maps && !(is_part && reading.validating())) fail_on_kind(file);
    if (kind == FileKind::tiled_map) check_level_is(world.file, reading.options().level);
    tiled::Reader(reading, world.file.parent_path()).read(file, world);
}

}  // namespace

World read_world(const ParsedFile& file, Reading& reading) {
    World world{file.source().file()};
    const Locator start = [&] { return Location{world.file.string(), 1}; };
    try {
        reading.within_file(world.file, start, [&] { read_content(file, reading, world); });
    } catch (const Error& error) {
        if (error.failure() == Failure::cannot_run) throw;
        reading.record(error, start);
    }
    world.dependencies = reading.dependencies();
    return world;
}

World read_world(const ParsedFile& file, const LoadOptions& options, Showing showing) {
    Reading reading(options, std::move(showing));
    World world = read_world(file, reading);
    // A limit ends the reading wherever it is, which leaves the maps half made.
    const bool was_cut_short = std::ranges::any_of(
        reading.diagnostics(), [](const Diagnostic& one) { return one.code == "limit-exceeded"; });
    reading.finish(options.keep_going && !world.maps.empty() && !was_cut_short);
    return world;
}

World load_world(const std::filesystem::path& file, const LoadOptions& options) {
    return read_world(parse_file(file, options), options);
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
