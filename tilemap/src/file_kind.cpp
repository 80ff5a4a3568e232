#include "tilemap/file_kind.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <array>
#include <utility>

#include "core/spelling.hpp"

namespace rastile {
namespace {

/// An element can take sixteen times the memory of its text.
void check_tree_size(const SourceText& source, const Limits& limits) {
    constexpr std::int64_t bytes_a_part = 64;
    const std::string& text = source.text();
    constexpr std::int64_t shortest_part = 4;  // As in `<a/>`.
    if (std::ssize(text) / shortest_part * bytes_a_part <= limits.expanded_bytes) return;
    std::int64_t parts = 0;
    for (const char mark : {'<', '='}) {
        for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + 1))
            ++parts;
    }
    if (parts * bytes_a_part <= limits.expanded_bytes) return;
    throw Error("limit-exceeded",
                fmt::format("the file's elements take more than the limit of {} bytes",
                            limits.expanded_bytes),
                "raise the limit with --max-bytes", source.locate(0));
}

void parse_xml(const SourceText& source, const Limits& limits, pugi::xml_document& xml) {
    check_tree_size(source, limits);
    const std::string& text = source.text();
    const pugi::xml_parse_result result =
        xml.load_buffer(text.data(), text.size(),
                        pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
        const auto offset = static_cast<std::size_t>(result.offset);
        throw source.syntax_error(offset + 1 >= text.size() ? offset + 1 : offset,
                                  "invalid XML: " + lower_case(result.description()));
    }
    if (const pugi::xml_node extra = xml.document_element().next_sibling()) {
        throw source.syntax_error(extra.offset_debug(),
                                  "invalid XML: there is a second root element");
    }
}

FileKind kind_of_xml(pugi::xml_node root) {
    const std::string_view name = root.name();
    // Other formats have roots of these names too.
    if (name == "map" && (root.attribute("tilewidth") || root.attribute("orientation")))
        return FileKind::tiled_map;
    if (name == "tileset" && (root.attribute("tilewidth") || root.attribute("source") ||
                              root.child("image") || root.child("tile").child("image")))
        return FileKind::tiled_tileset;
    return name == "template" && root.child("object") ? FileKind::tiled_template : FileKind::other;
}

FileKind kind_of_json(Json root, bool is_broken) {
    if (!root.is(JsonKind::object)) return FileKind::other;
    const auto has = [&](std::string_view key) { return !root[key].is(JsonKind::absent); };
    const auto has_list = [&](std::string_view key) { return root[key].is(JsonKind::array); };
    const auto has_item_with = [&](std::string_view list, std::string_view key) {
        if (!has_list(list)) return false;
        for (const Json item : root[list].items()) {
            if (item.is(JsonKind::object) && item[key]) return true;
        }
        return false;
    };
    const std::string_view type = root["type"].is(JsonKind::string) ? root["type"].as_string() : "";

    if (has("layerInstances")) return FileKind::ldtk_level;
    if (has("jsonVersion") && (has("defs") || has("levels"))) return FileKind::ldtk_project;
    // Tiled sorts its keys, so a broken file shows those that are early in the alphabet.
    if (has("compressionlevel") || (type == "map" && has("tilewidth")) ||
        (has_list("layers") && (type == "map" || (is_broken && has("height")) ||
                                ((has("orientation") || has("infinite") || has("tilesets")) &&
                                 (is_broken || has("tilewidth") || has("tileheight")))))) {
        return FileKind::tiled_map;
    }
    if ((has("tilewidth") || is_broken) &&
        (type == "tileset" || has("tilecount") || has("imagewidth")))
        return FileKind::tiled_tileset;
    if (type == "template" && has("object")) return FileKind::tiled_template;
    if (has_item_with("maps", "fileName") || has_item_with("patterns", "regexp") ||
        (type == "world" && (has("maps") || has("patterns")))) {
        return FileKind::tiled_world;
    }
    if (has("propertyTypes") || has("automappingRulesFile")) return FileKind::tiled_project;
    const bool has_things = has_list("actors") || has_list("cameras") || has_list("texts") ||
                            has_item_with("maps", "file");
    const bool is_scene =
        has("version") ? !root["version"].is(JsonKind::string) && (has_list("size") || has_things)
                       : has_list("size") && has_things;
    return is_scene ? FileKind::scene : FileKind::other;
}

/// Tiled's JavaScript export is its JSON inside a call. Blanking the call keeps lines and columns.
std::string without_javascript_call(std::string bytes) {
    const std::size_t start = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    if (!std::string_view(bytes).substr(start).starts_with("(function(name,data)")) return bytes;
    const std::size_t first = bytes.find('{', bytes.find("})("));
    const std::size_t last = bytes.rfind('}');
    for (std::size_t at = start; first != std::string::npos && at < bytes.size(); ++at) {
        if ((at < first || at > last) && bytes[at] != '\n') bytes[at] = ' ';
    }
    return bytes;
}

/// TypeScript shares the extension of tilesets.
bool is_typescript(const SourceText& source) {
    const std::string& text = source.text();
    return lower_case(source.file()).ends_with(".tsx") && !text.empty() &&
           !text.starts_with("<?") && !text.starts_with("version ") &&
           text.find("<tileset") == std::string::npos;
}

}  // namespace

FileKind kind_by_name(const std::filesystem::path& file) {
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
    const std::string name = lower_case(file.string());
    for (const auto& [ending, kind] : endings) {
        if (name.ends_with(ending)) return kind;
    }
    return FileKind::other;
}

std::string_view describe(FileKind kind) noexcept {
    constexpr std::array<std::string_view, 9> names{
        "a file of another kind", "a Tiled map",        "a Tiled tileset",
        "a Tiled template",       "a Tiled world",      "a Tiled project",
        "an LDtk project",        "an LDtk level file", "a scene file"};
    return names[static_cast<std::size_t>(kind)];
}

ParsedFile::ParsedFile(SourceText source, const Limits& limits) {
    const std::size_t start = source.text().find_first_not_of(" \t\r\n");
    if (start != std::string::npos && source.text()[start] == '<') {
        source_ = std::make_shared<SourceText>(std::move(source));
        xml_ = std::make_shared<pugi::xml_document>();
        attempt(errors_, [&] { parse_xml(*source_, limits, *xml_); });
        kind_ = kind_of_xml(xml_->document_element());
    } else {
        json_ = std::make_shared<JsonDocument>(std::move(source), limits, &errors_);
        source_ = {json_, &json_->source()};
        kind_ = kind_of_json(json_->root(), !errors_.empty());
    }
    if (kind_ == FileKind::other && !is_typescript(*source_)) kind_ = kind_by_name(source_->file());
}

void ParsedFile::check() const {
    if (!errors_.empty()) throw Error(errors_);
}

Json ParsedFile::json() const {
    if (!json_) throw source_->syntax_error(source_->text().find('<'), "this is not JSON");
    check();
    return json_->root();
}

ParsedFile parse_file(const std::filesystem::path& file, const LoadOptions& options) {
    const FileSource& files = source_or_disk(options.files);
    if (files.type(file) == FileType::device) {
        throw Error("unreadable-file", "this is a device, not a file", "name a file or a pipe",
                    {file.string()}, Failure::cannot_run);
    }
    return {{without_javascript_call(files.read(file, options.limits)), file.string()},
            options.limits};
}

}  // namespace rastile
