#pragma once
#include <rastile/runtime/film.hpp>

#include <string>

namespace rastile::cli {

/// The members `actors`, `tile_contacts` and `contacts` of a frame's object, each after a comma.
[[nodiscard]] std::string trace_as_json(const FilmTrace& trace);

/// The frame's number, then a line for each actor and for each contact.
[[nodiscard]] std::string trace_as_text(const FilmTrace& trace, int frame);

}  // namespace rastile::cli
