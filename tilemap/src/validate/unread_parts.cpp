#include "validate/unread_parts.hpp"

#include <algorithm>
#include <array>

namespace rastile::validation {

UnreadParts::UnreadParts(const Diagnostics& diagnostics) {
    constexpr std::array<std::string_view, 8> harmless{
        "unknown-tile", "bad-animation", "gid-overlap",  "duplicate-id",
        "bad-image",    "lfs-pointer",   "missing-file", "unsupported-rule"};
    for (const Diagnostic& found : diagnostics) {
        if (found.severity != Severity::error) continue;
        if (found.code == "wrong-cell-count" || found.code == "bad-data") {
            lack_tiles_.insert(found.where.file);
        } else if (std::find(harmless.begin(), harmless.end(), found.code) == harmless.end()) {
            lack_objects_.insert(found.where.file);
        } else if (found.code == "missing-file" || found.code == "lfs-pointer") {
            const bool is_image = found.message.starts_with("the image ") ||
                                  found.message.starts_with("in the image ");
            lacks_level_ = lacks_level_ || !is_image;
        }
    }
}

}  // namespace rastile::validation
