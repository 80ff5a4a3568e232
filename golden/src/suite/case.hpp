#pragma once
#include <memory>
#include <rastile/golden/compare.hpp>
#include <rastile/runtime/map_picture.hpp>

namespace rastile::golden {

/// What an entry of a suite says of each of its cases.
struct CaseSettings {
    std::filesystem::path game;  ///< Empty unless the case plays a replay.
    PictureOptions picture;
    std::vector<int> frames;  ///< Rising. If empty, there is one picture, with the case's name.
    std::optional<std::int64_t> max_cell_visits;
    int timeout_seconds = 0;  ///< For each run of a game.
    Tolerance tolerance;
    Location where;  ///< In the suite file.
    /// Then not every input need have each layer that is named, or be a scene.
    bool from_glob = false;
    /// Whether changes are listed only in the layers and the region that the picture shows.
    bool narrows_changes = false;
};

/// One input, and what is to be checked of it. A suite holds all its cases, so each is small.
struct Case {
    std::string name;
    /// From the working folder. Of a game, its replay. A `path` would also store each of its parts.
    std::filesystem::path::string_type file;
    std::shared_ptr<const CaseSettings> settings;
    std::string level;  ///< Of an LDtk project that a glob found: the level's `map_path`.
    std::string level_iid;
    bool shares_project = false;  ///< Other cases may show levels of the same project.
    bool is_tileset = false;      ///< Only `rastile diff` has such cases.
    std::filesystem::path::string_type moved_from;  ///< Its path on the old side, if another.
    /// If not empty, why the input's cases could not be found. Its baselines are then not orphans.
    std::string failure;

    [[nodiscard]] std::filesystem::path input() const { return file; }
    [[nodiscard]] std::string picture_name(int frame) const {
        return settings->frames.empty() ? name : name + '@' + std::to_string(frame);
    }
    [[nodiscard]] std::vector<std::string> picture_names() const;
    [[nodiscard]] std::string budget_name() const { return name + "@cell-visits"; }
};

/// The case of one level of the LDtk project that `whole` stands for.
[[nodiscard]] Case level_case(const Case& whole, const Map& level);

/// A path without its extension, as a case's name.
[[nodiscard]] std::string name_for_input(std::filesystem::path path);

}  // namespace rastile::golden
