#pragma once
#include <rastile/runtime/effects.hpp>

#include "support/support.hpp"

namespace rastile::test {

/// It uses a few of 16 indices, of which 0 is clear.
[[nodiscard]] Image random_indexed_image(Random& random, Size size, Alphas alphas);

// Each sets, alters or turns off one effect.
void change_layer_effects(Random& random, Effects& effects, Size frame, bool can_be_sampled);
void change_actor_effects(Random& random, Effects& effects, Size frame);
void change_camera_effects(Random& random, Effects& effects, Size frame);

}  // namespace rastile::test
