#pragma once
#include <rastile/core/limits.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace rastile::cli {

struct RenderJob {
    std::filesystem::path input;
    std::filesystem::path output;
};

/// A job for each file, and for each map, world and scene in each folder. The outputs mirror the
/// inputs' places below the folder that they share, and no two are the same. Throws `missing-file`
/// or `nothing-to-render`.
[[nodiscard]] std::vector<RenderJob> mirrored_jobs(const std::vector<std::string>& inputs,
                                                   const std::filesystem::path& out_dir,
                                                   const Limits& limits);

}  // namespace rastile::cli
