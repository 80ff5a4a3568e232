#pragma once
#include "ldtk/rule.hpp"

namespace rastile::ldtk {

/// What the version of LDtk that saved a project did with its rules.
struct RuleDialect {
    bool has_large_values = false;   ///< Whether a pattern's number above 999 can be a plain value.
    bool flips_vary_choices = true;  ///< Whether a mirrored match picks its tile anew.
    bool skips_by_census = true;     ///< See `Rule::needed_nearby`.

    /// A version that cannot be read counts as the newest.
    [[nodiscard]] static RuleDialect of(std::string_view json_version);
};

/// What a rule is made ready for.
struct RuleSetting {
    RuleDialect dialect;
    const Atlas& atlas;
    const LayerGrid& grid;
    const ValueGroups& value_groups;
    std::function<bool(std::uint32_t)> is_opaque;  ///< By a tile's index.
};

/// Nothing for a rule that is switched off, or can never match. Throws `unsupported-rule`, or what
/// `Json` throws.
[[nodiscard]] std::optional<Rule> read_rule(Json json, const RuleSetting& setting,
                                            Reading& reading);

}  // namespace rastile::ldtk
