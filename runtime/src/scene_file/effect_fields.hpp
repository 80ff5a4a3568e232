#pragma once
#include <rastile/runtime/effects.hpp>

#include <functional>
#include <string_view>
#include <vector>

#include "core/json.hpp"
#include "scene_file/film_assets.hpp"

namespace rastile {

/// What one key of an `effects` object does.
struct EffectChange {
    /// Called with the number of frames since the key was set.
    std::function<void(Effects&, int elapsed)> apply;
    bool moves = false;    ///< It must be applied on every frame.
    std::string_view key;  ///< A later change with the same key ends this one.
};

/// A key whose value is null turns its effect off, and a null `effects` turns off all.
[[nodiscard]] std::vector<EffectChange> read_effects(Json effects, Size frame, FilmAssets& assets);

}  // namespace rastile
