#include <fmt/core.h>

#include "core/spelling.hpp"
#include "validate/checks.hpp"

namespace rastile::validation {
namespace {

std::string layer_context(const Map& map, const MapLayer& layer) {
    const std::string level =
        map.editor == Editor::ldtk ? "level " + in_quotes(map.name) + ", " : "";
    return level + "layer " + in_quotes(layer.name);
}

std::string object_context(const Map& map, const MapObject& object) {
    if (map.editor == Editor::ldtk) {
        return fmt::format("entity {} at ({}, {})", in_quotes(object.class_name), object.position.x,
                           object.position.y);
    }
    return "object" + (object.id != 0 ? ' ' + std::to_string(object.id) : "") +
           (object.name.empty() ? "" : ' ' + in_quotes(object.name));
}

}  // namespace

Locator place_of(const Map& map) {
    return [&] {
        return Location{map.file.string(), map.line, 0,
                        map.editor == Editor::ldtk ? "level " + in_quotes(map.name) : ""};
    };
}

Locator place_of(const Map& map, const LayerGroup& group) {
    return [&] {
        return Location{map.file.string(), group.line, 0, "layer " + in_quotes(group.name)};
    };
}

Locator place_of(const Map& map, const MapLayer& layer) {
    return [&] { return Location{map.file.string(), layer.line, 0, layer_context(map, layer)}; };
}

Locator place_of(const Map& map, const MapLayer& layer, const MapObject& object) {
    return [&] {
        return Location{map.file.string(), object.line, 0,
                        layer_context(map, layer) + ", " + object_context(map, object)};
    };
}

}  // namespace rastile::validation
