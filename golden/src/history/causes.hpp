#pragma once
#include <rastile/golden/map_diff.hpp>
#include <rastile/golden/report.hpp>

#include "core/worker_pool.hpp"
#include "golden/old_files.hpp"
#include "suite/case.hpp"

namespace rastile::golden {

/// Gathers the files that results name as causes, and says what changed in each. `case_of` gives
/// the case of a result. If `every_change` is given, it gets each cause's changes, by its file.
[[nodiscard]] std::vector<Cause> describe_causes(
    std::span<const Result> results, const std::function<const Case&(const Result&)>& case_of,
    const OldFiles& old, WorkerPool& pool,
    std::map<std::string, std::vector<Change>>* every_change = nullptr);

}  // namespace rastile::golden
