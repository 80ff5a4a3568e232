#include "navigation/terrain.hpp"

#include <fmt/core.h>

namespace rastile::navigation {
namespace {

/// About 9 MB. Past it, the next call starts with none.
constexpr std::size_t most_blocks = 4096;

const collision::Layer* layer_of(const collision::State& world, PlacementId placement) {
    const auto layer = std::ranges::find(world.layers, placement, &collision::Layer::placement);
    return layer != world.layers.end() ? &*layer : nullptr;
}

/// An IntGrid layer's values, or else the placement's tiles.
std::shared_ptr<const Tilemap> cells_of(const collision::State& world, PlacementId placement) {
    std::shared_ptr<const Tilemap> tiles = world.scene.tilemap(placement);
    const collision::Layer* const layer = layer_of(world, placement);
    return layer != nullptr ? layer->grid->shared_tilemap() : tiles;
}

std::array<Point, 4> corners_of(Rect area) {
    const Point last{area.right() - 1, area.bottom() - 1};
    return {area.origin(), Point{last.x, area.y}, Point{area.x, last.y}, last};
}

}  // namespace

Terrain::Terrain(collision::State& world, PlacementId placement, NavOptions options)
    : world_(world),
      placement_(placement),
      options_(std::move(options)),
      tilemap_(cells_of(world, placement)),
      lattice_(tilemap_->projection()) {
    for (const auto& [tile, cost] : options_.costs) {
        if (cost < 0 || cost > UINT8_MAX) {
            throw Error("bad-argument", fmt::format("tile {} cannot cost {}", tile, cost),
                        "give 1 to 255, or 0 for a tile that cannot be entered");
        }
        highest_cost_ = std::max(highest_cost_, cost);
    }
    store_of(*tilemap_).add_watcher(*this);
}

Terrain::~Terrain() {
    store_of(*tilemap_).remove_watcher(*this);
}

void Terrain::cells_changed(Rect area) noexcept {
    if (!options_.costs.empty()) edits_.add(area);
}

void Terrain::layout_changed() noexcept {
    layout_changed_ = true;
}

Point Terrain::position() const {
    const Point drawn_at = snap(to_vec2(world_.scene.get(placement_).position));
    const collision::Layer* const layer = layer_of(world_, placement_);
    return layer != nullptr ? drawn_at + layer->shift : drawn_at;
}

void Terrain::refresh() {
    const Point now = position();
    world_.refresh_layers();
    const auto& changes = world_.recent_changes;
    if (now != position_ || layout_changed_ || blocks_.size() > most_blocks) {
        position_ = now;
        layout_changed_ = false;
        blocks_.clear();
        last_ = nullptr;
        ++revision_;
    } else if (world_.change_count - changes_seen_ > changes.size()) {
        for (const auto& [origin, block] : blocks_) {
            if (!block.outdated) forget(block.pixels);
        }
    } else {
        for (std::uint64_t n = changes_seen_; n < world_.change_count; ++n) {
            forget(changes[n % changes.size()]);
        }
        for (const Rect cells : edits_.areas()) forget(pixels_around(corners_of(cells)));
    }
    changes_seen_ = world_.change_count;
    edits_.clear();
}

Rect Terrain::pixels_around(const std::array<Point, 4>& corner_cells) const noexcept {
    const Projection& grid = projection();
    const Point margin{grid.cell.width + std::abs(grid.skew.x),
                       grid.cell.height + std::abs(grid.skew.y)};
    Rect pixels;
    for (const Point cell : corner_cells) {
        const Point centre = snap(grid.cell_centre(cell)) + position_;
        pixels = pixels.united(inflated(Rect::at(centre, {}), margin));
    }
    return pixels;
}

void Terrain::forget(Rect pixels) noexcept {
    for (auto& [origin, block] : blocks_) {
        if (block.outdated || !block.pixels.overlaps(pixels)) continue;
        block.outdated = true;
        last_ = nullptr;
        ++revision_;
    }
}

const Block& Terrain::fetch(Point origin) {
    Block& block = blocks_[origin];
    if (block.outdated) {
        block.origin = origin;
        read(block);
        block.outdated = false;
    }
    return *(last_ = &block);
}

/// A solid tile blocks its own cell, however small its shape is. It blocks any other cell, of its
/// own grid or not, by reaching the middle third.
bool Terrain::has_wall(const collision::Layer& layer, Point cell) const {
    const CollisionGrid& grid = *layer.grid;
    const auto is_wall = [&](const CellShape& shape) {
        return shape.response == Response::solid && !shape.one_way &&
               options_.filter.meets(shape.filter);
    };
    if (layer.position == position_ && grid.tilemap().projection() == projection()) {
        const CellShape& shape = grid.shape_at(cell);
        if (is_wall(shape) && shape.bounds.overlaps(Rect::at({}, grid.cell_size()))) return true;
        if (!grid.features().polygons) return false;
    }
    const Size size{std::max(projection().cell.width / 3, 1),
                    std::max(projection().cell.height / 3, 1)};
    const Point centre = snap(projection().cell_centre(cell)) + position_ - layer.position;
    const Rect middle = Rect::at(centre - Point{size.width / 2, size.height / 2}, size);
    bool found = false;
    grid.for_each_cell(middle, [&](Point other, Tile, const CellShape& shape) {
        const Rect area = middle.moved(-grid.corner_of(other));
        const auto reaches = [&](Rect part) { return part.overlaps(area); };
        found = found || (is_wall(shape) && std::ranges::any_of(shape.parts, reaches));
    });
    return found;
}

int Terrain::cost_of(Point cell) const {
    if (options_.costs.empty()) return 1;
    const auto listed = options_.costs.find(tile_id(tilemap_->get(cell)));
    return listed != options_.costs.end() ? listed->second : 1;
}

void Terrain::read(Block& block) const {
    constexpr int side = Block::side;
    const Rect own = Rect::at(block.origin, {side, side});
    const Rect sites = inflated(own, 1);
    std::array<Point, 4> corners = corners_of(sites);
    for (Point& corner : corners) corner = lattice_.cell_of(corner);
    block.pixels = pixels_around(corners);

    std::array<bool, std::size_t{side + 2} * (side + 2)> walls{};
    const auto each_site = [&](const auto& visit) {
        for (int index = 0; index < std::ssize(walls); ++index) {
            const Point site = sites.origin() + Point{index % (side + 2), index / (side + 2)};
            visit(index, site, lattice_.cell_of(site));
        }
    };
    for (const collision::Layer& layer : world_.layers) {
        if (!layer.grid->features().solids || !layer.extent().overlaps(block.pixels)) continue;
        each_site([&](int index, Point, Point cell) {
            walls[index] = walls[index] || (contains(cell) && has_wall(layer, cell));
        });
    }

    // A line between two cells on the zigzag rim of a staggered map can pass just outside it.
    const Rect seen_across = inflated(tilemap_->bounds(), 2);
    std::array<bool, walls.size()> open{};
    each_site([&](int index, Point site, Point cell) {
        const int cost = walls[index] || !contains(cell) ? 0 : cost_of(cell);
        open[index] = cost != 0;
        if (!own.contains(site)) return;
        block.costs[Block::index_of(site)] = static_cast<std::uint8_t>(cost);
        block.opaque[Block::index_of(site)] = walls[index] || !seen_across.contains(cell);
    });

    block.exits.fill(0);
    for (std::size_t way = 0; way < steps().size(); ++way) {
        const Point step = steps()[way];
        // A step along an edge or to a hexagon passes nothing, and so these are the cell entered.
        const bool passes_corner = !lattice_.is_hexagonal() && step.x != 0 && step.y != 0;
        const int ahead = step.y * (side + 2) + step.x;
        const int beside = passes_corner ? step.x : ahead;
        const int other_side = passes_corner ? ahead - step.x : ahead;
        for (int index = 0; index < Block::area; ++index) {
            const int from = (index / side + 1) * (side + 2) + index % side + 1;
            const bool is_exit =
                open[from + ahead] && open[from + beside] && open[from + other_side];
            block.exits[index] |= static_cast<std::uint8_t>(int{is_exit} << way);
        }
    }
}

}  // namespace rastile::navigation
