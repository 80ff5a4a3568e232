#pragma once
#include <map>
#include <set>

#include "ldtk/atlas.hpp"
#include "ldtk/values.hpp"

namespace rastile::ldtk {

/// A tileset of the project, whose image is read when it is first wanted.
struct AtlasEntry : Atlas {
    Json json;
    std::filesystem::path image_file;
    bool tried = false;
    Diagnostics errors;  ///< Held, until it is known whether a layer shows its tiles.
    bool is_shown = false;
};

/// A project's `defs`, which its levels refer to by uid.
class Definitions {
public:
    /// Every path in a project is relative to `folder`, even one in a level's own file.
    Definitions(Json defs, std::filesystem::path folder, Reading& reading);

    [[nodiscard]] FileReference file(Json path) const {
        return {path.string_or(), folder_, at(path)};
    }

    /// These throw `dangling-reference`.
    [[nodiscard]] Json layer(Json uid) const;
    [[nodiscard]] Json entity(Json uid) const;
    /// Its image is null for the editor's own icons. One that cannot be read is null to `validate`,
    /// and otherwise all markers.
    [[nodiscard]] const AtlasEntry& atlas(Json uid, bool is_shown = false);
    /// Reports the images that could not be read: as errors, if their tiles are shown.
    void settle_images();

    /// Null if there is no such enum.
    [[nodiscard]] const std::set<std::string_view>* enum_values(std::string_view name) const;
    /// The first tile id that no tileset has.
    [[nodiscard]] std::uint32_t free_id() const noexcept { return free_id_; }

    /// Reads the tilesets that no level needed, and warns of those that nothing names.
    void check_other_tilesets();

private:
    void add_atlas(Json json);
    void load(AtlasEntry& atlas);
    void note_tilesets(Json definition);

    std::filesystem::path folder_;
    Reading& reading_;
    std::map<int, Json> layers_;
    std::map<int, Json> entities_;
    std::map<int, AtlasEntry> atlases_;
    std::set<int> named_tilesets_;
    std::map<std::string_view, std::set<std::string_view>> enums_;
    std::uint32_t free_id_ = 1;
};

}  // namespace rastile::ldtk
