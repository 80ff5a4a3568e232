#pragma once
#include <array>
#include <string_view>

namespace rastile::validation {

/// The codes whose severity a rules file can set: all that describe a map or a scene.
inline constexpr auto codes = std::to_array<std::string_view>({
    "absolute-path",
    "backslash-path",
    "bad-animation",
    "bad-color",
    "bad-data",
    "bad-image",
    "bad-pattern",
    "bad-project",
    "bad-projection",
    "bad-value",
    "broken-link",
    "dangling-reference",
    "duplicate-id",
    "duplicate-name",
    "empty-file",
    "empty-world",
    "gid-overlap",
    "lfs-pointer",
    "limit-exceeded",
    "maps-overlap",
    "merge-conflict",
    "missing-background",
    "missing-file",
    "missing-key",
    "missing-layer",
    "missing-property",
    "newer-format",
    "no-tileset-image",
    "object-outside",
    "off-grid",
    "path-case",
    "property-enum",
    "property-file",
    "property-type",
    "reference-loop",
    "stale-next-id",
    "stale-size",
    "syntax-error",
    "unknown-element",
    "unknown-key",
    "unknown-tile",
    "unused-tileset",
    "wrong-cell-count",
    "wrong-kind",
    "wrong-type",
    // Collision.
    "bad-collision-property",
    "door-into-solid",
    "edge-mismatch",
    "object-in-solid",
    "unknown-layer",
    "unsupported-projection",
});

}  // namespace rastile::validation
