#include <algorithm>
#include <utility>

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

bool is_backup(const fs::path& file) {
    const std::string name = lower_case(file.filename().string());
    return name.ends_with('~') || name.ends_with(".bak") || name.ends_with(".orig") ||
           name.ends_with(".backup.ldtk") || name.starts_with("._");
}

/// LDtk keeps the backups of `game.ldtk` in `game/backups`.
bool is_skipped(const FileSource& files, const fs::path& folder) {
    const std::string name = folder.filename().string();
    return name.starts_with('.') || name == "node_modules" ||
           (name == "backups" && files.exists(folder.parent_path().concat(".ldtk")));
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
    if (is_backup(file)) return FileKind::other;
    // Until it is read it goes by its name, so that an unreadable file is found, and then reported.
    FileKind kind = kind_by_name(file);
    Diagnostics ignored;
    attempt(ignored, [&] {
        if (kind == FileKind::other && !starts_like_markup(source_or_disk(options.files), file))
            return;
        const ParsedFile parsed = parse_file(file, options);
        kind = parsed.kind();
        if (kind == FileKind::tiled_map && is_rule_map(parsed)) kind = FileKind::other;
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
