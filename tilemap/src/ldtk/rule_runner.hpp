#pragma once
#include "ldtk/rule.hpp"

namespace rastile::ldtk {

/// Bounds the time and memory that rules take, which the size of their file does not. The `spend`
/// calls throw `limit-exceeded`.
class RuleBudget {
public:
    explicit RuleBudget(const Limits& limits) : limits_(limits) {}

    /// A step is about one look at a cell.
    void spend_steps(std::int64_t steps);
    void spend_bytes(std::int64_t bytes);

private:
    Limits limits_;
    std::int64_t steps_ = 0;
    std::int64_t bytes_ = 0;
};

/// Whether a value that is defined, or 0, is what the condition names. `wanted` is not applied.
[[nodiscard]] bool is_named_by(const Condition& condition, std::uint32_t value,
                               const ValueGroups& groups);

struct RuleOutput {
    std::vector<FilledCell> cells;  ///< Row by row.
    std::int64_t anchors_visited = 0;
};

/// What the rules put in some of a layer's `covered` cells. `values` must hold all that the anchors
/// which cover them read. Nothing depends on earlier runs, so a part equals that part of the whole.
[[nodiscard]] RuleOutput run_rules(const RuleLayer& layer, const TileGrid& values, Rect cells,
                                   Stacks& stacks, RuleBudget& budget);

}  // namespace rastile::ldtk
