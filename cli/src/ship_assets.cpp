#include "ship_assets.hpp"

#include <rastile/runtime/film.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/file_source.hpp"
#include "core/json.hpp"
#include "phrases.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::cli {
namespace {
namespace fs = std::filesystem;

/// A folder of the disk under another name, alone, and without its rules for validation.
class ShippedFolder final : public FileSource {
public:
    explicit ShippedFolder(const Path& assets) : assets_(assets), root_(assets) {
        root_ += ".shipped";
        add(root_);
    }

    [[nodiscard]] const Path& assets() const { return assets_; }
    [[nodiscard]] const Path& root() const { return root_; }
    /// The path here of a file on the disk.
    [[nodiscard]] Path moved(const Path& file) const {
        return root_ / key(file).lexically_relative(assets_);
    }
    /// The file on the disk that a path here stands for.
    [[nodiscard]] Path original(const Path& path) const {
        return (assets_ / key(path).lexically_relative(root_)).lexically_normal();
    }

    std::string read(const Path& file, const Limits& limits) const override {
        return disk_.read(exists(file) ? original(file) : Path(), limits);
    }
    FileType type(const Path& path) const override {
        if (folders_.contains(key(path))) return FileType::folder;
        return files_.contains(key(path)) ? FileType::file : FileType::missing;
    }
    std::vector<Entry> list(const Path& folder) const override {
        const auto found = folders_.find(key(folder));
        return found != folders_.end() ? found->second : std::vector<Entry>();
    }
    std::string stamp(const Path& file) const override {
        return is_file(file) ? disk_.stamp(original(file)) : "";
    }

private:
    static Path key(const Path& path) { return (path / "").lexically_normal().parent_path(); }

    void add(const Path& folder) {
        // What holds the folder is there too, so that a name in the wrong case can be looked up.
        for (Path above = folder; above.has_relative_path();) {
            above = above.parent_path();
            folders_.try_emplace(above);
        }
        std::vector<Entry>& entries = folders_[folder];
        for (Entry& entry : disk_.list(original(folder))) {
            if (entry.name == "rastile-rules.json" || entry.name == ".git") continue;
            const Path path = folder / entry.name;
            if (entry.type == FileType::folder) {
                add(path);
            } else if (entry.type == FileType::file) {
                files_.insert(path);
            } else {
                throw Error("missing-file", "this is a broken link, or not a file",
                            "remove it from the assets", {original(path).string()});
            }
            entry.is_link = false;
            entries.push_back(std::move(entry));
        }
    }

    const FileSource& disk_ = source_or_disk(nullptr);
    Path assets_;
    Path root_;
    std::set<Path> files_;
    std::map<Path, std::vector<Entry>> folders_;
};

Validation validate_files(std::span<const fs::path> paths, const FileSource* files) {
    const auto load_scene = [](const fs::path& file, const LoadOptions& loading) {
        (void)load_film(file, loading);
    };
    return validate(paths, {.load_scene = load_scene, .files = files});
}

Diagnostic outside_assets(Location where, std::string message) {
    return {Severity::error, "outside-assets", std::move(where), std::move(message),
            "move it into the assets, and name it by a relative path that stays in them"};
}

/// Maps take their classes from the nearest Tiled project, without naming it.
bool defines_classes(const fs::path& file) {
    if (file.extension() != ".tiled-project") return false;
    const JsonDocument project(file);
    return project.root()["propertyTypes"].items().size() > 0;
}

/// Adds what goes wrong with `inputs` only in the shipped folder.
void add_shipping_faults(const ShippedFolder& shipped, std::span<const fs::path> inputs,
                         Diagnostics& all) {
    std::vector<fs::path> moved;
    for (const fs::path& input : inputs) {
        const bool is_ignored = validate_files({&input, 1}, nullptr).files == 0;
        if (!is_ignored) moved.push_back(shipped.moved(input));
    }
    for (Diagnostic& found : validate_files(moved, &shipped).diagnostics) {
        found.where.file = shipped.original(found.where.file).string();
        found.message = replaced(found.message, shipped.root().string(), shipped.assets().string());
        const auto is_there = [&](const Diagnostic& other) {
            return other.where.file == found.where.file && other.where.line == found.where.line &&
                   other.code == found.code;
        };
        if (found.code == "path-case") {
            std::erase_if(all, [&](const Diagnostic& other) {
                return is_there(other) && other.severity == Severity::warning;
            });
            found.severity = Severity::error;
            all.push_back(found);
        } else if (found.code == "missing-file" ||
                   (found.code == "property-file" && std::ranges::none_of(all, is_there))) {
            all.push_back(outside_assets(
                found.where, replaced(found.message, "is missing", "is outside the assets")));
        }
    }
}

}  // namespace

Validation validate_for_shipping(const fs::path& assets) {
    const ShippedFolder shipped((absolute(assets) / "").lexically_normal().parent_path());
    std::vector<fs::path> inputs;
    for (const FoundFile& found : find_files(shipped.root(), {.files = &shipped})) {
        if (found.kind != FileKind::ldtk_level) inputs.push_back(shipped.original(found.path));
    }
    const FileRecorder recorder;
    Validation result = validate_files(inputs, &recorder);
    if (has_errors(result.diagnostics)) return result;

    add_shipping_faults(shipped, inputs, result.diagnostics);
    for (const fs::path& file : recorder.files_read()) {
        if (shipped.is_file(shipped.moved(file)) || !defines_classes(file)) continue;
        result.diagnostics.push_back(outside_assets(
            {file.string()}, "the maps' classes are in this file, outside the assets"));
    }
    return result;
}

}  // namespace rastile::cli
