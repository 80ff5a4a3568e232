#include "output_names.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/spelling.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::cli {
namespace {

std::filesystem::path full_path(const std::filesystem::path& path) {
    return std::filesystem::absolute(path).lexically_normal();
}

std::filesystem::path shared_folder(const std::filesystem::path& a,
                                    const std::filesystem::path& b) {
    std::filesystem::path shared;
    const auto end = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first;
    for (auto part = a.begin(); part != end; ++part) shared /= *part;
    return shared;
}

std::vector<std::filesystem::path> drawable_files(const std::filesystem::path& folder,
                                                  const Limits& limits) {
    std::vector<std::filesystem::path> files;
    for (auto& [path, kind] : find_files(folder, {.limits = limits})) {
        if (kind == FileKind::tiled_map || kind == FileKind::tiled_world ||
            kind == FileKind::ldtk_project || kind == FileKind::scene) {
            files.push_back(std::move(path));
        }
    }
    if (!files.empty()) return files;
    throw Error("nothing-to-render", "there is no map, world or scene in or below this folder",
                "name the folder that holds the maps", {folder.string()});
}

}  // namespace

std::vector<RenderJob> mirrored_jobs(const std::vector<std::string>& inputs,
                                     const std::filesystem::path& out_dir, const Limits& limits) {
    std::map<std::filesystem::path, std::filesystem::path> files;  // As typed, by the full path.
    std::filesystem::path root;
    for (const std::filesystem::path input : inputs) {
        std::error_code absent;
        const bool is_folder = std::filesystem::is_directory(input, absent);
        for (const auto& file : is_folder ? drawable_files(input, limits) : std::vector{input}) {
            files.emplace(full_path(file), file);
        }
        const auto folder = full_path(is_folder ? input / "" : input).parent_path();
        root = root.empty() ? folder : shared_folder(root, folder);
    }

    // Letter case is ignored, since on some systems two such names are one file.
    const auto stem_of = [](std::filesystem::path path) { return path.replace_extension(); };
    std::map<std::string, int> stems;
    for (const auto& file : files) ++stems[lower_case(stem_of(file.first).string())];
    std::set<std::string> taken;
    std::vector<RenderJob> jobs;
    for (const auto& [full, typed] : files) {
        const bool shares_stem = stems[lower_case(stem_of(full).string())] > 1;
        const std::string wanted =
            (shares_stem ? full : stem_of(full)).lexically_relative(root).string();
        std::string name = wanted;
        for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy) {
            name = wanted + '-' + std::to_string(copy);
        }
        jobs.push_back({typed, out_dir / (name + ".png")});
    }
    return jobs;
}

}  // namespace rastile::cli
