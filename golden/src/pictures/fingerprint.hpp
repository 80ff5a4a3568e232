#pragma once
#include <rastile/golden/compare.hpp>

#include "pictures/picture.hpp"

namespace rastile::golden {

/// The hashes of a picture's blocks: what a suite with `"store": "hashes"` keeps in place of it.
struct Fingerprint {
    Size size;
    std::vector<std::uint64_t> blocks;  ///< Row by row.

    /// One word that stands for all of it.
    [[nodiscard]] std::string digest() const;
    friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

[[nodiscard]] Fingerprint fingerprint_of(const Picture& picture);

/// The blocks whose hashes differ, in pixels. All of `actual`, if the sizes differ.
[[nodiscard]] std::vector<Rect> differing_blocks(const Fingerprint& expected,
                                                 const Fingerprint& actual);

void save_fingerprint(const std::filesystem::path& file, const Fingerprint& fingerprint);
/// Throws as `JsonDocument` does, and `unsupported-version`.
[[nodiscard]] Fingerprint load_fingerprint(const std::filesystem::path& file);

/// 16 hexadecimal digits that depend on all of `text`.
[[nodiscard]] std::string text_digest(std::string_view text);

}  // namespace rastile::golden
