#include "golden/revision.hpp"

#include "tilemap/file_kind.hpp"
#include "tilemap/reading.hpp"

namespace rastile::golden {

World load_revision(const std::filesystem::path& copy, const std::filesystem::path& original,
                    const LoadOptions& options) {
    if (original.empty()) return load_world(copy, options);
    Reading reading(options);
    World world =
        read_world(SourceText(read_input(copy, options.limits).text(), original.string()), reading);
    reading.finish();
    return world;
}

}  // namespace rastile::golden
