#pragma once
#include <rastile/raster/image.hpp>
#include <rastile/runtime/map_picture.hpp>
#include <rastile/tilemap/map.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rastile::golden {

enum class ChangeKind : std::uint8_t { map, tileset, layer, cell, object, property };

[[nodiscard]] std::string_view to_string(ChangeKind kind) noexcept;

/// One thing that differs between two maps.
struct Change {
    ChangeKind kind = ChangeKind::map;
    std::string map;      ///< Its name, in a world of several.
    std::string layer;    ///< The path of the layer that it is in, if any.
    std::string subject;  ///< Such as `object 12 "well"` or `tileset "town", tile 4`; may be empty.
    std::string field;    ///< Such as `position`; empty if the subject itself came or went.
    std::optional<Point> cell;
    std::optional<std::string> before;  ///< In words. Unset if it was added.
    std::optional<std::string> after;   ///< Unset if it was removed.
    Tile old_tile = no_tile;            ///< Of a cell: its gids, flip bits included.
    Tile new_tile = no_tile;
    Rect area;  ///< The world pixels of a cell or an object; otherwise zeroed.
};

/// What a designer changed, however either map is stored. A tile is known by its tileset and its
/// index there, so other gids, encodings and file formats change nothing. Maps, layers and objects
/// are paired by id and by name. The cost follows the cells stored and the tilesets' pixels.
[[nodiscard]] std::vector<Change> diff_maps(const World& before, const World& after);

/// On one line.
[[nodiscard]] std::string to_string(const Change& change);

/// The new world, dimmed except for the pixels that differ, with an outline around each of those
/// areas and each changed cell and object. Throws as `MapPicture` does, and `limit-exceeded`
/// past `Limits::image_pixels`.
[[nodiscard]] Image marked_picture(const World& before, const World& after,
                                   std::span<const Change> changes, const LoadOptions& load = {},
                                   const RenderOptions& render = {});

}  // namespace rastile::golden
