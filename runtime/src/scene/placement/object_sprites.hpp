#pragma once
#include <rastile/runtime/actor.hpp>
#include <rastile/runtime/shape.hpp>
#include <rastile/runtime/text.hpp>
#include <rastile/tilemap/map.hpp>

#include <map>

namespace rastile {
namespace detail {
class ObjectSprites;
}  // namespace detail

/// Makes what shows the objects of one map. `origin` is where the layer's pixel (0, 0) lies in the
/// world, fraction included. The caller sets what all of a layer's things share, such as z.
class detail::ObjectSprites {
public:
    explicit ObjectSprites(const Map& map) : map_(map) {}

    /// Its sprite is empty if the map has no such tile.
    [[nodiscard]] Actor tile(const MapObject& object, const MapLayer& layer, Vec2 origin);
    [[nodiscard]] Text text(const MapObject& object, const MapLayer& layer, Vec2 origin) const;
    [[nodiscard]] Shape outline(const MapObject& object, const MapLayer& layer, Vec2 origin) const;

private:
    const Map& map_;
    std::map<std::uint32_t, std::shared_ptr<const Animation>> animations_;  ///< By tile id.
};
using detail::ObjectSprites;

}  // namespace rastile
