#pragma once
#include <rastile/golden/suite.hpp>

#include "suite/case.hpp"

namespace rastile::golden {

/// True if there are no filters, or one matches the name, the case before its `@`, or a folder.
[[nodiscard]] bool passes_filters(std::string_view name, const std::vector<std::string>& filters);

/// Those that the filters and the shard choose. Throws `no-cases` if the filters choose none.
[[nodiscard]] std::vector<const Case*> select_cases(const std::vector<Case>& cases,
                                                    const SuiteOptions& options);

/// A failure for each baseline that no case has, sorted by name.
[[nodiscard]] std::vector<Result> find_orphans(const std::vector<Case>& cases,
                                               const std::filesystem::path& file,
                                               const std::filesystem::path& out);

/// Removes the baselines that no case has and that pass the filters, and gives their names.
std::vector<std::string> prune_orphans(const std::vector<Case>& cases,
                                       const std::filesystem::path& file,
                                       const std::vector<std::string>& filters);

/// Throws `bad-argument` on a shard that does not exist, or on pruning in a shard.
void check_selection(const SuiteOptions& options);

/// For a filter that matches none of `names`.
[[nodiscard]] std::string filter_remedy(const std::string& filter,
                                        const std::vector<std::string>& names);

}  // namespace rastile::golden
