#pragma once
#include "page.hpp"

// Each of these fills a page, and gives what moves it.

namespace gallery {

// race.cpp
inline constexpr const char* race_caption = "Press Up to drive. Left and Right turn the page.";
Animate race(Page& page);

// palettes.cpp
Animate waterfall(Page& page);
Animate palette_swaps(Page& page);
Animate fades_and_flashes(Page& page);
Animate flood(Page& page);

// line_tables.cpp
Animate reflection(Page& page);
Animate sky_gradient(Page& page);
Animate parallax_strips(Page& page);
Animate column_offsets(Page& page);

// layers_and_actors.cpp
Animate turning_layers(Page& page);
Animate turning_actors(Page& page);
Animate outlines(Page& page);
Animate blend_modes(Page& page);
Animate front_tiles(Page& page);

// filters.cpp
Animate heat_haze(Page& page);
Animate spotlight(Page& page);
Animate iris(Page& page);
Animate mosaic(Page& page);
Animate dithering(Page& page);

}  // namespace gallery
