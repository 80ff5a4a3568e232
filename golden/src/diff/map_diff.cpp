#include <rastile/golden/map_diff.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "diff/cells.hpp"
#include "diff/field_values.hpp"
#include "tile_words.hpp"

namespace rastile::golden {
namespace {

/// The levels of a project share their tilesets, whose changes are told once.
using ComparedSheets = std::set<std::pair<const Sheet*, const Sheet*>>;

struct LayerObject {
    const MapLayer* layer;
    const MapObject* object;
};

std::string id_key(int id, const std::string& iid) {
    return !iid.empty() ? iid : id != 0 ? std::to_string(id) : "";
}

bool admits_layer(const MapContent& content, const MapLayer& layer) {
    const std::array kinds{content.tile_layers, content.object_layers, content.image_layers};
    return kinds[static_cast<std::size_t>(layer.kind)] &&
           content.layers.admits(layer.name, layer.groups);
}

/// Whether two tilesets of one map have the same tiles, so that a cell may as well use either.
bool are_twins(const Map& map, const Tileset& one, const Tileset& other) {
    const Sheet& sheet = *one.sheet;
    if (sheet.index_end() != other.sheet->index_end() || sheet.offset() != other.sheet->offset() ||
        sheet.fit() != other.sheet->fit()) {
        return false;
    }
    return std::ranges::all_of(sheet.indices(), [&](std::uint32_t index) {
        return field_values_of(map, one, index) == field_values_of(map, other, index);
    });
}

PairKeys tileset_keys(const Tileset& tileset) {
    const Sheet& sheet = *tileset.sheet;
    const std::vector<std::uint32_t> indices = sheet.indices();
    const auto image = indices.empty() ? nullptr : sheet.sprite(indices.front()).image();
    const std::string picture = image ? std::to_string(hash_pixels(*image)) : "";
    return {picture + ' ' + sheet.name(), tileset.file.lexically_normal().string(), sheet.name(),
            picture};
}

PairKeys layer_keys(const MapLayer& layer) {
    const std::string kind = std::to_string(static_cast<int>(layer.kind)) + ' ';
    const std::string id = id_key(layer.id, layer.iid);
    return {kind + id + ' ' + layer.path(), kind + layer.path(), id.empty() ? "" : kind + id};
}

PairKeys object_keys(const LayerObject& held) {
    const MapObject& object = *held.object;
    const std::string id = id_key(object.id, object.iid);
    if (!id.empty()) return {id, "", ""};
    const std::string name = held.layer->path() + '\n' + object.name;
    return {"", fmt::format("{}\n{} {}", name, object.position.x, object.position.y), name};
}

std::vector<LayerObject> all_objects(const Map& map) {
    std::vector<LayerObject> objects;
    for (const MapLayer& layer : map.layers) {
        for (const MapObject& object : layer.objects) objects.push_back({&layer, &object});
    }
    return objects;
}

Rect object_area(const Map& map, const LayerObject& held) {
    const MapObject& object = *held.object;
    std::vector<Vec2> corners = object.points;
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
        const Vec2 part = corner - object.anchor;
        corners.push_back({part.x * object.size.x, part.y * object.size.y});
    }
    const bool upright = object.shape == ObjectShape::tile || object.shape == ObjectShape::text;
    const Vec2 anchor = map.to_pixels(object.position);
    Rect area;
    for (const Vec2 corner : corners) {
        const Vec2 arm = upright ? corner : map.to_pixels(object.position + corner) - anchor;
        const Point pixel = snap(anchor + held.layer->offset + rotated(arm, object.rotation));
        area = area.united(Rect::at(pixel + map.position, {1, 1}));
    }
    return {area.x, area.y, std::max(area.width - 1, 1), std::max(area.height - 1, 1)};
}

void add_or_remove(const ChangeLog& log, Pair pair, const std::string& words) {
    if (pair.after < 0) {
        log.add("", words, std::nullopt);
    } else {
        log.add("", std::nullopt, words);
    }
}

/// Compares one map with its counterpart.
class MapComparison {
public:
    MapComparison(const Map& before, const Map& after, ChangeLog log)
        : old_{before, std::vector<int>(before.tilesets.size())},
          new_{after, std::vector<int>(after.tilesets.size())},
          log_(std::move(log)) {}

    void run(ComparedSheets& compared) {
        log_.compare(field_values_of(old_.map), field_values_of(new_.map));
        compare_tilesets(compared);
        unite_twins(old_);
        unite_twins(new_);
        compare_groups();
        compare_layers();
        compare_objects();
    }

private:
    void compare_tilesets(ComparedSheets& compared) {
        int number = 0;
        for (const Pair pair : pair_up(old_.map.tilesets, new_.map.tilesets, tileset_keys)) {
            const Tileset* before = pair.before < 0 ? nullptr : &old_.map.tilesets[pair.before];
            const Tileset* after = pair.after < 0 ? nullptr : &new_.map.tilesets[pair.after];
            ++number;
            if (before != nullptr) old_.tileset_numbers[pair.before] = number;
            if (after != nullptr) new_.tileset_numbers[pair.after] = number;
            const Tileset& either = after != nullptr ? *after : *before;
            // A level lists only the tilesets that it uses, and its stacks are told cell by cell.
            if (!either.stacks.empty() || (!pair.both() && new_.map.editor == Editor::ldtk))
                continue;
            const Sheet& sheet = *either.sheet;
            const ChangeLog log =
                log_.about(ChangeKind::tileset, fmt::format("tileset \"{}\"", sheet.name()));
            if (!pair.both()) {
                add_or_remove(log, pair, fmt::format("with {} tiles", sheet.indices().size()));
            } else if (compared.emplace(before->sheet.get(), &sheet).second) {
                compare_tiles(*before, *after, log);
            }
        }
    }

    void unite_twins(const Side& side) {
        const std::vector<Tileset>& tilesets = side.map.tilesets;
        if (side.map.editor != Editor::tiled) return;
        for (std::size_t later = 0; later < tilesets.size(); ++later) {
            for (std::size_t first = 0; first < later; ++first) {
                if (!are_twins(side.map, tilesets[first], tilesets[later])) continue;
                const int from = side.tileset_numbers[later];
                const int to = side.tileset_numbers[first];
                for (Side* each : {&old_, &new_})
                    std::ranges::replace(each->tileset_numbers, from, to);
                break;
            }
        }
    }

    void compare_tiles(const Tileset& before, const Tileset& after, const ChangeLog& log) const {
        log.compare(field_values_of(old_.map, before), field_values_of(new_.map, after));
        std::set<std::uint32_t> indices;
        for (const Tileset* tileset : {&before, &after}) {
            for (const std::uint32_t index : tileset->sheet->indices()) indices.insert(index);
        }
        for (const std::uint32_t index : indices) {
            log.about(ChangeKind::tileset, fmt::format("{}, tile {}", log.place.subject, index))
                .compare(field_values_of(old_.map, before, index),
                         field_values_of(new_.map, after, index));
        }
    }

    void compare_groups() const {
        const auto keys = [](const LayerGroup& group) {
            return PairKeys{' ' + group.name, id_key(group.id, "")};
        };
        for (const Pair pair : pair_up(old_.map.groups, new_.map.groups, keys)) {
            const LayerGroup& group =
                pair.after < 0 ? old_.map.groups[pair.before] : new_.map.groups[pair.after];
            ChangeLog log = log_.about(ChangeKind::layer, "");
            log.place.layer = group.name;
            if (pair.both()) {
                log.compare(field_values_of(old_.map, old_.map.groups[pair.before]),
                            field_values_of(new_.map, group));
            } else {
                add_or_remove(log, pair, "as a group");
            }
        }
    }

    void compare_layers() {
        constexpr std::array kinds{"as a tile layer", "as an object layer", "as an image layer"};
        const std::vector<Pair> pairs = pair_up(old_.map.layers, new_.map.layers, layer_keys);
        for (const Pair pair : pairs) {
            const MapLayer& layer =
                pair.after < 0 ? old_.map.layers[pair.before] : new_.map.layers[pair.after];
            if (pair.both()) successors_[&old_.map.layers[pair.before]] = &layer;
            if (!admits_layer(log_.options->content, layer)) continue;
            const ChangeLog log = in_layer(layer, ChangeKind::layer, "");
            if (!pair.both()) {
                add_or_remove(log, pair, kinds[static_cast<std::size_t>(layer.kind)]);
                continue;
            }
            const MapLayer& before = old_.map.layers[pair.before];
            log.compare({{"name", '"' + before.path() + '"'}},
                        {{"name", '"' + layer.path() + '"'}});
            log.compare(field_values_of(old_.map, before), field_values_of(new_.map, layer));
            diff_cells(old_, before, new_, layer, log);
        }
        for (const Pair pair : moved_pairs(pairs)) {
            if (!admits_layer(log_.options->content, new_.map.layers[pair.after])) continue;
            in_layer(new_.map.layers[pair.after], ChangeKind::layer, "")
                .add("place from the back", std::to_string(pair.before),
                     std::to_string(pair.after));
        }
    }

    void compare_objects() {
        const std::vector<LayerObject> before = all_objects(old_.map);
        const std::vector<LayerObject> after = all_objects(new_.map);
        std::map<const MapLayer*, std::vector<Pair>> drawn_by_index;
        for (const Pair pair : pair_up(before, after, object_keys)) {
            if ((pair.before < 0 || !admits(old_.map, before[pair.before])) &&
                (pair.after < 0 || !admits(new_.map, after[pair.after]))) {
                continue;
            }
            if (!pair.both()) {
                const LayerObject& held = pair.after < 0 ? before[pair.before] : after[pair.after];
                add_or_remove(
                    about_object(pair.after < 0 ? old_.map : new_.map, held), pair,
                    fmt::format("at ({}, {})", held.object->position.x, held.object->position.y));
                continue;
            }
            const LayerObject& now = after[pair.after];
            compare_object(before[pair.before], now);
            if (now.layer->draw_order == DrawOrder::index &&
                successors_[before[pair.before].layer] == now.layer) {
                drawn_by_index[now.layer].push_back(pair);
            }
        }
        for (const auto& [layer, pairs] : drawn_by_index) {
            for (const Pair pair : moved_pairs(pairs)) {
                const auto place = [](const LayerObject& held) {
                    return std::to_string(held.object - held.layer->objects.data());
                };
                about_object(new_.map, after[pair.after])
                    .add("place from the back", place(before[pair.before]),
                         place(after[pair.after]));
            }
        }
    }

    [[nodiscard]] bool admits(const Map& map, const LayerObject& held) const {
        const MapContent& content = log_.options->content;
        return admits_layer(content, *held.layer) && content.objects.admits(held.object->name) &&
               log_.covers(object_area(map, held));
    }

    void compare_object(const LayerObject& before, const LayerObject& after) {
        const ChangeLog log = about_object(new_.map, after);
        if (successors_[before.layer] != after.layer) {
            log.add("layer", '"' + before.layer->path() + '"', '"' + after.layer->path() + '"');
        }
        const TileName was =
            name_tile(old_, old_.map.find_tile(before.object->tile), before.object->tile);
        const TileName is =
            name_tile(new_, new_.map.find_tile(after.object->tile), after.object->tile);
        if (was.key != is.key) log.add("tile", was.words, is.words);
        log.compare(field_values_of(old_.map, *before.object),
                    field_values_of(new_.map, *after.object));
    }

    [[nodiscard]] ChangeLog in_layer(const MapLayer& layer, ChangeKind kind,
                                     std::string subject) const {
        ChangeLog log = log_.about(kind, std::move(subject));
        log.place.layer = layer.path();
        return log;
    }

    [[nodiscard]] ChangeLog about_object(const Map& map, const LayerObject& held) const {
        ChangeLog log = in_layer(*held.layer, ChangeKind::object, object_words(*held.object));
        log.place.area = object_area(map, held);
        return log;
    }

    Side old_;
    Side new_;
    ChangeLog log_;
    std::map<const MapLayer*, const MapLayer*> successors_;  ///< What each old layer has become.
};

}  // namespace

std::vector<Change> diff_maps(const World& before, const World& after, const DiffOptions& options) {
    std::vector<Change> changes;
    ComparedSheets compared;
    const bool single = before.maps.size() == 1 && after.maps.size() == 1;
    const auto keys = [&](const Map& map) {
        return PairKeys{single ? "the one" : map.iid, map_path(map)};
    };
    for (const Pair pair : pair_up(before.maps, after.maps, keys)) {
        const Map& map = pair.after < 0 ? before.maps[pair.before] : after.maps[pair.after];
        const ChangeLog log{&changes, &options, {.map = single ? "" : map_path(map)}};
        if (!pair.both()) {
            add_or_remove(log, pair, fmt::format("at ({}, {})", map.position.x, map.position.y));
            continue;
        }
        const Map& old_map = before.maps[pair.before];
        // A Tiled map is named for its file, which a copy of an old revision need not keep.
        if (map.editor == Editor::ldtk) log.compare({{"name", old_map.name}}, {{"name", map.name}});
        MapComparison(old_map, map, log).run(compared);
    }
    return changes;
}

}  // namespace rastile::golden
