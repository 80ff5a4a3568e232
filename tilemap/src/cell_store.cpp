#include "tilemap/cell_store.hpp"

#include <algorithm>
#include <tuple>

#include "core/prefetch.hpp"

namespace rastile {
namespace {

constexpr int store_side = CellStore::chunk_side;

constexpr int within_chunk(int coordinate) {
    return coordinate & (store_side - 1);
}

constexpr std::uint64_t chunk_name(Point cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.y - within_chunk(cell.y))} << 32 |
           static_cast<std::uint32_t>(cell.x - within_chunk(cell.x));
}

constexpr Rect chunk_area(std::uint64_t name) {
    return {static_cast<int>(name & 0xFFFFFFFF), static_cast<int>(name >> 32), store_side,
            store_side};
}

constexpr int offset_in_chunk(Point cell) {
    return within_chunk(cell.y) * store_side + within_chunk(cell.x);
}

/// Calls `visit` with the part of `area` in each chunk that it touches.
template <class Visit>
void for_each_part(Rect area, const Visit& visit) {
    if (area.empty()) return;
    for (int y = area.y - within_chunk(area.y); y < area.bottom(); y += store_side) {
        for (int x = area.x - within_chunk(area.x); x < area.right(); x += store_side) {
            visit(area.intersected({x, y, store_side, store_side}));
        }
    }
}

}  // namespace

CellStore::CellStore() : distinct_(1), table_(64) {}

CellStore::CellStore(const CellStore& other) : distinct_(other.distinct_), table_(other.table_) {
    other.chunks_.for_each([&](std::uint64_t name, const Chunk& chunk) {
        chunks_.insert(name, std::make_unique<Chunk>(chunk));
    });
}

std::vector<Rect> CellStore::chunk_areas() const {
    std::vector<Rect> areas;
    areas.reserve(chunks_.size());
    chunks_.for_each([&](std::uint64_t name, const Chunk&) { areas.push_back(chunk_area(name)); });
    std::sort(areas.begin(), areas.end(),
              [](Rect a, Rect b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); });
    return areas;
}

const CellStore::Chunk* CellStore::find_chunk(Point cell) const noexcept {
    return chunks_.find(chunk_name(cell));
}

TileKey CellStore::key(Point cell) const noexcept {
    const Chunk* chunk = find_chunk(cell);
    return chunk != nullptr ? chunk->keys[offset_in_chunk(cell)] : 0;
}

void CellStore::prefetch(Point cell) const noexcept {
    if (const Chunk* chunk = find_chunk(cell))
        rastile::prefetch(&chunk->keys[offset_in_chunk(cell)]);
}

void CellStore::read(Point first, Point step, std::span<TileKey> keys) const noexcept {
    const bool along_row = step == Point{1, 0};
    Point cell = first;
    for (std::size_t done = 0; done < keys.size();) {
        const Chunk* chunk = find_chunk(cell);
        if (along_row) {
            const auto run =
                std::min<std::size_t>(store_side - within_chunk(cell.x), keys.size() - done);
            if (chunk != nullptr) {
                std::copy_n(&chunk->keys[offset_in_chunk(cell)], run, &keys[done]);
            } else {
                std::fill_n(&keys[done], run, 0);
            }
            done += run;
            cell.x += static_cast<int>(run);
            continue;
        }
        for (const auto name = chunk_name(cell); done < keys.size() && chunk_name(cell) == name;) {
            keys[done++] = chunk != nullptr ? chunk->keys[offset_in_chunk(cell)] : 0;
            cell = cell + step;
        }
    }
}

std::size_t CellStore::table_position(Tile tile) const noexcept {
    const std::size_t mask = table_.size() - 1;
    std::size_t position = (tile * std::uint64_t{0x9E3779B97F4A7C15} >> 36) & mask;
    while (table_[position] != 0 && distinct_[table_[position]].tile != tile) {
        position = (position + 1) & mask;
    }
    return position;
}

TileKey CellStore::intern(Tile tile) {
    if (tile_id(tile) == 0) return 0;
    if (const TileKey known = table_[table_position(tile)]; known != 0) return known;
    if (distinct_.size() * 2 >= table_.size()) {
        table_ = std::vector<TileKey>(table_.size() * 4);
        for (TileKey key = 1; key < distinct_.size(); ++key) {
            table_[table_position(distinct_[key].tile)] = key;
        }
    }
    distinct_.push_back({tile});
    return table_[table_position(tile)] = static_cast<TileKey>(distinct_.size() - 1);
}

template <class KeyAt>
void CellStore::write_chunk(Rect part, const KeyAt& key_at) {
    const std::uint64_t name = chunk_name(part.origin());
    Chunk* chunk = chunks_.find(name);
    Rect changed;
    for (int y = part.y; y < part.bottom(); ++y) {
        int first = part.right();
        int last = part.x - 1;
        for (int x = part.x; x < part.right(); ++x) {
            const TileKey key = key_at(Point{x, y});
            if (chunk == nullptr) {
                if (key == 0) continue;
                chunk = chunks_.insert(name, std::make_unique<Chunk>());
            }
            TileKey& held = chunk->keys[offset_in_chunk({x, y})];
            if (held == key) continue;
            chunk->filled += (key != 0 ? 1 : 0) - (held != 0 ? 1 : 0);
            if (held != 0) --distinct_[held].uses;
            if (key != 0) ++distinct_[key].uses;
            held = key;
            first = std::min(first, x);
            last = x;
        }
        changed = changed.united(Rect::from_edges(first, y, last + 1, y + 1));
    }
    if (changed.empty()) return;
    if (chunk->filled == 0) chunks_.erase(name);
    const std::lock_guard lock(watchers_mutex_);
    for (CellWatcher* watcher : watchers_) watcher->cells_changed(changed);
}

void CellStore::write(Rect area, std::span<const Tile> tiles) {
    for_each_part(area, [&](Rect part) {
        write_chunk(part, [&](Point cell) {
            const auto row = static_cast<std::size_t>(cell.y - area.y);
            return intern(tiles[row * area.width + (cell.x - area.x)]);
        });
    });
}

void CellStore::fill(Rect area, Tile tile) {
    const TileKey key = intern(tile);
    const auto fill_part = [&](Rect part) { write_chunk(part, [key](Point) { return key; }); };
    // Clearing a vast area need only look where there is something to clear.
    if (key == 0 && area.area() / (store_side * store_side) > std::ssize(chunks_)) {
        for (const Rect chunk : chunk_areas()) {
            if (chunk.overlaps(area)) fill_part(chunk.intersected(area));
        }
    } else {
        for_each_part(area, fill_part);
    }
}

void CellStore::add_watcher(CellWatcher& watcher) const {
    const std::lock_guard lock(watchers_mutex_);
    watchers_.push_back(&watcher);
}

void CellStore::remove_watcher(CellWatcher& watcher) const noexcept {
    const std::lock_guard lock(watchers_mutex_);
    std::erase(watchers_, &watcher);
}

void CellStore::announce_layout_change() const noexcept {
    const std::lock_guard lock(watchers_mutex_);
    for (CellWatcher* watcher : watchers_) watcher->layout_changed();
}

}  // namespace rastile
