#pragma once
#include <map>
#include <set>

#include "ldtk/values.hpp"

namespace rastile::ldtk {

/// A tileset, whose image is read when it is first wanted.
struct Atlas {
    Json json;
    int uid = 0;
    SheetGrid grid;
    int columns = 0;  ///< A part of a tile counts, unlike in Tiled.
    int rows = 0;
    Tileset tileset;  ///< Its `sheet` is null for as long as `image` is.
    std::shared_ptr<const Image> image;
    std::filesystem::path image_file;
    bool tried = false;

    /// The tile that starts at that pixel of the image, or else `no_tile`.
    [[nodiscard]] Tile tile_at(Point corner) const noexcept;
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
    /// Its image is null if it cannot be read, and for the editor's own icons.
    [[nodiscard]] const Atlas& atlas(Json uid);

    /// Null if there is no such enum.
    [[nodiscard]] const std::set<std::string_view>* enum_values(std::string_view name) const;
    /// The first tile id that no tileset has.
    [[nodiscard]] std::uint32_t free_id() const noexcept { return free_id_; }

    /// Reads the tilesets that no level needed, and warns of those that nothing names.
    void check_other_tilesets();

private:
    void add_atlas(Json json);
    void load(Atlas& atlas);
    void note_tilesets(Json definition);

    std::filesystem::path folder_;
    Reading& reading_;
    std::map<int, Json> layers_;
    std::map<int, Json> entities_;
    std::map<int, Atlas> atlases_;
    std::set<int> named_tilesets_;
    std::map<std::string_view, std::set<std::string_view>> enums_;
    std::uint32_t free_id_ = 1;
};

}  // namespace rastile::ldtk
