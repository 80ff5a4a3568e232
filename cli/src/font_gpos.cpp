// The offsets are those of the OpenType specification's chapters on GPOS and on layout tables.
#include "font_gpos.hpp"

#include <bit>
#include <cstdint>
#include <set>
#include <utility>

namespace rastile::cli {

GposKerning::GposKerning(std::string table) : table_(std::move(table)) {
    constexpr std::size_t kern_tag = 0x6B65726E;
    const std::size_t list = word(6);
    // A font has the feature once for each script and language, and most are alike.
    std::set<std::set<std::size_t>> seen;
    for (std::size_t index = 0; list != 0 && index < word(list); ++index) {
        const std::size_t record = list + 2 + 6 * index;
        if ((word(record) << 16 | word(record + 2)) != kern_tag) continue;
        const std::size_t feature = list + word(record + 4);
        std::set<std::size_t> lookups;
        for (std::size_t place = 0; place < word(feature + 2) && --budget_ > 0; ++place) {
            lookups.insert(word(feature + 4 + 2 * place));
        }
        if (!seen.insert(lookups).second) continue;
        Feature& added = features_.emplace_back();
        for (const std::size_t lookup : lookups) added.push_back(read_lookup(lookup));
    }
}

std::size_t GposKerning::word(std::size_t at) const {
    if (at + 2 > table_.size()) return 0;
    return static_cast<std::uint8_t>(table_[at]) << 8 | static_cast<std::uint8_t>(table_[at + 1]);
}

GposKerning::Lookup GposKerning::read_lookup(std::size_t index) {
    constexpr std::size_t pair_type = 2;
    constexpr std::size_t extension_type = 9;
    const std::size_t lookup = word(8) + word(word(8) + 2 + 2 * index);
    Lookup subtables;
    for (std::size_t place = 0; place < word(lookup + 4) && --budget_ > 0; ++place) {
        const std::size_t start = lookup + word(lookup + 6 + 2 * place);
        if (word(lookup) == pair_type) subtables.push_back(start);
        if (word(lookup) == extension_type && word(start + 2) == pair_type)
            subtables.push_back(start + (word(start + 4) << 16 | word(start + 6)));
    }
    return subtables;
}

std::optional<std::size_t> GposKerning::search(std::size_t list, std::size_t record_size,
                                               std::size_t key_offset, unsigned glyph) const {
    std::size_t low = 0;
    for (std::size_t high = word(list); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (word(list + 2 + middle * record_size + key_offset) < glyph) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < word(list) ? std::optional(list + 2 + low * record_size) : std::nullopt;
}

std::optional<std::size_t> GposKerning::coverage_index(std::size_t subtable, unsigned glyph) const {
    const std::size_t coverage = subtable + word(subtable + 2);
    const bool has_ranges = word(coverage) == 2;
    const auto found = search(coverage + 2, has_ranges ? 6 : 2, has_ranges ? 2 : 0, glyph);
    if (!found || word(*found) > glyph) return std::nullopt;
    return has_ranges ? word(*found + 4) + glyph - word(*found) : (*found - coverage - 4) / 2;
}

std::size_t GposKerning::class_of(std::size_t definition, unsigned glyph) const {
    if (word(definition) == 1) {
        const std::size_t index = glyph - word(definition + 2);
        return index < word(definition + 4) ? word(definition + 6 + 2 * index) : 0;
    }
    const auto range = search(definition + 2, 6, 2, glyph);
    return range && word(*range) <= glyph ? word(*range + 4) : 0;
}

std::optional<int> GposKerning::adjustment(std::size_t subtable, std::size_t covered, unsigned left,
                                           unsigned right) const {
    const auto size_of = [](std::size_t fields) -> std::size_t {
        return 2 * std::popcount(fields);
    };
    const std::size_t left_fields = word(subtable + 4);
    const std::size_t values_size = size_of(left_fields) + size_of(word(subtable + 6));
    std::size_t values = 0;
    if (word(subtable) == 1) {
        const std::size_t pairs = subtable + word(subtable + 10 + 2 * covered);
        const auto pair = search(pairs, 2 + values_size, 0, right);
        if (!pair || word(*pair) != right) return std::nullopt;
        values = *pair + 2;
    } else {
        const std::size_t row = class_of(subtable + word(subtable + 8), left);
        const std::size_t column = class_of(subtable + word(subtable + 10), right);
        if (row >= word(subtable + 12) || column >= word(subtable + 14)) return std::nullopt;
        values = subtable + 16 + (row * word(subtable + 14) + column) * values_size;
    }
    constexpr std::size_t x_advance = 4;
    if ((left_fields & x_advance) == 0) return 0;
    return static_cast<std::int16_t>(word(values + size_of(left_fields % x_advance)));
}

// In a lookup, the first subtable that has the pair counts. The lookups of a feature add up, and
// the first feature that moves the pair is taken to be that of its script.
std::vector<int> GposKerning::after(unsigned left, std::span<const unsigned> rights) const {
    std::vector<int> amounts(rights.size());
    for (const Feature& feature : features_) {
        const std::vector<int> earlier = amounts;
        for (const Lookup& lookup : feature) {
            std::vector<bool> settled(earlier.begin(), earlier.end());
            for (const std::size_t subtable : lookup) {
                const auto covered = coverage_index(subtable, left);
                for (std::size_t index = 0; covered && index < rights.size(); ++index) {
                    if (settled[index]) continue;
                    const auto amount = adjustment(subtable, *covered, left, rights[index]);
                    settled[index] = amount.has_value();
                    amounts[index] += amount.value_or(0);
                }
            }
        }
    }
    return amounts;
}

}  // namespace rastile::cli
