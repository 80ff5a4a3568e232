#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/tilemap/map.hpp>

#include <filesystem>
#include <functional>
#include <span>

namespace rastile {

struct ValidateOptions {
    /// By default, each file follows the nearest `rastile-rules.json` in its folder or above it.
    std::filesystem::path rules;
    std::filesystem::path project;  ///< As in `LoadOptions`.
    Limits limits;
    int threads = 0;  ///< 0 uses every core. It does not change the result.
    /// Loads a scene file, which this layer cannot, and throws what is wrong with it: usually
    /// `load_film`. Several threads can call it at once. Without it, scene files are passed over.
    std::function<void(const std::filesystem::path&, const LoadOptions&)> load_scene;
    const FileSource* files = nullptr;  ///< As in `LoadOptions`.
};

struct Validation {
    Diagnostics diagnostics;  ///< Each once, sorted by file and line.
    int files = 0;            ///< How many were checked, not counting those that they name.
    bool complete = true;     ///< False if a path that was given could not be read.
};

/// Checks maps, tilesets, templates, worlds, projects and scenes, and folders of them, and gives
/// all the problems that one pass can find. Bad input is reported, never thrown.
[[nodiscard]] Validation validate(std::span<const std::filesystem::path> paths,
                                  const ValidateOptions& options = {});

}  // namespace rastile
