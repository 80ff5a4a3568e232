#pragma once
#include <array>
#include <string_view>

namespace rastile::validation {

/// The codes whose severity a rules file can set: all that describe a map or a scene.
inline constexpr auto codes = std::to_array<std::string_view>({
    "absolute-path",       "ambiguous-name",     "backslash-path",
    "bad-animation",       "bad-argument",       "bad-collision-property",
    "bad-color",           "bad-data",           "bad-effect",
    "bad-encoding",        "bad-font",           "bad-image",
    "bad-palette",         "bad-pattern",        "bad-project",
    "bad-projection",      "bad-value",          "broken-link",
    "built-in-tileset",    "dangling-reference", "door-into-solid",
    "duplicate-id",        "duplicate-name",     "edge-mismatch",
    "empty-file",          "empty-world",        "gid-overlap",
    "lfs-pointer",         "limit-exceeded",     "maps-overlap",
    "merge-conflict",      "missing-background", "missing-file",
    "missing-key",         "missing-layer",      "missing-property",
    "newer-format",        "no-tileset-image",   "object-in-solid",
    "object-outside",      "off-grid",           "outside-map",
    "path-case",           "property-enum",      "property-file",
    "property-type",       "reference-loop",     "stale-next-id",
    "stale-size",          "syntax-error",       "unknown-element",
    "unknown-key",         "unknown-layer",      "unknown-level",
    "unknown-name",        "unknown-tile",       "unsupported-projection",
    "unsupported-version", "unused-tileset",     "wrong-cell-count",
    "wrong-kind",          "wrong-type",
});

}  // namespace rastile::validation
