#pragma once
#include "page.hpp"

// Backgrounds that several pages have.

namespace gallery {

/// The ranges of art/palette.py that flow: falling water, ripples and foam.
[[nodiscard]] std::vector<PaletteCycle> water_cycles();

void set_sky(Page& page, const std::vector<GradientStop>& stops);
void set_day_sky(Page& page, int horizon);

PlacementId add_falls(Page& page);
PlacementId add_plains(Page& page);

struct Garden {
    PlacementId ground;
    PlacementId plants;
    ActorId duck;
};

Garden add_garden(Page& page);
/// Walks the duck along the path, round the fountain and back.
void walk_duck(Page& page, ActorId duck, int tick);

}  // namespace gallery
