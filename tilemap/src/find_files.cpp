#include <algorithm>
#include <fstream>
#include <utility>

#include "core/spelling.hpp"
#include "tiled/node.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile {
namespace {
namespace fs = std::filesystem;

/// Spares reading all of each image, sound and archive.
bool starts_like_markup(const fs::path& file) {
    std::string start(128, '\0');
    std::ifstream stream(file, std::ios::binary);
    start.resize(stream.read(start.data(), std::ssize(start)).gcount());
    start = decode_text(std::move(start));
    const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xC3\xAF\xC2");
    return first != std::string::npos && std::string_view("<{/").find(start[first]) != start.npos;
}

bool is_backup(const fs::path& file) {
    const std::string name = lower_case(file.filename().string());
    return name.ends_with('~') || name.ends_with(".bak") || name.ends_with(".orig") ||
           name.ends_with(".backup.ldtk") || name.starts_with("._");
}

/// LDtk keeps the backups of `game.ldtk` in `game/backups`.
bool is_passed_over(const fs::path& folder) {
    const std::string name = folder.filename().string();
    std::error_code ignored;
    return name.starts_with('.') || name == "node_modules" ||
           (name == "backups" && fs::exists(folder.parent_path().concat(".ldtk"), ignored));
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

bool is_rule_map(SourceText source, const Limits& limits) {
    const std::string& text = source.text();
    if (text.find("utput") == std::string::npos && text.find("UTPUT") == std::string::npos)
        return false;
    bool has_input = false;
    bool has_output = false;
    constexpr int deepest = 8;
    note_rule_layers(tiled::Document(std::move(source), limits).root(), deepest, has_input,
                     has_output);
    return has_input && has_output;
}

FileKind kind_in_folder(const fs::path& file, const Limits& limits) {
    // Until it is read it goes by its name, so that a broken file is found, and then reported.
    FileKind kind = file_kind(SourceText({}, file.string()));
    if (is_backup(file) || (kind == FileKind::other && !starts_like_markup(file))) {
        return FileKind::other;
    }
    Diagnostics ignored;
    attempt(ignored, [&] {
        SourceText source = read_input(file, limits);
        kind = file_kind(source);
        if (kind == FileKind::tiled_map && is_rule_map(std::move(source), limits))
            kind = FileKind::other;
    });
    return kind;
}

void search_folder(const fs::path& folder, const Limits& limits, std::vector<FoundFile>& found,
                   std::vector<FoundFile>* other_json) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code ignored;
        const fs::path& path = entry->path();
        if (entry->is_directory(ignored)) {
            if (!entry->is_symlink(ignored) && !is_passed_over(path))
                search_folder(path, limits, found, other_json);
        } else if (entry->is_regular_file(ignored)) {
            const FileKind kind = kind_in_folder(path, limits);
            if (kind != FileKind::other) {
                found.push_back({path, kind});
            } else if (other_json != nullptr && lower_case(path.extension().string()) == ".json") {
                other_json->push_back({path, kind});
            }
        }
    }
    if (!error) return;
    throw Error("unreadable-file", "cannot list the folder: " + error.message(),
                "name a folder that this user may read", {folder.string()}, Failure::cannot_run);
}

}  // namespace

fs::path find_nearest(const fs::path& folder, bool (*is_wanted)(std::string_view name)) {
    std::error_code error;
    fs::path shown = folder;
    for (fs::path at = fs::absolute(folder / ".", error).lexically_normal().parent_path();;
         at = at.parent_path(), shown /= "..") {
        fs::path found;
        for (fs::directory_iterator entry(at, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            const fs::path name = entry->path().filename();
            if (!is_wanted(name.string())) continue;
            std::error_code ignored;
            if (entry->is_regular_file(ignored) && (found.empty() || name < found)) found = name;
        }
        if (!found.empty()) return (shown / found).lexically_normal();
        if (!at.has_relative_path() || fs::exists(at / ".git", error)) return {};
    }
}

std::vector<FoundFile> find_files(const fs::path& folder, const Limits& limits,
                                  std::vector<FoundFile>* other_json) {
    std::vector<FoundFile> found;
    search_folder(folder, limits, found, other_json);
    std::sort(found.begin(), found.end(),
              [](const FoundFile& a, const FoundFile& b) { return a.path < b.path; });
    return found;
}

}  // namespace rastile
