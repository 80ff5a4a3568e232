#include "golden/revision.hpp"

#include "tilemap/file_kind.hpp"
#include "tilemap/reading.hpp"

namespace rastile::golden {

World load_revision(const std::filesystem::path& copy, const std::filesystem::path& original,
                    const LoadOptions& options) {
    if (original.empty()) return load_world(copy, options);
    SourceText source(source_or_disk(options.files).read(copy, options.limits), original.string());
    return read_world({std::move(source), options.limits}, options);
}

}  // namespace rastile::golden
