#include "render/drawable.hpp"

#include "render/actor_drawable.hpp"
#include "render/layer_drawable.hpp"
#include "render/shape_drawable.hpp"
#include "render/text_drawable.hpp"

namespace rastile {

bool has_part(const Entry& entry, EntryPart part) {
    if (part == EntryPart::main) return entry.serial != 0;
    const auto* placed = std::get_if<PlacedTilemap>(&entry.thing);
    return placed != nullptr && !placed->placement.effects->front_tiles.empty();
}

std::unique_ptr<Drawable> make_drawable(const Entry& entry, EntryPart part) {
    if (const auto* placed = std::get_if<PlacedTilemap>(&entry.thing)) {
        return std::make_unique<LayerDrawable>(placed->tilemap, part);
    }
    if (std::holds_alternative<Actor>(entry.thing)) return std::make_unique<ActorDrawable>();
    if (std::holds_alternative<Text>(entry.thing)) return std::make_unique<TextDrawable>();
    return std::make_unique<ShapeDrawable>();
}

}  // namespace rastile
