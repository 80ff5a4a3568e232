#pragma once
#include <rastile/tilemap/tilemap.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "tilemap/chunk_table.hpp"

namespace rastile {

/// A tile's place in `CellStore::distinct()`. 0 is the empty cell.
using TileKey = std::uint32_t;

/// Hears of changes as they happen, so that nobody has to look for them.
class CellWatcher {
public:
    /// Some cells of `area` may have changed.
    virtual void cells_changed(Rect area) noexcept = 0;
    /// The bounds or a sheet changed.
    virtual void layout_changed() noexcept = 0;

protected:
    ~CellWatcher() = default;
};

/// A tilemap's cells, in chunks. A cell holds a key into the table of distinct tiles, so whatever
/// is derived from a tile can sit in a plain array. It checks nothing: `Tilemap` does.
class detail::CellStore {
public:
    static constexpr int chunk_side = 32;

    struct Distinct {
        Tile tile = no_tile;
        std::int64_t uses = 0;  ///< Not counted for key 0.
    };

    CellStore();
    /// Copies the cells, not the watchers.
    CellStore(const CellStore& other);

    /// Every tile that the map has held. It only grows, and keys never change.
    [[nodiscard]] std::span<const Distinct> distinct() const noexcept { return distinct_; }
    [[nodiscard]] std::size_t chunk_count() const noexcept { return chunks_.size(); }
    /// The cells that each stored chunk covers, top to bottom and left to right.
    [[nodiscard]] std::vector<Rect> chunk_areas() const;

    [[nodiscard]] TileKey key(Point cell) const noexcept;
    /// The keys of the chunk that holds a cell, row by row. Null if it is empty.
    [[nodiscard]] const TileKey* chunk_keys(Point cell) const noexcept {
        const Chunk* chunk = find_chunk(cell);
        return chunk != nullptr ? chunk->keys.data() : nullptr;
    }
    /// Starts to fetch a cell that will soon be read.
    void prefetch(Point cell) const noexcept;
    /// Reads `keys.size()` cells, starting at `first` and moving by `step`.
    void read(Point first, Point step, std::span<TileKey> keys) const noexcept;

    void write(Rect area, std::span<const Tile> tiles);
    void fill(Rect area, Tile tile);

    /// A watcher must leave before it or the store is destroyed.
    void add_watcher(CellWatcher& watcher) const;
    void remove_watcher(CellWatcher& watcher) const noexcept;
    void announce_layout_change() const noexcept;

private:
    struct Chunk {
        std::array<TileKey, chunk_side * chunk_side> keys{};
        int filled = 0;
    };

    [[nodiscard]] const Chunk* find_chunk(Point cell) const noexcept;
    [[nodiscard]] std::size_t table_position(Tile tile) const noexcept;
    TileKey intern(Tile tile);
    template <class KeyAt>
    void write_chunk(Rect part, const KeyAt& key_at);

    ChunkTable<Chunk> chunks_;
    std::vector<Distinct> distinct_;
    std::vector<TileKey> table_;         ///< Open addressing from tile to key; at most half full.
    mutable std::mutex watchers_mutex_;  ///< Scenes on several threads can share a map.
    mutable std::vector<CellWatcher*> watchers_;
};
using detail::CellStore;

}  // namespace rastile
