#pragma once
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace rastile {

/// Owns chunks by name, in one flat array: finding one reads a single cache line.
template <class Chunk>
class ChunkTable {
public:
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    [[nodiscard]] Chunk* find(std::uint64_t name) const noexcept {
        return slots_[position_of(name)].chunk.get();
    }

    /// `name` must be new.
    Chunk* insert(std::uint64_t name, std::unique_ptr<Chunk> chunk) {
        if (4 * (size_ + 1) > slots_.size()) {
            for (Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
                if (old.chunk) slots_[position_of(old.name)] = std::move(old);
            }
        }
        ++size_;
        return (slots_[position_of(name)] = {name, std::move(chunk)}).chunk.get();
    }

    /// `name` must be there.
    void erase(std::uint64_t name) noexcept {
        std::size_t position = position_of(name);
        slots_[position] = {};
        --size_;
        // Those that follow may have been pushed past the gap.
        while (slots_[position = after(position)].chunk) {
            Slot moved = std::move(slots_[position]);
            slots_[position_of(moved.name)] = std::move(moved);
        }
    }

    /// Calls `visit(name, chunk)`, in no particular order.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Slot& slot : slots_) {
            if (slot.chunk) visit(slot.name, std::as_const(*slot.chunk));
        }
    }

private:
    struct Slot {
        std::uint64_t name = 0;
        std::unique_ptr<Chunk> chunk;
    };

    [[nodiscard]] std::size_t after(std::size_t position) const noexcept {
        return (position + 1) & (slots_.size() - 1);
    }

    [[nodiscard]] std::size_t position_of(std::uint64_t name) const noexcept {
        const std::uint64_t mixed = (name ^ name >> 29) * 0x9E3779B97F4A7C15 >> 32;
        std::size_t position = mixed * slots_.size() >> 32;
        while (slots_[position].chunk && slots_[position].name != name) position = after(position);
        return position;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(4);
    std::size_t size_ = 0;
};

}  // namespace rastile
