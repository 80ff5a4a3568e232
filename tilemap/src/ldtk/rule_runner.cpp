#include "ldtk/rule_runner.hpp"

#include <algorithm>
#include <utility>

#include "ldtk/rule_random.hpp"

namespace rastile::ldtk {
namespace {

/// LDtk counts an IntGrid's values in squares of this side, to skip the rules that cannot match.
constexpr int census_side = 10;

/// The squares that `cells` touches.
Rect census_squares(Rect cells) {
    const Rect squares = cells_under(cells, census_side);
    return {squares.x * census_side, squares.y * census_side, squares.width * census_side,
            squares.height * census_side};
}

bool suits_modulo(const Rule& rule, Point anchor) {
    if (rule.modulo == Point{1, 1}) return true;
    Point counted = anchor - rule.modulo_offset;
    if (rule.checker == Checker::horizontal) counted.x = anchor.x + anchor.y / rule.modulo.y % 2;
    if (rule.checker == Checker::vertical) counted.y = anchor.y + anchor.x / rule.modulo.x % 2;
    return counted.x % rule.modulo.x == 0 && counted.y % rule.modulo.y == 0;
}

Point mirrored_by(Point offset, int flips) {
    return {(flips & 1) != 0 ? -offset.x : offset.x, (flips & 2) != 0 ? -offset.y : offset.y};
}

struct RankedTile {
    LayerTile tile;
    std::size_t rank = 0;  ///< Its rule's place in the layer's order.
};

/// Tries a layer's rules at one anchor after another, and collects their tiles.
class RuleMatcher {
public:
    RuleMatcher(const RuleLayer& layer, const TileGrid& values, RuleBudget& budget)
        : layer_(layer), values_(values), budget_(budget) {}

    void visit(Point anchor) {
        budget_.spend_steps(std::exchange(steps_, 1));
        if (layer_.blocked.contains({anchor.x, anchor.y})) return;
        std::size_t rank = 0;
        for (const auto& group : layer_.groups) {
            for (const Rule& rule : *group) {
                if (apply(rule, rank++, anchor)) return;
            }
        }
    }

    /// From back to front.
    std::vector<RankedTile> tiles() && {
        std::ranges::stable_sort(tiles_, std::greater(), &RankedTile::rank);
        return std::move(tiles_);
    }

private:
    /// True if no later rule applies at this anchor.
    bool apply(const Rule& rule, std::size_t rank, Point anchor) {
        ++steps_;
        if (!suits_modulo(rule, anchor)) return false;
        bool has_matched = false;
        bool hides = false;
        for (int flips = 0; flips <= rule.flips; ++flips) {
            if ((flips & ~rule.flips) != 0 || !matches(rule, anchor, flips)) continue;
            // Neither depends on the flips, and both cost more than most patterns.
            if (!has_matched && !(is_lucky(rule, anchor) && has_needs_nearby(rule, anchor)))
                return false;
            has_matched = true;
            hides = put_down(rule, rank, anchor, flips).hides_later_rules || hides;
            if (rule.breaks) return true;
        }
        return hides;
    }

    /// The editor forgets a value that has lost its definition.
    [[nodiscard]] bool has(const Condition& condition, Point cell) const {
        const std::uint32_t value = values_.at(cell);
        return value != 0 && is_named_by(condition, value, layer_.value_groups) &&
               layer_.value_groups.contains(value);
    }

    bool matches(const Rule& rule, Point anchor, int flips) {
        for (const Condition& condition : rule.conditions) {
            ++steps_;
            const Point cell = anchor + mirrored_by(condition.offset, flips);
            if (layer_.source_bounds.contains(cell)) {
                if (has(condition, cell) != condition.wanted) return false;
            } else if (!rule.outside_value ||
                       is_named_by(condition, *rule.outside_value, layer_.value_groups) !=
                           condition.wanted) {
                return false;
            }
        }
        return true;
    }

    bool is_lucky(const Rule& rule, Point anchor) {
        const std::int64_t seed = layer_.seed;
        if (rule.chance < 1 && cell_random(seed + rule.uid, anchor, 100) >= rule.chance * 100)
            return false;
        if (!rule.noise) return true;
        constexpr std::int64_t steps_of_an_octave = 8;
        steps_ += rule.noise->octaves * steps_of_an_octave;
        return perlin_noise(seed + rule.noise->seed, to_vec2(anchor) * rule.noise->scale,
                            rule.noise->octaves) >= 0;
    }

    bool has_needs_nearby(const Rule& rule, Point anchor) {
        const Rect pattern = inflated(Rect::at(anchor, {1, 1}), rule.radius);
        if (layer_.source_bounds.contains(pattern)) return true;
        const Rect nearby = census_squares(pattern).intersected(layer_.source_bounds);
        return std::ranges::all_of(rule.needed_nearby, [&](const Condition& condition) {
            for (int y = nearby.y; y < nearby.bottom(); ++y) {
                steps_ += nearby.width;
                for (int x = nearby.x; x < nearby.right(); ++x) {
                    if (has(condition, {x, y})) return true;
                }
            }
            return false;
        });
    }

    const RuleChoice& put_down(const Rule& rule, std::size_t rank, Point anchor, int flips) {
        const std::int64_t seed = std::int64_t{layer_.seed} + rule.uid;
        const std::int64_t varied = seed + (layer_.flips_vary_choices ? flips : 0);
        const RuleChoice& choice =
            rule.choices[cell_random(varied, anchor, static_cast<int>(rule.choices.size()))];
        const Point shift{rule.shift_x.lowest + cell_random(varied, anchor, rule.shift_x.count),
                          rule.shift_y.lowest + cell_random(seed + 1, anchor, rule.shift_y.count)};
        budget_.spend_bytes(std::ssize(choice.parts) * cost_of_a_piece);
        for (const auto& [source, offset] : choice.parts) {
            const Point position = anchor * layer_.grid.cell + mirrored_by(offset + shift, flips);
            tiles_.push_back({{position, source, flips, rule.opacity}, rank});
        }
        return choice;
    }

    const RuleLayer& layer_;
    const TileGrid& values_;
    RuleBudget& budget_;
    std::int64_t steps_ = 1;  ///< Not yet spent.
    std::vector<RankedTile> tiles_;
};

}  // namespace

void RuleBudget::spend_steps(std::int64_t steps) {
    constexpr int steps_for_a_cell = 16;
    steps_ += steps;
    if (steps_ / steps_for_a_cell <= limits_.cells) return;
    throw Error("limit-exceeded", "the auto-layer rules take more work than the limit allows",
                "raise the limit with --max-cells");
}

void RuleBudget::spend_bytes(std::int64_t bytes) {
    bytes_ += bytes;
    if (bytes_ <= limits_.expanded_bytes) return;
    throw Error("limit-exceeded", "the auto-layer rules make more tiles than the limit allows",
                "raise the limit with --max-bytes");
}

bool is_named_by(const Condition& condition, std::uint32_t value, const ValueGroups& groups) {
    if (condition.kind == Condition::Kind::anything) return value != 0;
    if (condition.kind == Condition::Kind::value)
        return value == static_cast<std::uint32_t>(condition.operand);
    const auto found = groups.find(value);
    return found != groups.end() && found->second == condition.operand;
}

Rect RuleLayer::covered(Rect some_anchors) const {
    if (some_anchors.empty()) return {};
    return Rect::from_edges(some_anchors.x + reach.x, some_anchors.y + reach.y,
                            some_anchors.right() + reach.right() - 1,
                            some_anchors.bottom() + reach.bottom() - 1)
        .intersected(cells_under(grid.clip, grid.cell));
}

Rect RuleLayer::anchors_covering(Rect cells) const {
    if (cells.empty()) return {};
    return Rect::from_edges(cells.x - reach.right() + 1, cells.y - reach.bottom() + 1,
                            cells.right() - reach.x, cells.bottom() - reach.y)
        .intersected(anchors);
}

Rect RuleLayer::anchors_reading(Rect values) const {
    const Rect counting = inflated(census_squares(values), radius);
    const bool is_inland = source_bounds.contains(inflated(counting, radius));
    return (looks_nearby && !is_inland ? counting : inflated(values, radius)).intersected(anchors);
}

Rect RuleLayer::values_read_by(Rect some_anchors) const {
    return census_squares(inflated(some_anchors, radius)).intersected(source_bounds);
}

RuleOutput run_rules(const RuleLayer& layer, const TileGrid& values, Rect cells, Stacks& stacks,
                     RuleBudget& budget) {
    if (layer.groups.empty()) return {};
    const Rect anchors = layer.anchors_covering(cells);
    RuleMatcher matcher(layer, values, budget);
    for (int y = anchors.y; y < anchors.bottom(); ++y) {
        for (int x = anchors.x; x < anchors.right(); ++x) matcher.visit({x, y});
    }
    const std::vector<RankedTile> tiles = std::move(matcher).tiles();

    LayerGrid grid = layer.grid;
    grid.clip = grid.clip.intersected({cells.x * grid.cell, cells.y * grid.cell,
                                       cells.width * grid.cell, cells.height * grid.cell});
    const ChargeBytes charge = [&](std::int64_t bytes) { budget.spend_bytes(bytes); };
    TileCutter cutter(*layer.atlas, grid, tiles.size());
    for (const RankedTile& ranked : tiles) cutter.add(ranked.tile, charge);
    return {cutter.cells(stacks, charge), anchors.area()};
}

}  // namespace rastile::ldtk
