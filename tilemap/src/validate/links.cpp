#include "validate/links.hpp"

#include <fmt/core.h>

#include "core/attempt.hpp"
#include "core/spelling.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::validation {
namespace {

/// Empty unless the property holds a string or a whole number.
std::string link_text(const Property& property) {
    if (const auto* number = std::get_if<std::int64_t>(&property.value))
        return std::to_string(*number);
    const auto* text = std::get_if<std::string>(&property.value);
    return text != nullptr ? *text : std::string();
}

void break_link(LinkEnd& end, const Property& property, const std::string& fault,
                std::string remedy) {
    end = {.problem = fmt::format("the property {} is {}, which {}", in_quotes(property.name),
                                  in_quotes(link_text(property)), fault),
           .remedy = std::move(remedy)};
}

}  // namespace

bool is_filled_in(const Property* property) {
    if (property == nullptr || property->value.index() == 0) return false;
    if (const auto* text = std::get_if<std::string>(&property->value)) return !text->empty();
    const auto* members = std::get_if<Properties>(&property->value);
    if (members != nullptr && property->kind == PropertyKind::list) return !members->empty();
    return property->kind != PropertyKind::reference || link_text(*property) != "0";
}

std::optional<std::filesystem::path> Links::find_file(const Map& from, const Property& property) {
    // A file property is already relative to where we are.
    const auto folder = property.kind == PropertyKind::file ? "" : from.file.parent_path();
    for (const char* const extension : {"", ".tmx", ".tmj", ".json"}) {
        auto file = reading_.find({link_text(property) + extension, folder});
        if (file && reading_.files().is_file(*file)) return file;
    }
    return std::nullopt;
}

void Links::find_map(const Map& from, const Property& property, LinkEnd& end) {
    if (from.editor == Editor::ldtk) {
        if (own_maps_.empty()) {
            for (const Map& map : world_.maps)
                own_maps_.insert({{map.name, &map}, {map.iid, &map}});
        }
        if (const auto level = own_maps_.find(link_text(property)); level != own_maps_.end()) {
            end.map = level->second;
            return;
        }
    }
    const std::optional<std::filesystem::path> file = find_file(from, property);
    if (!file) {
        return break_link(end, property, "names no map",
                          from.editor == Editor::ldtk ? "give a level's identifier"
                                                      : "give a map's path, relative to this one");
    }
    const bool is_new = !files_.contains(*file);
    std::optional<World>& known = files_[*file];
    if (is_new) {
        // A broken map is reported when it is checked itself.
        Diagnostics ignored;
        attempt(ignored, [&] {
            const ParsedFile parsed = parse_file(*file, reading_.options());
            const FileKind kind = parsed.kind();
            const bool holds_maps = kind == FileKind::tiled_map || kind == FileKind::tiled_world ||
                                    kind == FileKind::ldtk_project;
            LoadOptions options = reading_.options();
            options.rerun_rules = false;  // Only its objects matter here.
            known = holds_maps ? read_world(parsed, options) : World{};
        });
    }
    end.map = nullptr;
    if (!known) return;
    if (known->maps.empty()) return break_link(end, property, "is not a map", "name a map");
    end.map = &known->maps.front();
}

void Links::find_object(const Property& property, LinkEnd& end) {
    const auto [known, is_new] = directories_.try_emplace(end.map);
    Directory& directory = known->second;
    if (is_new) {
        for (const MapLayer& layer : end.map->layers) {
            for (const MapObject& object : layer.objects) {
                for (const std::string& key :
                     {object.name, object.iid, std::to_string(object.id)}) {
                    directory.try_emplace(key, Target{&layer, &object});
                }
            }
        }
        directory.erase("");
    }
    const auto found = directory.find(link_text(property));
    if (found == directory.end()) {
        return break_link(end, property, "names no object in " + in_quotes(end.map->name),
                          "give the name or the id of an object in that map");
    }
    end.layer = found->second.layer;
    end.object = found->second.object;
}

LinkEnd Links::follow(const Map& from, const MapObject& object, const LinkRule& rule) {
    const auto filled = [&](const std::string& name) {
        const Property* property = name.empty() ? nullptr : find_property(object.properties, name);
        return is_filled_in(property) ? property : nullptr;
    };
    LinkEnd end{&from};
    const Property* map_property = filled(rule.map_property);
    if (map_property != nullptr) find_map(from, *map_property, end);
    const Property* object_property = filled(rule.object_property);
    if (object_property == nullptr || end.map == nullptr) return end;
    if (from.editor != Editor::ldtk || object_property->kind != PropertyKind::reference) {
        find_object(*object_property, end);
        return end;
    }
    // An entity reference finds its own level. If it dangles, that is reported already.
    for (const Map& level : world_.maps) {
        end = {&level};
        find_object(*object_property, end);
        if (end.object != nullptr) return end;
    }
    return {};
}

}  // namespace rastile::validation
