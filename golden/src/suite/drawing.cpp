#include "suite/drawing.hpp"

#include <algorithm>

#include "core/spelling.hpp"
#include "golden/revision.hpp"
#include "tile_words.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::golden {
namespace {

/// A mixture that takes one level's file from the other side is of no use to any other level.
bool is_worth_sharing(const Version& version) {
    return std::ranges::none_of(version.exceptions(), [](const std::filesystem::path& file) {
        return kind_by_name(file) == FileKind::ldtk_level;
    });
}

/// Nothing if the project cannot be shared after all. Reading the level alone then says why.
std::optional<World> shared_level(const Case& one, const Version& version, Projects& projects) {
    if (!one.shares_project || !is_worth_sharing(version)) return {};
    std::shared_ptr<const World> project;
    if (Diagnostics ignored; !attempt(ignored, [&] { project = projects.of(one, version); }))
        return {};
    if (one.level.empty() && one.settings->picture.load.level.empty()) return *project;
    const Map* level = find_level(one, *project);
    if (level == nullptr && !one.level.empty()) {
        throw Error("unknown-level", "the project has no level named " + in_quotes(one.level),
                    "run the suite again", {one.input().string()});
    }
    if (level == nullptr || level->editor != Editor::ldtk) return {};
    World world{project->file, {*level}, {}, level->dependencies};
    world.dependencies.push_back(level->file);
    return world;
}

MapPicture open_case(const Case& one, const Version& version, const Studio& studio,
                     Diagnostics* warnings) {
    PictureOptions options = one.settings->picture;
    options.render = studio.render;
    options.load.warnings = warnings;
    options.load.files = &version;
    const std::filesystem::path input = input_in(one, version);
    if (one.is_tileset)
        return MapPicture(with_tile_chart(load_revision(input, {}, options.load)), options);
    if (auto level = shared_level(one, version, studio.projects))
        return MapPicture(std::move(*level), options);
    if (!one.level.empty()) options.load.level = one.level_iid.empty() ? one.level : one.level_iid;
    return MapPicture(input, options);
}

}  // namespace

std::shared_ptr<const World> Projects::of(const Case& one, const Version& version) {
    constexpr std::size_t most_versions = 6;
    std::unique_lock lock(mutex_);
    // Another thread may still be on the last levels of the project before.
    if (!recent_.empty() &&
        std::ranges::none_of(recent_, [&](const auto& entry) { return entry->file == one.file; })) {
        const auto latest = recent_.front()->file;
        recent_.remove_if([&](const auto& entry) { return entry->file != latest; });
    }
    const CaseSettings* const glob = one.settings->from_glob ? one.settings.get() : nullptr;
    auto known = std::ranges::find_if(recent_, [&](const auto& entry) {
        return entry->file == one.file && entry->glob == glob && entry->version == version;
    });
    if (known == recent_.end()) {
        if (recent_.size() == most_versions) recent_.pop_back();
        known = recent_.insert(recent_.end(), std::make_shared<Entry>());
        (*known)->file = one.file;
        (*known)->glob = glob;
        (*known)->version = version;
    }
    recent_.splice(recent_.begin(), recent_, known);
    const std::shared_ptr<Entry> entry = recent_.front();
    lock.unlock();

    const std::lock_guard loading(entry->loading);
    if (!entry->world && !entry->failure) {
        PictureOptions options = one.settings->picture;
        options.load.level.clear();
        options.load.files = &version;
        options.render.threads = 1;
        // Cases that are written out may each show other layers.
        if (glob == nullptr) options.content = {.ignore_visibility = true, .entities = true};
        try {
            entry->world = std::make_shared<const World>(
                read_world_to_draw(parse_file(input_in(one, version), options.load), options));
        } catch (const Error& error) {
            entry->failure = error;
        }
    }
    if (entry->failure) throw Error(*entry->failure);
    return entry->world;
}

Drawing::Drawing(const Case& one, const Version& version, const Studio& studio,
                 Diagnostics* warnings)
    : source_(open_case(one, version, studio, warnings)) {
    picture = {source_.size(), [this](int top, int wanted) { return source_.rows(top, wanted); }};
    blamer.emplace(source_);
}

std::filesystem::path input_in(const Case& one, const Version& version) {
    return !one.moved_from.empty() && version.is_old(one.input()) ? one.moved_from : one.file;
}

const Map* find_level(const Case& one, const World& project) {
    const std::string& stated = one.settings->picture.load.level;
    auto found = std::ranges::find_if(project.maps, [&](const Map& map) {
        if (!one.level.empty()) return map_path(map) == one.level;
        return map.name == stated || map_path(map) == stated || map.iid == stated;
    });
    if (found == project.maps.end() && !one.level_iid.empty())
        found = std::ranges::find(project.maps, one.level_iid, &Map::iid);
    return found == project.maps.end() ? nullptr : &*found;
}

}  // namespace rastile::golden
