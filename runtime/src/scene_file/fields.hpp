#pragma once
#include <rastile/runtime/scene.hpp>

#include <functional>
#include <span>
#include <string_view>

#include "core/json.hpp"
#include "scene_file/film_assets.hpp"

namespace rastile {

template <class Thing>
using Change = std::function<void(Thing&)>;

/// A key that sets something about a thing, both where the thing is declared and in an event.
template <class Thing>
struct Field {
    std::string_view key;
    /// Checks the value. `thing` is as it will stand when the change is made.
    Change<Thing> (*read)(Json value, const Thing& thing, FilmAssets& assets);
};

/// For `Camera`, `Actor`, `Text`, `Emitter` and `Placement`. Position, velocity and effects are
/// not among them.
template <class Thing>
[[nodiscard]] std::span<const Field<Thing>> fields_of();
/// The keys of a `Placement`, for the actor that shows an image layer.
[[nodiscard]] std::span<const Field<Actor>> image_layer_fields();

/// Fails at the key of `entry` that has left a value out of range. `capacities` sums
/// those of the whole file, which bounds its memory.
void check_emitter(Json entry, const Emitter& emitter, std::int64_t& capacities);

[[nodiscard]] Color read_color(Json value);
[[nodiscard]] std::uint8_t read_opacity(Json value);
[[nodiscard]] Vec2 read_scale(Json value);
[[nodiscard]] Vec2 read_vec2_or_zero(Json value);
[[nodiscard]] double read_z(Json value);

}  // namespace rastile
