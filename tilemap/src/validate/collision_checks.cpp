#include <fmt/core.h>

#include <list>

#include "core/attempt.hpp"
#include "core/spelling.hpp"
#include "tilemap/collision_grid.hpp"
#include "tilemap/collision_names.hpp"
#include "tilemap/footprint.hpp"
#include "validate/checks.hpp"

namespace rastile::validation {
namespace {

/// The solid pixels of one map, counted from its own corner. One-way platforms are not among them.
class MapSolids {
public:
    MapSolids(const Map& map, const CollisionRules& rules) : map_(map) {
        const CollisionRules known = rules_known_to(map, rules);
        for (const MapLayer& layer : map.layers) {
            TilePolicies policies = layer_policies(map, layer, known);
            if (!any_collides(policies)) continue;
            layers_.emplace_back(layer, std::move(policies)).grid.update();
        }
    }

    /// Calls `visit(layer, cell, pixels)` for each solid part within `area`, until it gives false.
    template <class Visit>
    void for_each_part(Rect area, const Visit& visit) const {
        bool more = true;
        for (const SolidLayer& one : layers_) {
            const Point offset = nearest_pixel(one.layer->offset);
            const auto each = [&](Point cell, Tile, const CellShape& shape) {
                if (shape.response != Response::solid || shape.one_way) return;
                for (const Rect part : shape.parts) {
                    const Rect met =
                        part.moved(offset + one.grid.corner_of(cell)).intersected(area);
                    if (more && !met.empty()) more = visit(*one.layer, cell, met);
                }
            };
            one.grid.for_each_cell(area.moved(-offset), each);
        }
    }

    /// Such as `cell (3, 4) of "walls"`; empty if `area` is free.
    [[nodiscard]] std::string first_in(Rect area) const {
        std::string found;
        for_each_part(area, [&](const MapLayer& layer, Point cell, Rect) {
            found = fmt::format("cell ({}, {}) of {}", cell.x, cell.y, in_quotes(layer.name));
            return false;
        });
        return found;
    }

    /// The same for an object's box. A point, such as feet on a floor, can lie on a solid's edge.
    [[nodiscard]] std::string first_under(const MapLayer& layer, const MapObject& object) const {
        if (map_.projection.orientation != Orientation::orthogonal) {
            return first_under_footprint(layer, object);
        }
        const Vec2 size = object.size;
        const Vec2 corner{-object.anchor.x * size.x, -object.anchor.y * size.y};
        const Vec2 origin = object.position + layer.offset;
        const Point low = nearest_pixel(origin + corner);
        const Point high = nearest_pixel(origin + corner + size);
        const Rect box{low.x, low.y, std::min(high.x - low.x, longest_side),
                       std::min(high.y - low.y, longest_side)};
        if (!box.empty() && object.rotation == 0) return first_in(box);
        const Point middle = nearest_pixel(origin + rotated(corner + size * 0.5, object.rotation));
        for (const Point before : {Point{1, 1}, {1, 0}, {0, 1}}) {
            if (first_in(Rect::at(middle - before, {1, 1})).empty()) return {};
        }
        return first_in(Rect::at(middle, {1, 1}));
    }

private:
    static constexpr int longest_side = 1 << 14;

    /// A slanted edge fills every pixel that it crosses, so an overlap must be deeper than that.
    [[nodiscard]] std::string first_under_footprint(const MapLayer& layer,
                                                    const MapObject& object) const {
        constexpr int slack = 3;
        const Point middle = snap(ground_centre(map_, object) + layer.offset);
        const Vec2 size = object.size;
        if (object.shape == ObjectShape::tile || std::min(size.x, size.y) <= 2 * slack) {
            for (const Point aside : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                if (first_in(Rect::at(middle + aside * slack, {1, 1})).empty()) return {};
            }
            return first_in(Rect::at(middle, {1, 1}));
        }
        Polygon inner;
        for (const Vec2 corner : {Vec2{slack, slack},
                                  {size.x - slack, slack},
                                  {size.x - slack, size.y - slack},
                                  {slack, size.y - slack}}) {
            const Vec2 offset =
                rotated(map_.to_pixels(corner) - map_.to_pixels({}), object.rotation);
            inner.push_back(nearest_pixel(map_.to_pixels(object.position) + offset + layer.offset));
        }
        for (const Rect strip :
             covered_pixels(inner, inflated(Rect::at(middle, {}), longest_side))) {
            if (std::string found = first_in(strip); !found.empty()) return found;
        }
        return {};
    }

    struct SolidLayer {
        SolidLayer(const MapLayer& source, TilePolicies policies)
            : layer(&source), grid(collision_cells(source), std::move(policies)) {}

        const MapLayer* layer;
        CollisionGrid grid;
    };

    const Map& map_;
    std::list<SolidLayer> layers_;
};

/// Applies one rule set's `collision` to one map.
class CollisionCheck {
public:
    CollisionCheck(const Map& map, const CollisionRule& rule, Links& links, Reading& reading)
        : map_(map), rule_(rule), links_(links), reading_(reading), solids_(map, rule.tiles) {}

    void run() {
        for (const MapLayer& layer : map_.layers) {
            for (const MapObject& object : layer.objects) check_object(layer, object);
        }
        if (!rule_.matching_edges || map_.infinite) return;
        if (map_.projection.orientation != Orientation::orthogonal) {
            if (links_.world().maps.size() == 1) return;
            return reading_.warning("unsupported-projection", place_of(map_),
                                    "matching_edges checks orthogonal maps only",
                                    "leave it out of the rules for this map");
        }
        for (const Map& other : links_.world().maps) {
            if (other.infinite || other.projection.orientation != Orientation::orthogonal ||
                other.world_name != map_.world_name || other.depth != map_.depth) {
                continue;
            }
            check_edge(other, {1, 0});
            check_edge(other, {0, 1});
        }
    }

private:
    /// Null if the map cannot collide, which is reported when it is checked itself.
    const MapSolids* solids_of(const Map& map) {
        if (&map == &map_) return &solids_;
        Diagnostics ignored;
        const bool made = others_.contains(&map) ||
                          attempt(ignored, [&] { others_.try_emplace(&map, map, rule_.tiles); });
        return made ? &others_.at(&map) : nullptr;
    }

    void check_object(const MapLayer& layer, const MapObject& object) {
        const auto covers = [&](const std::string& name) {
            return covers_class(name, object.class_name);
        };
        if (std::ranges::any_of(rule_.keep_clear, covers)) {
            if (const std::string cell = solids_.first_under(layer, object); !cell.empty()) {
                reading_.error("object-in-solid", place_of(map_, layer, object),
                               "the object stands in the solid " + cell,
                               "move the object, or clear the cell");
            }
        }
        for (const DoorRule& door : rule_.doors) {
            if (!covers(door.link.class_name)) continue;
            const LinkEnd end = links_.follow(map_, object, door.link);
            if (!end.problem.empty()) {
                reading_.error("broken-link", place_of(map_, layer, object), end.problem,
                               end.remedy);
            }
            const std::string cell = end.map != nullptr ? blocked_arrival(object, door, end) : "";
            if (cell.empty()) continue;
            reading_.error("door-into-solid", place_of(map_, layer, object),
                           fmt::format("the door leads into the solid {} in {}", cell,
                                       in_quotes(end.map->name)),
                           "move its destination, or clear the cell");
        }
    }

    std::string blocked_arrival(const MapObject& object, const DoorRule& door, const LinkEnd& end) {
        const MapSolids* const solids = solids_of(*end.map);
        if (solids == nullptr) return {};
        if (end.object != nullptr) return solids->first_under(*end.layer, *end.object);
        const Properties& properties = object.properties;
        if (!is_filled_in(find_property(properties, door.x_property)) ||
            !is_filled_in(find_property(properties, door.y_property))) {
            return {};
        }
        const Projection& projection = end.map->projection;
        const Vec2 cell{properties.get_number(door.x_property),
                        properties.get_number(door.y_property)};
        const Vec2 middle = projection.orientation == Orientation::orthogonal
                                ? Vec2{(cell.x + 0.5) * projection.cell.width,
                                       (cell.y + 0.5) * projection.cell.height}
                                : projection.cell_centre(snap(cell));
        return solids->first_in(Rect::at(snap(middle), {1, 1}));
    }

    /// One flag for each pixel of a line in the world.
    static std::vector<bool> solid_along(const MapSolids& solids, const Map& map, Rect line) {
        std::vector<bool> flags(line.area());
        const Rect own = line.moved(-map.position);
        solids.for_each_part(own, [&](const MapLayer&, Point, Rect part) {
            std::fill_n(flags.begin() + (part.x - own.x) + (part.y - own.y), part.area(), true);
            return true;
        });
        return flags;
    }

    /// With a map that lies right of this one, or below it.
    void check_edge(const Map& other, Point across) {
        const Rect area = map_.pixel_bounds().moved(map_.position);
        const Rect beyond = across.x != 0 ? Rect{area.right(), area.y, 1, area.height}
                                          : Rect{area.x, area.bottom(), area.width, 1};
        const Rect other_area = other.pixel_bounds().moved(other.position);
        const Rect line = beyond.intersected(other_area);
        if (line.empty() || area.overlaps(other_area) || solids_of(other) == nullptr) return;
        const std::vector<bool> here = solid_along(solids_, map_, line.moved(-across));
        const std::vector<bool> there = solid_along(*solids_of(other), other, line);
        // The two ends of a slope differ by a pixel or two.
        const Size cell = map_.projection.cell;
        const int tolerance = (across.x != 0 ? cell.height : cell.width) / 4;
        for (int start = 0, end = 0; start < std::ssize(here); start = end) {
            while (end < std::ssize(here) && here[end] == here[start] &&
                   there[end] == there[start]) {
                ++end;
            }
            if (here[start] == there[start] || end - start <= tolerance) continue;
            const Point first = line.origin() + Point{across.y, across.x} * start;
            reading_.warning(
                "edge-mismatch", place_of(map_),
                fmt::format("for {} pixels from ({}, {}) in the world, the edge of {} is solid and "
                            "that of {} is open",
                            end - start, first.x, first.y,
                            in_quotes(here[start] ? map_.name : other.name),
                            in_quotes(here[start] ? other.name : map_.name)),
                "make the cells on the two sides agree");
        }
    }

    const Map& map_;
    const CollisionRule& rule_;
    Links& links_;
    Reading& reading_;
    MapSolids solids_;
    std::map<const Map*, MapSolids> others_;
};

}  // namespace

void check_collision(const Map& map, const CollisionRule& rule, Links& links, Reading& reading) {
    const auto check = [&] {
        // Any one map can lack a layer, but rules that name nothing in it would pass it unseen.
        const CollisionRules known = rules_known_to(map, rule.tiles);
        if (known.solid.empty() && !rule.tiles.solid.empty()) {
            check_name(rule.tiles.solid.front(), std::array{&map});
        }
        CollisionCheck(map, rule, links, reading).run();
    };
    reading.attempt(check, place_of(map));
}

}  // namespace rastile::validation
