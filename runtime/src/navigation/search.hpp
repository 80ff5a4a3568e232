#pragma once
#include <optional>
#include <vector>

#include "navigation/bucket_queue.hpp"
#include "navigation/terrain.hpp"

namespace rastile::navigation {

/// A search that settles sites in the order of their cost from a source, and can be resumed. With a
/// goal it is A*, and without one it is Dijkstra's algorithm on paths that lead *to* the source.
/// It has memory only for the blocks that it reaches. The terrain's revision must not change.
class Search {
public:
    /// The costs of steps into a cell of cost 1. Whole numbers keep sums exact in any order.
    static constexpr std::uint32_t straight = 70;
    static constexpr std::uint32_t diagonal = 99;

    explicit Search(Terrain& terrain) : terrain_(terrain) {}

    void start(Point source, std::optional<Point> goal, int limit);
    /// Goes on until `site` is settled. Returns false if it runs out of sites or meets its limit.
    bool settle(Point site);

    [[nodiscard]] int settled_count() const noexcept { return settled_count_; }
    [[nodiscard]] bool met_limit() const noexcept { return met_limit_; }
    /// These two are for a settled site.
    [[nodiscard]] double cost_of(Point site) const;
    [[nodiscard]] Point toward_source(Point site) const;

private:
    static constexpr std::uint32_t no_sector = UINT32_MAX;
    static constexpr std::uint8_t settled_bit = 0x80;

    /// The search's notes on one block. A *node* is its index times `Block::area`, plus a site's.
    struct Sector {
        const Block* block = nullptr;
        std::array<std::uint32_t, 9>
            around{};  ///< The 3 × 3 sectors about it, once they are known.
        std::array<std::uint32_t, Block::area> costs{};
        std::array<std::uint8_t, Block::area> ways{};  ///< The step that led here; `settled_bit`.
    };

    /// Open addressing from a block's origin to its sector; at most half full.
    [[nodiscard]] std::size_t slot_of(Point origin) const noexcept;
    [[nodiscard]] const Sector* find_sector(Point site) const noexcept;
    std::uint32_t node_of(Point site);
    std::uint32_t node_beyond(std::uint32_t sector, Point site);
    [[nodiscard]] std::uint32_t estimate(Point site) const noexcept;
    template <bool HasGoal>
    bool run_until(Point site);

    Terrain& terrain_;
    std::optional<Point> goal_;
    int limit_ = 0;
    int settled_count_ = 0;
    bool met_limit_ = false;
    BucketQueue queue_;
    std::vector<std::unique_ptr<Sector>> sectors_;  ///< Those past `sector_count_` are spare.
    std::uint32_t sector_count_ = 0;
    std::vector<std::uint32_t> table_;
};

}  // namespace rastile::navigation
