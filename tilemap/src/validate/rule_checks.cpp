#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/spelling.hpp"
#include "tilemap/cell_lines.hpp"
#include "validate/checks.hpp"

namespace rastile::validation {
namespace {

/// Calls `visit(object, where)` for each object of a class.
template <class Visit>
void for_objects_of(const Map& map, std::string_view class_name, const Visit& visit) {
    for (const MapLayer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            if (covers_class(class_name, object.class_name))
                visit(object, place_of(map, layer, object));
        }
    }
}

void check_required_layers(const Map& map, const RuleSet& rules, Reading& reading) {
    for (const std::string& name : rules.required_layers) {
        const auto is_named = [&](const LayerGroup& group) { return group.name == name; };
        if (map.find_layer(name) != nullptr ||
            std::any_of(map.groups.begin(), map.groups.end(), is_named)) {
            continue;
        }
        reading.error("missing-layer", place_of(map),
                      "the rules require a layer named " + in_quotes(name),
                      "add it, or rename the layer that does its job");
    }
}

void check_required_properties(const Map& map, const std::string& class_name,
                               const std::vector<std::string>& names, Reading& reading) {
    const auto check = [&](const auto& owner, const Locator& where) {
        for (const std::string& name : names) {
            if (is_filled_in(find_property(owner.properties, name))) continue;
            reading.error("missing-property", where,
                          fmt::format("the rules require the property {} of {}", in_quotes(name),
                                      class_name == "*" ? "every object"
                                                        : "the class " + in_quotes(class_name)),
                          "add it, and give it a value");
        }
    };
    for_objects_of(map, class_name, check);
    if (map.class_name == class_name) check(map, place_of(map));
    for (const MapLayer& layer : map.layers) {
        if (layer.class_name == class_name) check(layer, place_of(map, layer));
    }
    for (const LayerGroup& group : map.groups) {
        if (group.class_name == class_name) check(group, place_of(map, group));
    }
}

void check_unique_names(const Map& map, const RuleSet& rules, Reading& reading) {
    std::map<std::string_view, int> lines;
    const auto check = [&](const auto& owner, const Locator& where) {
        const auto [first, is_new] = lines.try_emplace(owner.name, owner.line);
        if (is_new || owner.name.empty()) return;
        reading.error("duplicate-name", where,
                      fmt::format("the name {} is also used on line {}", in_quotes(owner.name),
                                  first->second),
                      "rename one of the two");
    };
    if (rules.unique_layer_names) {
        for (const MapLayer& layer : map.layers) check(layer, place_of(map, layer));
    }
    for (const std::string& class_name : rules.unique_names) {
        lines.clear();
        for_objects_of(map, class_name, check);
    }
}

/// Staggered and hexagonal cells start at every half cell.
Vec2 cell_step(const Projection& projection) {
    const auto [width, height] = projection.cell;
    switch (projection.orientation) {
        case Orientation::isometric: return to_vec2({height, height});
        case Orientation::staggered:
        case Orientation::hexagonal: return to_vec2(stagger_steps(projection));
        default: return to_vec2({width, height});
    }
}

void check_grid_aligned(const Map& map, const std::string& class_name, double pixels,
                        Reading& reading) {
    const Vec2 step = pixels > 0 ? Vec2{pixels, pixels} : cell_step(map.projection);
    if (step.x <= 0 || step.y <= 0) return;
    const auto is_on_grid = [&](Vec2 point) {
        return std::fmod(point.x, step.x) == 0 && std::fmod(point.y, step.y) == 0;
    };
    for_objects_of(map, class_name, [&](const MapObject& object, const Locator& where) {
        const Vec2 corner = object.position -
                            Vec2{object.anchor.x * object.size.x, object.anchor.y * object.size.y};
        if (is_on_grid(object.position) || is_on_grid(corner)) return;
        const auto nearest = [](double value, double by) {
            return std::floor(value / by + 0.5) * by;
        };
        reading.error(
            "off-grid", where,
            fmt::format("the object at ({}, {}) is not on the grid of {} x {} pixels",
                        object.position.x, object.position.y, step.x, step.y),
            fmt::format("snap it to the grid: the nearest place is ({}, {})",
                        nearest(object.position.x, step.x), nearest(object.position.y, step.y)));
    });
}

void check_links(const Map& map, const LinkRule& rule, Links& links, Reading& reading) {
    for_objects_of(map, rule.class_name, [&](const MapObject& object, const Locator& where) {
        const LinkEnd end = links.follow(map, object, rule);
        if (!end.problem.empty()) reading.error("broken-link", where, end.problem, end.remedy);
    });
}

}  // namespace

void check_project_rules(const Map& map, const RuleSet& rules, Links& links, Reading& reading) {
    check_required_layers(map, rules, reading);
    for (const auto& [class_name, names] : rules.required_properties) {
        check_required_properties(map, class_name, names, reading);
    }
    check_unique_names(map, rules, reading);
    for (const auto& [class_name, pixels] : rules.grid_aligned) {
        check_grid_aligned(map, class_name, pixels, reading);
    }
    for (const LinkRule& rule : rules.links) check_links(map, rule, links, reading);
    if (rules.collision) check_collision(map, *rules.collision, links, reading);
}

}  // namespace rastile::validation
