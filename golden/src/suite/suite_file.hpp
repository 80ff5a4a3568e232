#pragma once
#include "baselines.hpp"
#include "suite/drawing.hpp"

namespace rastile::golden {

struct Suite {
    Store store = Store::png;
    std::vector<Case> cases;  ///< Sorted by name. There is at least one.
};

/// The suite file that a file or a folder stands for.
[[nodiscard]] std::filesystem::path suite_file(const std::filesystem::path& suite);

/// Reads a suite and expands its globs. With `as_store`, its cases must suit that store instead.
[[nodiscard]] Suite load_suite(const std::filesystem::path& file, const LoadOptions& load,
                               Projects& projects, std::optional<Store> as_store = {});

/// It reads no map. A folder with no suite file has PNGs, as `check_baseline` keeps them.
[[nodiscard]] Store store_of_suite(const std::filesystem::path& file);

/// The suite file's text, with its `store` set.
[[nodiscard]] std::string suite_text_with(const std::filesystem::path& file, Store store);

/// A case like `pattern` for each map, LDtk level and scene that the glob finds in `folder`, except
/// the files that one of `exclude` matches. `pattern.name` is a folder for their names, or empty.
[[nodiscard]] std::vector<Case> expand_glob(const Case& pattern,
                                            const std::filesystem::path& folder,
                                            const std::string& glob,
                                            const std::vector<std::string>& exclude,
                                            Projects& projects);

}  // namespace rastile::golden
