#include "golden/revision.hpp"

#include <nlohmann/json.hpp>

#include "tilemap/file_kind.hpp"
#include "tilemap/reading.hpp"

namespace rastile::golden {
namespace {
namespace fs = std::filesystem;

/// Another source, with one file's bytes given.
class OneFileReplaced final : public FileSource {
public:
    OneFileReplaced(const FileSource& files, const Path& file, std::string bytes)
        : files_(files), file_(file.lexically_normal()), bytes_(std::move(bytes)) {}

    std::string read(const Path& file, const Limits& limits) const override {
        return is_replaced(file) ? bytes_ : files_.read(file, limits);
    }
    FileType type(const Path& path) const override {
        return is_replaced(path) ? FileType::file : files_.type(path);
    }
    std::vector<Entry> list(const Path& folder) const override { return files_.list(folder); }
    std::string stamp(const Path& file) const override {
        return is_replaced(file) ? "replaced" : files_.stamp(file);
    }

private:
    bool is_replaced(const Path& file) const { return file.lexically_normal() == file_; }

    const FileSource& files_;
    Path file_;
    std::string bytes_;
};

/// Reads `holder`, a file made up to name `part`, whose bytes are given.
World read_within(const nlohmann::json& holder, const fs::path& holder_file, const ParsedFile& part,
                  LoadOptions options) {
    const OneFileReplaced files(source_or_disk(options.files), part.source().file(),
                                part.source().text());
    options.files = &files;
    options.level.clear();
    SourceText text(holder.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
                    holder_file.string());
    return read_world({std::move(text), options.limits}, options);
}

World read_tileset_alone(const ParsedFile& tileset, const LoadOptions& options) {
    tileset.check();
    const fs::path file = tileset.source().file();
    nlohmann::json map = nlohmann::json::parse(R"({"type": "map", "orientation": "orthogonal",
        "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": []})");
    map["tilesets"].push_back({{"firstgid", 1}, {"source", file.filename().string()}});
    return read_within(map, fs::path(file).replace_extension(), tileset, options);
}

/// The project gives the definitions. Its list of levels may lack this one, so that is replaced.
World read_level_alone(const ParsedFile& level, const LoadOptions& options) {
    const fs::path file = level.source().file();
    const fs::path project_file = project_of_level(file, source_or_disk(options.files));
    const ParsedFile parsed = parse_file(project_file, options);
    (void)parsed.json().require(JsonKind::object);
    nlohmann::json project = nlohmann::json::parse(parsed.source().text(), nullptr, false, true);
    if (!project.is_object()) project = nlohmann::json::object();
    const Json root = level.json();
    const nlohmann::json entry{
        {"identifier", root["identifier"].as_string()},
        {"worldX", root["worldX"].int_or(0)},
        {"worldY", root["worldY"].int_or(0)},
        {"externalRelPath", file.lexically_proximate(project_file.parent_path()).generic_string()}};
    project["levels"] = nlohmann::json::array({entry});
    project.erase("worlds");
    project.erase("worldLayout");
    return read_within(project, project_file, level, options);
}

}  // namespace

World load_revision(const fs::path& copy, const fs::path& original, const LoadOptions& options) {
    const ParsedFile parsed =
        original.empty() ? parse_file(copy, options)
                         : ParsedFile({source_or_disk(options.files).read(copy, options.limits),
                                       original.string()},
                                      options.limits);
    if (parsed.kind() == FileKind::tiled_tileset) return read_tileset_alone(parsed, options);
    if (parsed.kind() == FileKind::ldtk_level) return read_level_alone(parsed, options);
    // A review reads many maps only to learn that nothing of theirs has changed.
    return read_world(parsed, options, {.decoding = Showing::Decoding::nothing});
}

fs::path project_of_level(const fs::path& level, const FileSource& files) {
    // LDtk keeps the levels of `game.ldtk` in `game/`.
    const fs::path folder = fs::absolute(level).lexically_normal().parent_path();
    fs::path project =
        (level.parent_path() / ".." / folder.filename().concat(".ldtk")).lexically_normal();
    if (files.is_file(project)) return project;
    project = find_nearest(files, level.parent_path(),
                           [](std::string_view name) { return name.ends_with(".ldtk"); });
    if (!project.empty()) return project;
    throw Error("missing-file", "there is no LDtk project for this level file",
                "keep it in the folder beside its project, or give its true place with --path",
                {level.string()});
}

World with_tile_chart(World tileset) {
    for (Map& map : tileset.maps) {
        if (map.tilesets.empty() || map.tilesets.front().sheet->tile_size().empty()) continue;
        const std::shared_ptr<const Sheet>& sheet = map.tilesets.front().sheet;
        constexpr int columns = 16;
        std::vector<Tile> tiles;
        for (const std::uint32_t index : sheet->indices()) tiles.push_back(index + 1);
        map.size = {columns, ceil_div(static_cast<int>(tiles.size()), columns)};
        tiles.resize(map.size.area());
        map.projection.cell = sheet->tile_size();
        map.layers.push_back(
            {.name = "tiles",
             .tiles = std::make_shared<Tilemap>(Tilemap::from_grid(sheet, map.size, tiles))});
    }
    return tileset;
}

DiffOptions diff_options_for(const World& world, const PictureOptions& options) {
    DiffOptions compared{options.content};
    if (options.region && !world.maps.empty())
        compared.area =
            options.region->moved(MapPicture(world, {.load = options.load}).area().origin());
    return compared;
}

}  // namespace rastile::golden
