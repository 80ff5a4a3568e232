#pragma once
#include "blame.hpp"
#include "pictures/comparison.hpp"

namespace rastile::golden {

/// A picture, and what drew it if that is known.
struct Drawn {
    Picture picture;  ///< Of no size, on a side that has none.
    std::optional<Blamer> blamer;
};

/// What a failure leaves for its reviewer.
struct Evidence {
    const Drawn& expected;
    const Drawn& actual;
    std::span<const Cluster> clusters;  ///< The largest first.
};

/// Gives the result its regions and their blame, and writes its images into the report's folder.
/// Memory does not grow with the pictures' area. Throws `unwritable-file`.
void keep_evidence(Result& result, const Evidence& evidence, const std::filesystem::path& out,
                   const PngOptions& png);

}  // namespace rastile::golden
