#include <fmt/core.h>

#include <unordered_map>

#include "core/spelling.hpp"
#include "validate/checks.hpp"

namespace rastile::validation {
namespace {

/// The place where each id was first seen.
template <class Id>
class IdRegister {
public:
    IdRegister(std::string_view kind, Reading& reading) : kind_(kind), reading_(reading) {}

    void add(const Id& id, const Map& map, int line, const Locator& where) {
        if (id == Id{}) return;
        const auto [first, is_new] = places_.try_emplace(id, &map, line);
        if (is_new) return;
        const auto [first_map, first_line] = first->second;
        const std::string file =
            first_map->file == map.file ? "" : " of " + first_map->file.filename().string();
        reading_.error(
            "duplicate-id", where,
            fmt::format("the {} {} is also used on line {}{}", kind_, shown(id), first_line, file),
            "cut one of the two and paste it back in the editor, which gives a new id");
    }

    /// Reports a reference to an id that was never added.
    void check(const Property& reference, const Locator& owner) const {
        const Id* id = std::get_if<Id>(&reference.value);
        if (id == nullptr || *id == Id{} || places_.contains(*id)) return;
        const auto where = [&] {
            Location place = owner();
            place.line = reference.line;
            return place;
        };
        reading_.error(
            "dangling-reference", where,
            fmt::format("{} refers to the {} {}, which nothing has",
                        reference.name.empty() ? "an item of a list"
                                               : "the property " + in_quotes(reference.name),
                        kind_, shown(*id)),
            "point it at an object that exists, or clear it");
    }

private:
    static std::string shown(std::int64_t id) { return std::to_string(id); }
    static std::string shown(const std::string& id) { return in_quotes(id); }

    std::string_view kind_;
    Reading& reading_;
    std::unordered_map<Id, std::pair<const Map*, int>> places_;
};

template <class Id>
void check_references(const Properties& properties, const IdRegister<Id>& ids,
                      const Locator& owner) {
    for (const Property& property : properties) {
        // An inherited reference was made in another file, where ids mean something else.
        if (property.line == 0) continue;
        if (property.kind == PropertyKind::reference) ids.check(property, owner);
        if (const auto* members = std::get_if<Properties>(&property.value)) {
            check_references(*members, ids, owner);
        }
    }
}

template <class Id>
void check_references(const Map& map, const IdRegister<Id>& ids) {
    check_references(map.properties, ids, place_of(map));
    for (const LayerGroup& group : map.groups) {
        check_references(group.properties, ids, place_of(map, group));
    }
    for (const MapLayer& layer : map.layers) {
        check_references(layer.properties, ids, place_of(map, layer));
        for (const MapObject& object : layer.objects) {
            if (object.properties.empty()) continue;
            check_references(object.properties, ids, place_of(map, layer, object));
        }
    }
}

void check_tiled_ids(const Map& map, const UnreadParts& unread, Reading& reading) {
    IdRegister<std::int64_t> layers("layer id", reading);
    IdRegister<std::int64_t> objects("object id", reading);
    for (const LayerGroup& group : map.groups) {
        layers.add(group.id, map, group.line, place_of(map, group));
    }
    for (const MapLayer& layer : map.layers) {
        layers.add(layer.id, map, layer.line, place_of(map, layer));
        for (const MapObject& object : layer.objects) {
            objects.add(object.id, map, object.line, place_of(map, layer, object));
        }
    }
    if (unread.has_every_object(map)) check_references(map, objects);
}

void check_ldtk_ids(const World& world, const UnreadParts& unread, Reading& reading) {
    IdRegister<std::string> iids("iid", reading);
    for (const Map& map : world.maps) {
        iids.add(map.iid, map, map.line, place_of(map));
        for (const MapLayer& layer : map.layers) {
            for (const MapObject& object : layer.objects) {
                iids.add(object.iid, map, object.line, place_of(map, layer, object));
            }
        }
    }
    if (!unread.has_every_level()) return;
    for (const Map& map : world.maps) check_references(map, iids);
}

}  // namespace

void check_identities(const World& world, const UnreadParts& unread, Reading& reading) {
    if (!world.maps.empty() && world.maps.front().editor == Editor::ldtk) {
        return check_ldtk_ids(world, unread, reading);
    }
    for (const Map& map : world.maps) check_tiled_ids(map, unread, reading);
}

}  // namespace rastile::validation
