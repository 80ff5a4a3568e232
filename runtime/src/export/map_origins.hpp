#pragma once
#include <unordered_map>

#include "runtime/picture_source.hpp"

namespace rastile {

/// Leads from the things in a scene back to the maps that were placed in it.
class MapOrigins {
public:
    [[nodiscard]] bool empty() const noexcept { return by_slot_.empty(); }

    /// `map` must outlive this.
    void add(const Map& map, const PlacedMap& placed, bool one_of_several) {
        for (std::size_t index = 0; index < map.layers.size(); ++index) {
            MapOrigin origin{&map, &map.layers[index], nullptr, one_of_several};
            const auto note = [&](auto... ids) {
                (..., (ids ? void(by_slot_[ids.slot] = origin) : void()));
            };
            const PlacedLayer& layer = placed.layers[index];
            note(layer.tiles, layer.int_grid, layer.image);
            for (const PlacedObject& object : layer.objects) {
                origin.object = &origin.layer->objects[object.index];
                note(object.actor, object.text, object.shape);
            }
        }
    }

    [[nodiscard]] MapOrigin find(const Picked& picked) const {
        if (picked.emitter) return {};
        const auto found = by_slot_.find(std::visit([](auto id) { return id.slot; }, picked.id));
        return found == by_slot_.end() ? MapOrigin{} : found->second;
    }

private:
    std::unordered_map<std::uint32_t, MapOrigin> by_slot_;
};

}  // namespace rastile
