#pragma once
#include <string>
#include <string_view>

#include "support/support.hpp"

namespace rastile::test {

/// A TMX of 2 × 2 cells of 4 pixels. Line 1 is `<map>`, line 2 names `tiles.tsx` with the gids 1
/// to 6, and `body` starts on line 3.
[[nodiscard]] std::string tmx_with(std::string_view body, std::string_view attributes = {});
/// The same in JSON. `layers` starts on line 3.
[[nodiscard]] std::string tmj_with(std::string_view layers, std::string_view members = {});
/// A layer named "ground", on one line.
[[nodiscard]] std::string csv_layer(std::string_view cells, std::string_view attributes = {});
/// A layer named "things", with no line break before `objects`.
[[nodiscard]] std::string object_layer(std::string_view objects);
/// A property element, inside its list.
[[nodiscard]] std::string one_property(std::string_view name, std::string_view type,
                                       std::string_view value);

/// `text` with its first `from` changed, which must be there.
[[nodiscard]] std::string with_change(std::string text, std::string_view from, std::string_view to);

/// Each diagnostic as `code@file:line`, with `!` before an error, joined by spaces.
[[nodiscard]] std::string brief(const Diagnostics& diagnostics);

/// Holds `tiles.png`, of 12 × 8 pixels, and `tiles.tsx`, which cuts it into six tiles.
struct TiledFolder : TempDir {
    TiledFolder();

    /// The pixel at (x, y) of `tiles.png`.
    [[nodiscard]] static Pixel pixel(int x, int y);
    /// A tileset of `tiles.png`. Its image is on line 2, and `body` starts on line 3.
    [[nodiscard]] static std::string tsx_with(std::string_view body,
                                              std::string_view attributes = {});
};

}  // namespace rastile::test
