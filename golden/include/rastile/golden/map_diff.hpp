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

/// One difference between two maps.
struct Change {
    ChangeKind kind = ChangeKind::map;
    std::string map;      ///< The map's name, if the world has several.
    std::string layer;    ///< The path of the layer that it is in, if any.
    std::string subject;  ///< Such as `object 12 "well"` or `tileset "town", tile 4`; may be empty.
    std::string field;    ///< Such as `position`; empty if the subject was added or removed.
    std::optional<Point> cell;
    std::optional<std::string> before;  ///< The old value as text. Unset if it was added.
    std::optional<std::string> after;   ///< The new value as text. Unset if it was removed.
    Tile old_tile = no_tile;            ///< A cell's old and new gids, with flip bits.
    Tile new_tile = no_tile;
    Rect area;  ///< The bounds of a cell or an object in world pixels; otherwise all zeros.
    std::int64_t unlisted_cells =
        0;  ///< Set if it stands for those past `DiffOptions::most_cells`.
};

/// Which parts of two maps to compare.
struct DiffOptions {
    /// Its filters on names and kinds of layer apply. Hidden layers are compared too.
    MapContent content;
    /// In world pixels. If set, cells and objects that lie outside it are left out.
    std::optional<Rect> area;
    std::int64_t most_cells = 100000;  ///< Past this many in one layer, cells are only counted.
};

/// Lists the edits between two versions of a world. Tiles are identified by tileset and index, so a
/// change of gids, encoding or file format is not reported. Maps, layers and objects are matched by
/// id and name. The cost is proportional to the stored cells and the tilesets' pixels.
[[nodiscard]] std::vector<Change> diff_maps(const World& before, const World& after,
                                            const DiffOptions& options = {});

/// Describes the change in one line.
[[nodiscard]] std::string to_string(const Change& change);

/// Draws the new world dimmed, except for the pixels that differ. Those areas are outlined, as is
/// each changed cell and object. Throws the same errors as `MapPicture`, and `limit-exceeded` if
/// the image would exceed `Limits::image_pixels`.
[[nodiscard]] Image marked_picture(const World& before, const World& after,
                                   std::span<const Change> changes, const LoadOptions& load = {},
                                   const RenderOptions& render = {});
/// The same, showing what `options` choose. It is never scaled.
[[nodiscard]] Image marked_picture_with(const World& before, const World& after,
                                        std::span<const Change> changes, PictureOptions options);

}  // namespace rastile::golden
