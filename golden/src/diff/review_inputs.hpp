#pragma once
#include "golden/old_files.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::golden {

/// A file that a review must look at. It may turn out not to differ.
struct ReviewInput {
    std::filesystem::path file;  ///< As a key. A removed file is under its old path.
    FileKind kind = FileKind::other;
    std::filesystem::path moved_from;
    std::filesystem::path only_level;  ///< Of a project that one of its level files stands for.
};

/// The maps and projects at `paths` that can differ; and the tilesets, worlds and scenes that are
/// named or have changed themselves. Moved files are paired. Sorted by path.
[[nodiscard]] std::vector<ReviewInput> find_review_inputs(
    const OldFiles& old, std::span<const std::filesystem::path> paths, const LoadOptions& load);

}  // namespace rastile::golden
