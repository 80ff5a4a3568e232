#include "tilemap/file_kind.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/file.hpp"
#include "core/spelling.hpp"

namespace rastile {
namespace {

constexpr auto not_found = std::string_view::npos;

/// What follows the first `end` at or after `from`; empty if there is none.
std::string_view text_after(std::string_view text, std::string_view end, std::size_t from = 0) {
    const std::size_t at = text.find(end, from);
    return at == not_found ? std::string_view() : text.substr(at + end.size());
}

FileKind kind_of_xml(std::string_view text) {
    text = text_after(text, "<");
    while (text.starts_with('?') || text.starts_with('!')) {
        text = text_after(text.starts_with("!--") ? text_after(text, "-->") : text, "<");
    }
    const std::string_view name = text.substr(0, text.find_first_of(" \t\r\n/>"));
    const std::string_view tag = text.substr(0, text.find('>'));
    // Other formats have roots of these names too.
    if (name == "map" &&
        (tag.find("tilewidth") != not_found || tag.find("orientation") != not_found)) {
        return FileKind::tiled_map;
    }
    if (name == "tileset") return FileKind::tiled_tileset;
    const bool is_template = name == "template" && text.find("<object ") != not_found;
    return is_template ? FileKind::tiled_template : FileKind::other;
}

/// The keys of the outermost object, each with the text from its value on.
std::map<std::string_view, std::string_view> outermost_keys(std::string_view text) {
    constexpr std::size_t most_keys = 256;
    std::map<std::string_view, std::string_view> keys;
    std::string_view last_string;
    int depth = 0;
    for (std::size_t at = 0; at < text.size() && keys.size() < most_keys; ++at) {
        const char letter = text[at];
        if (letter == '"') {
            const std::size_t start = ++at;
            while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
            last_string = text.substr(start, at - start);
        } else if (letter == '/') {
            at = text.substr(at).starts_with("/*")
                     ? text.size() - text_after(text, "*/", at + 2).size() - 1
                     : std::min(text.find_first_of("\r\n", at), text.size());
        } else if (letter == ':' && depth == 1) {
            const std::size_t value = text.find_first_not_of(" \t\r\n", at + 1);
            keys[last_string] = text.substr(std::min(value, text.size()));
        } else if (letter == '{' || letter == '[') {
            ++depth;
        } else if (letter == '}' || letter == ']') {
            --depth;
        }
    }
    return keys;
}

FileKind kind_of_json(std::string_view text) {
    const auto keys = outermost_keys(text);
    const auto has = [&](std::string_view key, std::string_view start = {}) {
        const auto found = keys.find(key);
        return found != keys.end() && found->second.starts_with(start);
    };
    const auto mentions = [&](std::string_view word) { return text.find(word) != not_found; };

    if (has("layerInstances")) return FileKind::ldtk_level;
    if (has("jsonVersion") && (has("defs") || has("levels"))) return FileKind::ldtk_project;
    if (has("layers", "[") && (has("tilesets") || has("orientation") || has("infinite") ||
                               has("tilewidth") || has("type", "\"map\""))) {
        return FileKind::tiled_map;
    }
    if (has("type", "\"map\"") && has("tilewidth")) return FileKind::tiled_map;
    // Tiled writes this key first, so it is what a map that is cut off still shows.
    if (has("compressionlevel")) return FileKind::tiled_map;
    if (has("tilewidth") && (has("type", "\"tileset\"") || has("tilecount") || has("imagewidth"))) {
        return FileKind::tiled_tileset;
    }
    if (has("type", "\"template\"") && has("object")) return FileKind::tiled_template;
    if ((has("maps", "[") && mentions("\"fileName\"")) ||
        (has("patterns", "[") && mentions("\"regexp\"")) ||
        (has("type", "\"world\"") && (has("maps") || has("patterns")))) {
        return FileKind::tiled_world;
    }
    if (has("propertyTypes") || has("automappingRulesFile")) return FileKind::tiled_project;
    const bool has_cast = has("actors", "[") || has("cameras", "[") || has("texts", "[") ||
                          (has("maps", "[") && mentions("\"file\""));
    const bool is_scene = has("version") ? !has("version", "\"") && (has("size", "[") || has_cast)
                                         : has("size", "[") && has_cast;
    return is_scene ? FileKind::scene : FileKind::other;
}

FileKind kind_by_name(const SourceText& source) {
    constexpr std::array<std::pair<std::string_view, FileKind>, 11> endings{{
        {".tmx", FileKind::tiled_map},
        {".tmj", FileKind::tiled_map},
        {".tsx", FileKind::tiled_tileset},
        {".tsj", FileKind::tiled_tileset},
        {".tx", FileKind::tiled_template},
        {".tj", FileKind::tiled_template},
        {".world", FileKind::tiled_world},
        {".tiled-project", FileKind::tiled_project},
        {".ldtk", FileKind::ldtk_project},
        {".ldtkl", FileKind::ldtk_level},
        {".scene.json", FileKind::scene},
    }};
    const std::string name = lower_case(source.file());
    // TypeScript shares the extension of tilesets.
    if (name.ends_with(".tsx") && !source.text().starts_with("<?") &&
        source.text().find("<tileset") == not_found && !source.text().starts_with("version ") &&
        !source.text().empty()) {
        return FileKind::other;
    }
    for (const auto& [ending, kind] : endings) {
        if (name.ends_with(ending)) return kind;
    }
    return FileKind::other;
}

}  // namespace

std::string_view describe(FileKind kind) noexcept {
    constexpr std::array<std::string_view, 9> names{
        "a file of another kind", "a Tiled map",        "a Tiled tileset",
        "a Tiled template",       "a Tiled world",      "a Tiled project",
        "an LDtk project",        "an LDtk level file", "a scene file"};
    return names[static_cast<std::size_t>(kind)];
}

SourceText read_input(const std::filesystem::path& file, const Limits& limits) {
    std::error_code ignored;
    const auto status = std::filesystem::status(file, ignored);
    if (is_character_file(status) || is_block_file(status)) {
        throw Error("unreadable-file", "this is a device, not a file", "name a file or a pipe",
                    {file.string()}, Failure::cannot_run);
    }
    return {read_file(file, limits), file.string()};
}

FileKind file_kind(const SourceText& source) {
    const std::string_view text = source.text();
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    FileKind kind = FileKind::other;
    if (start != not_found && text[start] == '<') kind = kind_of_xml(text);
    if (start != not_found && (text[start] == '{' || text[start] == '/')) kind = kind_of_json(text);
    return kind != FileKind::other ? kind : kind_by_name(source);
}

FileKind file_kind(const std::filesystem::path& file, const Limits& limits) {
    return file_kind(read_input(file, limits));
}

}  // namespace rastile
