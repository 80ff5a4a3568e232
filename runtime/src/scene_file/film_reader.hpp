#pragma once
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "core/json.hpp"
#include "scene_file/fields.hpp"
#include "scene_file/film_assets.hpp"
#include "scene_file/film_state.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile {

template <class Thing>
inline constexpr bool takes_effects =
    !std::is_same_v<Thing, Text> && !std::is_same_v<Thing, Emitter>;

/// Builds a film from a scene file, going on after errors so as to find them all. Declarations are
/// read in film_reader.cpp, and events in film_events.cpp.
class FilmReader {
public:
    FilmReader(const std::filesystem::path& file, const LoadOptions& options);

    [[nodiscard]] Film read(Json root);

private:
    /// A named thing, as it will stand after the events read so far.
    template <class Thing>
    struct Role {
        std::size_t track = 0;
        Thing thing;
        int removed_at = -1;
    };
    template <class Thing>
    using Cast = std::map<std::string, Role<Thing>, std::less<>>;

    /// A tile layer or an image layer of one of the film's maps.
    struct LayerRef {
        const MapLayer* layer = nullptr;
        const PlacedLayer* placed = nullptr;
    };

    /// A layer, as it will stand after the events read so far.
    struct LayerRole {
        Placement placement;
        std::set<Tile> new_tiles;
    };

    void read_settings(Json root);
    void read_map(Json entry);
    template <class Thing>
    void read_thing(Json entry);
    /// Makes the changes that `entry` states to `thing`, and gives them.
    template <class Thing>
    std::vector<Change<Thing>> read_fields(
        Json entry, Thing& thing, std::vector<std::string_view> other_keys,
        std::span<const Field<Thing>> fields = fields_of<Thing>());
    /// The same for its `effects`, which are then checked against `thing`, and a layer's tiles.
    template <class Thing, class... Tiles>
    std::vector<EffectChange> read_effects_of(Json entry, Thing& thing, const Tiles&... tiles);
    template <class Read>
    void read_each(Json list, const Read& read_entry);

    void read_events(Json list);
    void read_event(Json event, int frame);
    template <class Thing>
    void read_thing_event(Json event, int frame, std::string_view kind);
    void read_layer_event(Json event, int frame);
    void read_cell_edit(Json event, int frame, const MapLayer& layer, LayerRole& role);
    /// A tile layer goes before an image layer of the same name.
    [[nodiscard]] LayerRef find_layer(Json layer_name, Json map_name) const;

    FilmAssets assets_;
    std::unique_ptr<FilmState> film_ = std::make_unique<FilmState>();
    std::tuple<Cast<Camera>, Cast<Actor>, Cast<Text>, Cast<Emitter>> casts_;
    std::map<PlacementId, LayerRole> layers_;
    std::map<ActorId, Actor> image_layers_;
    std::int64_t particles_ = 0;
    bool maps_are_whole_ = true;
    Diagnostics errors_;
};

template <class Thing>
std::vector<Change<Thing>> FilmReader::read_fields(Json entry, Thing& thing,
                                                   std::vector<std::string_view> other_keys,
                                                   std::span<const Field<Thing>> fields) {
    std::vector<Change<Thing>> changes;
    for (const Field<Thing>& field : fields) {
        other_keys.push_back(field.key);
        const Json value = entry[field.key];
        if (value.is(JsonKind::absent)) continue;
        attempt(errors_, [&] {
            changes.push_back(field.read(value, thing, assets_));
            changes.back()(thing);
        });
    }
    attempt(errors_, [&] { entry.allow_keys(other_keys); });
    if constexpr (std::is_same_v<Thing, Emitter>)
        attempt(errors_, [&] { check_emitter(entry, thing, particles_); });
    return changes;
}

template <class Thing, class... Tiles>
std::vector<EffectChange> FilmReader::read_effects_of(Json entry, Thing& thing,
                                                      const Tiles&... tiles) {
    std::vector<EffectChange> changes;
    if constexpr (takes_effects<Thing>) {
        const Json value = entry["effects"];
        const bool stated = !value.is(JsonKind::absent);
        // A new picture may not suit the palette that an actor already has.
        const bool repictured = thing.effects && (entry["image"] || entry["rect"]);
        if ((!stated && !repictured) || film_->size.empty()) return changes;
        if (stated &&
            !attempt(errors_, [&] { changes = read_effects(value, film_->size, assets_); }))
            return changes;
        const auto changed_but_for = [&](std::string_view key) {
            Thing changed = thing;
            for (const EffectChange& change : changes) {
                if (change.key != key) change.apply(*changed.effects, 0);
            }
            return changed;
        };
        const auto fault_but_for = [&](std::string_view key) {
            Diagnostics found;
            attempt(found, [&] { validate_effects(changed_but_for(key), tiles..., film_->size); });
            return found.empty() ? Diagnostic{} : found.front();
        };
        Diagnostic fault = fault_but_for({});
        if (fault.code.empty()) {
            thing = changed_but_for({});
            return changes;
        }
        // The key at fault is the last one without which this error would not be the first.
        fault.where = (stated ? value : entry[entry["image"] ? "image" : "rect"]).where();
        for (const EffectChange& change : changes) {
            if (value && fault_but_for(change.key).message != fault.message)
                fault.where = value[change.key].where();
        }
        errors_.push_back(std::move(fault));
    }
    return changes;
}

template <class Read>
void FilmReader::read_each(Json list, const Read& read_entry) {
    // A generated file can repeat one mistake thousands of times.
    constexpr std::size_t most_errors = 200;
    attempt(errors_, [&] {
        for (const Json entry : list.items()) {
            if (errors_.size() >= most_errors) break;
            attempt(errors_, [&] { read_entry(entry.require(JsonKind::object)); });
        }
    });
}

/// `load_film`, of a file that is already read: a pipe cannot be read twice.
[[nodiscard]] Film read_film(const ParsedFile& file, const LoadOptions& options);

}  // namespace rastile
