#include "navigation/search.hpp"

namespace rastile::navigation {
namespace {

/// A step from below this cannot overflow.
constexpr std::uint32_t highest_path_cost = 0xFFFF'0000;

}  // namespace

void Search::start(Point source, std::optional<Point> goal, int limit) {
    goal_ = goal;
    limit_ = limit;
    settled_count_ = 0;
    met_limit_ = false;
    sector_count_ = 0;
    table_.assign(16, no_sector);
    const std::uint32_t node = node_of(source);
    sectors_.front()->costs[node] = 0;
    const std::uint32_t key = goal ? estimate(source) : 0;
    queue_.reset(key, diagonal * (terrain_.highest_cost() + 1));
    queue_.push(key, {node, 0});
}

std::size_t Search::slot_of(Point origin) const noexcept {
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = static_cast<std::uint32_t>(OriginHash()(origin) * 0x9E37'79B1) >> 8 & mask;
    while (table_[slot] != no_sector && sectors_[table_[slot]]->block->origin != origin) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

const Search::Sector* Search::find_sector(Point site) const noexcept {
    const std::uint32_t sector = table_[slot_of(Block::origin_of(site))];
    return sector != no_sector ? sectors_[sector].get() : nullptr;
}

std::uint32_t Search::node_of(Point site) {
    if (std::size_t{2} * sector_count_ >= table_.size()) {
        table_.assign(2 * table_.size(), no_sector);
        for (std::uint32_t i = 0; i < sector_count_; ++i) {
            table_[slot_of(sectors_[i]->block->origin)] = i;
        }
    }
    std::uint32_t& index = table_[slot_of(Block::origin_of(site))];
    if (index == no_sector) {
        if (sector_count_ == sectors_.size()) sectors_.push_back(std::make_unique<Sector>());
        Sector& sector = *sectors_[sector_count_];
        sector.block = &terrain_.block_at(site);
        sector.around.fill(no_sector);
        sector.costs.fill(UINT32_MAX);
        sector.ways.fill(0);
        index = sector_count_++;
    }
    return index * Block::area + Block::index_of(site);
}

/// For a site just outside a sector.
std::uint32_t Search::node_beyond(std::uint32_t sector, Point site) {
    const Point offset = Block::origin_of(site) - sectors_[sector]->block->origin;
    std::uint32_t& other = sectors_[sector]->around[4 + (offset.y * 3 + offset.x) / Block::side];
    if (other == no_sector) other = node_of(site) / Block::area;
    return other * Block::area + Block::index_of(site);
}

/// The cost to the goal with no walls, modulo 2^32, which is enough for the queue.
std::uint32_t Search::estimate(Point site) const noexcept {
    const Point left = goal_.value_or(site) - site;
    const std::uint32_t x = std::abs(left.x);
    const std::uint32_t y = std::abs(left.y);
    // What one step saves over a step along each axis.
    const std::uint32_t saving = terrain_.lattice().is_hexagonal()
                                     ? ((left.x ^ left.y) < 0 ? straight : 0)
                                     : (terrain_.steps().size() == 8 ? 2 * straight - diagonal : 0);
    return (x + y) * straight - std::min(x, y) * saving;
}

template <bool HasGoal>
bool Search::run_until(Point site) {
    const std::span<const Point> steps = terrain_.steps();
    const int first_diagonal = terrain_.lattice().is_hexagonal() ? 6 : 4;
    while (!queue_.empty() && !met_limit_) {
        const auto [node, cost] = queue_.pop();
        Sector& sector = *sectors_[node / Block::area];
        const int index = static_cast<int>(node % Block::area);
        if (cost != sector.costs[index]) continue;
        met_limit_ = settled_count_ >= limit_ || cost > highest_path_cost;
        if (met_limit_) break;
        sector.ways[index] |= settled_bit;
        ++settled_count_;

        const Block& block = *sector.block;
        const Point within{index % Block::side, index / Block::side};
        const Point here = block.origin + within;
        for (unsigned exits = block.exits[index]; exits != 0; exits &= exits - 1) {
            const int way = std::countr_zero(exits);
            const Point step = steps[way];
            const Point to = within + step;
            const std::uint32_t next = ((to.x | to.y) & -Block::side) == 0
                                           ? node + step.y * Block::side + step.x
                                           : node_beyond(node / Block::area, here + step);
            Sector& there = *sectors_[next / Block::area];
            const std::uint32_t at = next % Block::area;
            const std::uint32_t entered =
                HasGoal ? there.block->costs[at] : std::max<std::uint32_t>(block.costs[index], 1);
            const std::uint32_t total =
                cost + entered * (way < first_diagonal ? straight : diagonal);
            if (total >= there.costs[at]) continue;
            there.costs[at] = total;
            there.ways[at] = static_cast<std::uint8_t>(way);
            queue_.push(HasGoal ? total + estimate(here + step) : total, {next, total});
        }
        if (here == site) return true;
    }
    return false;
}

bool Search::settle(Point site) {
    const Sector* const sector = find_sector(site);
    if (sector != nullptr && (sector->ways[Block::index_of(site)] & settled_bit) != 0) return true;
    return goal_ ? run_until<true>(site) : run_until<false>(site);
}

double Search::cost_of(Point site) const {
    return static_cast<double>(find_sector(site)->costs[Block::index_of(site)]) / straight;
}

Point Search::toward_source(Point site) const {
    return site - terrain_.steps()[find_sector(site)->ways[Block::index_of(site)] & ~settled_bit];
}

}  // namespace rastile::navigation
