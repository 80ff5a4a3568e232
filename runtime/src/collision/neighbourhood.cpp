#include "collision/neighbourhood.hpp"

#include <bit>

#include "collision/state.hpp"

namespace rastile::collision {
namespace {

/// `Neighbourhood::index_at` is exact up to this size.
constexpr int largest_surveyed_cell = 4096;

const Layer* first_layer_with_walls(const State& state, Rect area) {
    for (const Layer& layer : state.layers) {
        const Size cell = layer.grid->cell_size();
        if (layer.grid->features().solids && layer.grid->is_orthogonal() &&
            layer.extent().overlaps(inflated(area, 32)) &&
            std::max(cell.width, cell.height) <= largest_surveyed_cell) {
            return &layer;
        }
    }
    return nullptr;
}

void mark_cells(const Layer& layer, bool has_walls, Filter filter, Neighbourhood& cells) {
    const Rect pixels = cells.pixels();
    const Point origin = cells.origin - layer.position;
    const Point first{origin.x / cells.cell[0], origin.y / cells.cell[1]};
    if (const auto walls = has_walls ? layer.grid->plain_walls(first, filter) : std::nullopt) {
        cells.walls = *walls;
        return;
    }
    layer.grid->for_each_cell(
        pixels.moved(-layer.position), [&](Point cell, Tile, const CellShape& shape) {
            if (!filter.meets(shape.filter)) return;
            const Point at = cell - first;
            if (has_walls && shape.is_plain_wall) {
                if (Rect{0, 0, Neighbourhood::side, Neighbourhood::side}.contains(at)) {
                    cells.walls |= std::uint64_t{1} << (at.y * Neighbourhood::side + at.x);
                }
                return;
            }
            const Rect part = shape.bounds.moved(layer.position + layer.grid->corner_of(cell));
            if (part.overlaps(pixels)) cells.intricate |= cells.bits(part.intersected(pixels));
        });
}

/// The bits of the columns or rows that a box covers.
std::uint64_t band_of(const Neighbourhood& cells, int axis, const Box& box) {
    const int origin = axis == 0 ? cells.origin.x : cells.origin.y;
    return cells.band(axis, pixel_at(box.low[axis]) - origin,
                      pixel_at(box.high[axis] - 1) - origin);
}

/// Moves `box` along an axis. Returns the bits of the column or row that stopped it, if one did.
template <int Axis>
std::uint64_t slide_on_axis(const Neighbourhood& cells, std::uint64_t swept, Fixed delta,
                            Box& box) {
    const Box target = box.moved({Axis, 1}, delta);
    std::uint64_t met = cells.walls & swept & band_of(cells, Axis, box.united(target));
    if (met == 0) {
        box = target;
        return 0;
    }
    if (Axis == 0) {
        for (const int shift : {32, 16, 8}) met |= met >> shift;
        met &= 0xFF;
    }
    const int bit = delta > 0 ? std::countr_zero(met) : 63 - std::countl_zero(met);
    const int line = Axis == 0 ? bit : bit / Neighbourhood::side;
    const int origin = Axis == 0 ? cells.origin.x : cells.origin.y;
    const Fixed face = (origin + (line + (delta > 0 ? 0 : 1)) * cells.cell[Axis]) * one_pixel;
    box = box.moved({Axis, 1}, face - (delta > 0 ? box.high[Axis] : box.low[Axis]));
    return Axis == 0 ? std::uint64_t{0x0101'0101'0101'0101} << line
                     : std::uint64_t{0xFF} << line * Neighbourhood::side;
}

}  // namespace

bool survey(const State& state, BodyIndex index, Rect area, Neighbourhood& cells) {
    const Layer* const lead = first_layer_with_walls(state, area);
    const Size cell = lead != nullptr ? lead->grid->cell_size() : Size{32, 32};
    const Point grid_origin = lead != nullptr ? lead->position : Point{};
    const Point middle = area.origin() + Point{area.width / 2, area.height / 2} - grid_origin;
    const auto centred = [](int pixel, int side) {
        return (floor_div(pixel + side / 2, side) - Neighbourhood::side / 2) * side;
    };
    const auto inverse = [](int side) {
        return static_cast<std::uint32_t>(ceil_div<std::int64_t>(std::int64_t{1} << 31, side));
    };
    Neighbourhood fresh{
        .origin =
            grid_origin + Point{centred(middle.x, cell.width), centred(middle.y, cell.height)},
        .inverse = {inverse(cell.width), inverse(cell.height)},
        .cell = {static_cast<std::uint16_t>(cell.width), static_cast<std::uint16_t>(cell.height)},
        .layer_serial = lead != nullptr ? lead->serial : 0};
    if (!fresh.covers(area) || !inflated({}, max_coordinate).contains(fresh.pixels())) return false;
    for (const Layer& layer : state.layers) {
        if (!layer.extent().overlaps(fresh.pixels())) continue;
        mark_cells(layer, &layer == lead, state.details[index].collider.filter, fresh);
    }
    cells = fresh;
    return true;
}

bool slide_among_walls(const State& state, BodyIndex index, Body& body,
                       Touches<TileTouch>& touches) {
    const Neighbourhood& cells = state.details[index].cells;
    Box box = body.box();
    const std::uint64_t first_rows = band_of(cells, 1, box);
    if ((cells.walls & first_rows & band_of(cells, 0, box)) != 0) return false;
    const std::uint64_t wall = slide_on_axis<0>(cells, first_rows, body.velocity[0], box);
    const std::uint64_t columns = band_of(cells, 0, box);
    const std::uint64_t floor = slide_on_axis<1>(cells, columns, body.velocity[1], box) & columns;
    body.corner = box.low;

    const std::uint64_t live = (wall & band_of(cells, 1, box)) | floor;
    std::uint64_t touched = cells.walls & (live | (wall & first_rows));
    if (touched == 0) return true;
    const Layer& layer =
        *std::ranges::lower_bound(state.layers, cells.layer_serial, {}, &Layer::serial);
    const Point origin = cells.origin - layer.position;
    const Point first{origin.x / cells.cell[0], origin.y / cells.cell[1]};
    const Point against{body.velocity[0] > 0 ? -1 : 1, body.velocity[1] > 0 ? -1 : 1};
    for (; touched != 0; touched &= touched - 1) {
        const int bit = std::countr_zero(touched);
        const Point cell = first + Point{bit % Neighbourhood::side, bit / Neighbourhood::side};
        const Point normal = (floor >> bit & 1) != 0 ? Point{0, against.y} : Point{against.x, 0};
        touches.add({index, layer.serial, cell, normal, layer.placement, no_tile, body.teleports,
                     Response::solid, (live >> bit & 1) != 0});
    }
    return true;
}

}  // namespace rastile::collision
