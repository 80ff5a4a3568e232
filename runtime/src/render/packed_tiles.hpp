#pragma once
#include <vector>

#include "raster/packed_cells.hpp"
#include "render/stamps.hpp"

namespace rastile {

/// A second, packed copy of `Stamps::cutout_pixels`, for the tiles that have few enough colours.
class PackedTiles {
public:
    /// Packs the stamps that are new or changed. `stamps` must form a grid.
    void update(const Stamps& stamps, Size cell) {
        if (cell.width < narrowest_packed || cell.width > widest_packed) return;
        const auto pictures = stamps.cutout_pixels();
        const auto take = [&](std::size_t key) {
            packed_[key] =
                pack({pictures[key], cell, cell.width}, &words_[key * words_each_]) ? 1 : 0;
            any_unpacked_ |= packed_[key] == 0;
        };
        std::size_t key = packed_.size();
        words_each_ = packed_words(cell);
        words_.resize(pictures.size() * words_each_ + packed_padding);
        packed_.resize(pictures.size());
        for (; key < pictures.size(); ++key) take(key);
        for (const TileKey changed : stamps.changed_keys()) take(changed);
    }

    /// Returns a layer of `count` cells its packed pictures, if each of the cells has one.
    void offer(RunLayer& layer, int count) const {
        const auto is_packed = [&](TileKey key) { return packed_[key] != 0; };
        if (packed_.empty() ||
            (any_unpacked_ && !std::all_of(layer.keys, layer.keys + count, is_packed)))
            return;
        layer.packed = words_.data();
        layer.words_each = words_each_;
    }

    void clear() {
        packed_.clear();
        any_unpacked_ = false;
    }

private:
    std::size_t words_each_ = 0;
    std::vector<std::uint32_t> words_;
    std::vector<std::uint8_t> packed_;  ///< By key.
    bool any_unpacked_ = false;
};

}  // namespace rastile
