#include <algorithm>
#include <array>
#include <utility>

#include "core/path_pattern.hpp"
#include "core/spelling.hpp"
#include "tiled/node.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile {
namespace {
namespace fs = std::filesystem;

/// Spares reading all of each image, sound and archive.
bool starts_like_markup(const FileSource& files, const fs::path& file) {
    const SourceText start(files.read_start(file, 128), {});
    const std::size_t first = start.text().find_first_not_of(" \t\r\n");
    return first != std::string::npos && start.text().find_first_of("<{/") == first;
}

/// What editors, merges, downloads and file servers leave beside a file.
bool is_leftover(const fs::path& file) {
    const std::string name = lower_case(file.filename().string());
    constexpr std::array globs{".*?.*",
                               "*~",
                               "#*#",
                               "~$*",
                               "*.bak",
                               "*.orig",
                               "*.old",
                               "*.tmp",
                               "*.backup.ldtk",
                               "*conflicted copy*",
                               "*.sync-conflict-*"};
    constexpr std::array merge_globs{"*_BACKUP_[0-9]*", "*_BASE_[0-9]*", "*_LOCAL_[0-9]*",
                                     "*_REMOTE_[0-9]*"};
    const auto matches = [](const auto& all, const std::string& text) {
        return std::ranges::any_of(all, [&](const char* glob) { return matches_glob(glob, text); });
    };
    // Such as `town.tmx.r12`, or the `town.tmx.AbCdEf` of a save that Tiled never finished.
    const bool has_second_ending = kind_by_name(file.stem()) != FileKind::other &&
                                   kind_by_name(file) == FileKind::other &&
                                   !name.ends_with(".json") && !name.ends_with(".xml");
    return has_second_ending || matches(globs, name) ||
           matches(merge_globs, file.filename().string());
}

/// LDtk keeps the backups of `game.ldtk` in `game/backups`.
bool is_skipped(const FileSource& files, const fs::path& folder) {
    constexpr std::array<std::string_view, 6> foreign{"node_modules", "__macosx",
                                                      "$recycle.bin", "system volume information",
                                                      "lost+found",   "@eadir"};
    const std::string name = lower_case(folder.filename().string());
    return name.starts_with('.') || std::ranges::count(foreign, name) != 0 ||
           (name == "backups" && files.exists(folder.parent_path().concat(".ldtk")));
}

/// Translation memories are `.tmx` too, and robot simulators' worlds are `.world`.
bool is_foreign_xml(const ParsedFile& file) {
    if (file.xml() == nullptr) return false;
    file.check();
    const std::string_view root = file.xml()->document_element().name();
    return root != "map" && root != "tileset" && root != "template";
}

/// A rule map has layers such as `input_Ground` or `inputnot2_Ground`, and `output_Walls`.
void note_rule_layers(const tiled::Node& parent, int depth, bool& has_input, bool& has_output) {
    for (const char* const element : {"layer", "objectgroup", "group"}) {
        for (const tiled::Node& layer : parent.children(element, "layers")) {
            const std::string name = lower_case(layer.text("name"));
            const bool has_target = name.find('_') != std::string::npos;
            has_input = has_input || (has_target && name.starts_with("input"));
            has_output = has_output || (has_target && name.starts_with("output"));
            if (depth > 0) note_rule_layers(layer, depth - 1, has_input, has_output);
        }
        if (parent.json()) return;
    }
}

bool is_rule_map(const ParsedFile& file) {
    bool has_input = false;
    bool has_output = false;
    constexpr int deepest = 8;
    note_rule_layers(tiled::Document(file).root(), deepest, has_input, has_output);
    return has_input && has_output;
}

FileKind kind_in_folder(const fs::path& file, const LoadOptions& options) {
    if (is_leftover(file)) return FileKind::other;
    // Until it is read it goes by its name, so that an unreadable file is found, and then reported.
    FileKind kind = kind_by_name(file);
    Diagnostics ignored;
    attempt(ignored, [&] {
        if (kind == FileKind::other && !starts_like_markup(source_or_disk(options.files), file))
            return;
        const ParsedFile parsed = parse_file(file, options);
        kind = parsed.kind();
        if (is_foreign_xml(parsed) || (kind == FileKind::tiled_map && is_rule_map(parsed)))
            kind = FileKind::other;
    });
    return kind;
}

void search_folder(const fs::path& folder, const LoadOptions& options,
                   std::vector<FoundFile>& found, std::vector<FoundFile>* other_json) {
    const FileSource& files = source_or_disk(options.files);
    for (const FileSource::Entry& entry : files.list(folder)) {
        const fs::path path = folder / entry.name;
        if (entry.type == FileType::folder && !entry.is_link && !is_skipped(files, path))
            search_folder(path, options, found, other_json);
        if (entry.type != FileType::file) continue;
        const FileKind kind = kind_in_folder(path, options);
        if (kind != FileKind::other) {
            found.push_back({path, kind});
        } else if (other_json != nullptr && lower_case(path.extension().string()) == ".json") {
            other_json->push_back({path, kind});
        }
    }
}

}  // namespace

fs::path find_nearest(const FileSource& files, const fs::path& folder,
                      bool (*is_wanted)(std::string_view name)) {
    std::error_code ignored;
    fs::path shown = folder;
    for (fs::path at = fs::absolute(folder / ".", ignored).lexically_normal().parent_path();;
         at = at.parent_path(), shown /= "..") {
        for (const std::string& name : files.file_names(at)) {
            if (is_wanted(name)) return (shown / name).lexically_normal();
        }
        if (!at.has_relative_path() || files.exists(at / ".git")) return {};
    }
}

std::vector<FoundFile> find_files(const fs::path& folder, const LoadOptions& options,
                                  std::vector<FoundFile>* other_json) {
    std::vector<FoundFile> found;
    search_folder(folder, options, found, other_json);
    std::sort(found.begin(), found.end(),
              [](const FoundFile& a, const FoundFile& b) { return a.path < b.path; });
    return found;
}

}  // namespace rastile
