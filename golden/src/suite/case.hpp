#pragma once
#include <memory>
#include <mutex>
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
};

/// One input, and what is to be checked of it. A suite holds all its cases, so each is small.
struct Case {
    std::string name;
    /// From the working folder. Of a game, its replay. A `path` would also store each of its parts.
    std::filesystem::path::string_type file;
    std::shared_ptr<const CaseSettings> settings;
    std::optional<std::size_t> level;  ///< Its place in the LDtk project that a glob found.
    /// If not empty, why the input's cases could not be found. Its baselines are then not orphans.
    std::string failure;

    [[nodiscard]] std::filesystem::path input() const { return file; }
    [[nodiscard]] std::string picture_name(int frame) const {
        return settings->frames.empty() ? name : name + '@' + std::to_string(frame);
    }
    [[nodiscard]] std::vector<std::string> picture_names() const;
    [[nodiscard]] std::string budget_name() const { return name + "@cell-visits"; }
};

/// Keeps the LDtk project that was read last, so that its levels, which are checked one after
/// another, do not each read it again. Any thread may use it.
class LastProject {
public:
    /// Throws as `load_world` does.
    [[nodiscard]] std::shared_ptr<const World> of(const Case& one);

private:
    std::mutex mutex_;
    Case owner_;
    std::shared_ptr<const World> world_;
};

/// The suite file that a file or a folder stands for.
[[nodiscard]] std::filesystem::path suite_file(const std::filesystem::path& suite);

/// Reads a suite and expands its globs. The cases are sorted by name, and there is at least one.
[[nodiscard]] std::vector<Case> load_cases(const std::filesystem::path& file,
                                           const LoadOptions& load, LastProject& project);

/// A case like `pattern` for each map, LDtk level and scene that the glob finds in `folder`, except
/// the files that one of `exclude` matches. `pattern.name` is a folder for their names, or empty.
[[nodiscard]] std::vector<Case> expand_glob(const Case& pattern,
                                            const std::filesystem::path& folder,
                                            const std::string& glob,
                                            const std::vector<std::string>& exclude,
                                            LastProject& project);

/// A path without its extension, as a case's name.
[[nodiscard]] std::string name_for_input(std::filesystem::path path);

}  // namespace rastile::golden
