#include "render/drawable.hpp"

#include "render/actor_drawable.hpp"
#include "render/layer_drawable.hpp"
#include "render/particles_drawable.hpp"
#include "render/shape_drawable.hpp"
#include "render/text_drawable.hpp"

namespace rastile {
namespace {

/// One overload for each kind of entry, so that a new kind does not compile without its own.
struct DrawableMaker {
    using Made = std::unique_ptr<Drawable>;
    EntryPart part;

    Made operator()(std::monostate) const { return nullptr; }
    Made operator()(const PlacedTilemap& placed) const {
        return std::make_unique<LayerDrawable>(placed.tilemap, part);
    }
    Made operator()(const Actor&) const { return std::make_unique<ActorDrawable>(); }
    Made operator()(const Text&) const { return std::make_unique<TextDrawable>(); }
    Made operator()(const Shape&) const { return std::make_unique<ShapeDrawable>(); }
    Made operator()(const Particles&) const { return std::make_unique<ParticlesDrawable>(); }
};

}  // namespace

bool has_part(const Entry& entry, EntryPart part) {
    if (part == EntryPart::main) return entry.serial != 0;
    const auto* placed = std::get_if<PlacedTilemap>(&entry.thing);
    return placed != nullptr && !placed->placement.effects->front_tiles.empty();
}

std::unique_ptr<Drawable> make_drawable(const Entry& entry, EntryPart part) {
    return std::visit(DrawableMaker{part}, entry.thing);
}

}  // namespace rastile
