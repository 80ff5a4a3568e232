#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/tilemap/map.hpp>

#include <filesystem>
#include <functional>
#include <span>

namespace rastile {

struct ValidateOptions {
    /// The rules file. By default, the nearest `rastile-rules.json` in each file's folder or above.
    std::filesystem::path rules;
    std::filesystem::path project;  ///< As in `LoadOptions`.
    Limits limits;
    int threads = 0;  ///< 0 uses every core. It does not change the result.
    /// A callback that loads a scene file and throws if it is invalid, usually by calling
    /// `load_film`. Several threads can call it at once. If it is not set, scene files are skipped.
    std::function<void(const std::filesystem::path&, const LoadOptions&)> load_scene;
    const FileSource* files = nullptr;  ///< As in `LoadOptions`.
    /// Runs LDtk's auto-layer rules, and reports the saved tiles that differ from their result.
    bool rerun_rules = false;
};

/// A file that was checked, and has problems of its own or in the files that it needs.
struct FaultyInput {
    std::filesystem::path file;
    std::vector<std::size_t> diagnostics;  ///< Indices into `Validation::diagnostics`.
};

struct Validation {
    Diagnostics diagnostics;  ///< Sorted by file and line, without duplicates.
    int files = 0;            ///< How many files were checked, not counting their dependencies.
    bool complete = true;     ///< False if one of the given paths could not be read.
    std::vector<FaultyInput> faulty;
};

/// Checks maps, tilesets, templates, worlds, projects and scene files, or folders of them. Returns
/// all the problems that one pass can find. Invalid input is reported, never thrown.
[[nodiscard]] Validation validate(std::span<const std::filesystem::path> paths,
                                  const ValidateOptions& options = {});

}  // namespace rastile
