#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rastile::cli {

/// The pair kerning in an OpenType font's GPOS table. FreeType reads only the older `kern` table.
class GposKerning {
public:
    /// Any bytes are safe: what lies outside them reads as 0.
    explicit GposKerning(std::string table);

    [[nodiscard]] bool empty() const { return features_.empty(); }
    /// What is added to the advance of the glyph `left` before each of `rights`, in font units.
    [[nodiscard]] std::vector<int> after(unsigned left, std::span<const unsigned> rights) const;

private:
    using Lookup = std::vector<std::size_t>;  ///< Where its subtables of pairs start.
    using Feature = std::vector<Lookup>;

    [[nodiscard]] std::size_t word(std::size_t at) const;
    [[nodiscard]] Lookup read_lookup(std::size_t index);
    /// The first of some sorted records whose key is at least `glyph`. `list` is their count.
    [[nodiscard]] std::optional<std::size_t> search(std::size_t list, std::size_t record_size,
                                                    std::size_t key_offset, unsigned glyph) const;
    [[nodiscard]] std::optional<std::size_t> coverage_index(std::size_t subtable,
                                                            unsigned glyph) const;
    [[nodiscard]] std::size_t class_of(std::size_t definition, unsigned glyph) const;
    [[nodiscard]] std::optional<int> adjustment(std::size_t subtable, std::size_t covered,
                                                unsigned left, unsigned right) const;

    std::string table_;
    std::vector<Feature> features_;
    int budget_ = 1 << 16;  ///< The lookups and subtables left to read: a damaged table has no end.
};

}  // namespace rastile::cli
