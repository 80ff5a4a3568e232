#pragma once
#include <rastile/golden/compare.hpp>
#include <rastile/runtime/map_picture.hpp>

namespace rastile::golden {

/// One input, and what is to be checked of it.
struct Case {
    std::string name;
    std::filesystem::path input;  ///< From the working folder. Of a game, its replay.
    std::filesystem::path game;   ///< Empty unless the case plays a replay.
    PictureOptions picture;
    std::vector<int> frames;  ///< Rising. If empty, there is one picture, with the case's name.
    std::optional<std::int64_t> max_cell_visits;
    int timeout_seconds = 0;  ///< For each run of a game.
    Tolerance tolerance;
    Location where;  ///< In the suite file.

    /// An LDtk level that was read to find the cases, so that a project is read only once.
    std::shared_ptr<const World> level;
    /// If not empty, why the input's cases could not be found. Its baselines are then not orphans.
    std::string failure;

    [[nodiscard]] std::string picture_name(int frame) const {
        return frames.empty() ? name : name + '@' + std::to_string(frame);
    }
    [[nodiscard]] std::vector<std::string> picture_names() const;
    [[nodiscard]] std::string budget_name() const { return name + "@cell-visits"; }
};

/// The suite file that a file or a folder stands for.
[[nodiscard]] std::filesystem::path suite_file(const std::filesystem::path& suite);

/// Reads a suite and expands its globs. The cases are sorted by name, and there is at least one.
[[nodiscard]] std::vector<Case> load_cases(const std::filesystem::path& file,
                                           const LoadOptions& load);

/// A case like `pattern` for each map, LDtk level and scene that the glob finds in `folder`, except
/// the files that one of `exclude` matches. `pattern.name` is a folder for their names, or empty.
[[nodiscard]] std::vector<Case> expand_glob(const Case& pattern,
                                            const std::filesystem::path& folder,
                                            const std::string& glob,
                                            const std::vector<std::string>& exclude);

/// A path without its extension, as a case's name.
[[nodiscard]] std::string name_for_input(std::filesystem::path path);

}  // namespace rastile::golden
