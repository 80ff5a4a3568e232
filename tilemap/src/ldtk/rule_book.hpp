#pragma once
#include "ldtk/definitions.hpp"
#include "ldtk/rule_reader.hpp"
#include "ldtk/rule_runner.hpp"

namespace rastile::ldtk {

/// The parts of a project that decide which rules a layer runs.
struct RuleOwners {
    Json level;
    Json layer;
    Json definition;
    Json source_definition;  ///< Of the IntGrid that the rules read.
};

/// A project's auto-layer rules. A group is read when a level first needs it, and levels share it.
class RuleBook {
public:
    RuleBook(std::string_view json_version, Reading& reading)
        : dialect_(RuleDialect::of(json_version)), reading_(reading), budget_(reading.limits()) {}

    /// Completes `layer`, which has its `grid`, `anchors` and `source_bounds`. Throws if a rule
    /// that applies cannot be run.
    [[nodiscard]] RuleLayer layer_rules(const RuleOwners& owners, const AtlasEntry& atlas,
                                        RuleLayer layer);
    /// For the whole project.
    [[nodiscard]] RuleBudget& budget() noexcept { return budget_; }

private:
    struct Group {
        std::shared_ptr<const std::vector<Rule>> rules;
        Diagnostics errors;
    };
    /// The uids of a layer, its IntGrid and its tileset, its cells' side, and a group's index.
    using GroupKey = std::array<int, 5>;

    [[nodiscard]] Group read_group(Json json, const AtlasEntry& atlas, const RuleLayer& layer);
    [[nodiscard]] bool is_opaque(const AtlasEntry& atlas, std::uint32_t index);
    void block_covered_cells(const RuleOwners& owners, RuleLayer& layer);

    RuleDialect dialect_;
    Reading& reading_;
    RuleBudget budget_;
    int faulty_rules_ = 0;
    std::map<GroupKey, Group> groups_;
    std::map<int, std::shared_ptr<const Atlas>> atlases_;
    std::map<std::pair<int, std::uint32_t>, bool> opaque_;  ///< By tileset and tile.
};

}  // namespace rastile::ldtk
