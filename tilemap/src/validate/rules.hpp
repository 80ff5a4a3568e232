#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/limits.hpp>
#include <rastile/tilemap/collision_rules.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.hpp"

namespace rastile::validation {

inline constexpr std::string_view rules_file_name = "rastile-rules.json";

/// Properties of one class of object that must name something that exists.
struct LinkRule {
    std::string class_name;
    std::string map_property;     ///< If it is empty or not set, the link stays within the map.
    std::string object_property;  ///< Empty if the link leads to a map as a whole.
};

/// A link that must not end in a solid. Without an object, it ends in the cell that two more
/// properties give.
struct DoorRule {
    LinkRule link;
    std::string x_property;
    std::string y_property;
};

struct CollisionRule {
    CollisionRules tiles;
    std::vector<std::string> keep_clear;  ///< Classes.
    std::vector<DoorRule> doors;
    bool matching_edges = false;
};

/// The rules at the top of a rules file, or those of one of its scopes. In a rule, the class `*`
/// stands for every object.
///
/// A new rule needs a member here, a key in `read_rule_set`, a check in `check_project_rules` and
/// its code in `codes.hpp`.
struct RuleSet {
    std::vector<std::string> files;  ///< Patterns. Empty at the top, which is for every file.
    std::map<std::string, std::optional<Severity>> severity;  ///< By code. Empty means off.
    std::vector<std::string> required_layers;
    std::map<std::string, std::vector<std::string>> required_properties;  ///< By class.
    std::vector<std::string> unique_names;                                ///< Classes.
    bool unique_layer_names = false;
    std::map<std::string, double> grid_aligned;  ///< A step in pixels by class; 0 is a cell.
    std::vector<LinkRule> links;
    std::optional<CollisionRule> collision;
};

/// A project's rules file.
class Rules {
public:
    /// No rules.
    Rules() = default;
    /// Throws all that is wrong with the file.
    Rules(const std::filesystem::path& file, Json root);

    [[nodiscard]] bool ignores(const std::filesystem::path& file) const;
    /// The rule sets that apply to a file. Of two severities for a code, the later one holds.
    [[nodiscard]] std::vector<const RuleSet*> sets_for(const std::filesystem::path& file) const;

private:
    [[nodiscard]] bool matches(const std::vector<std::string>& patterns,
                               const std::filesystem::path& file) const;

    std::filesystem::path folder_;
    std::vector<std::string> ignored_;
    std::vector<RuleSet> sets_;
};

[[nodiscard]] inline bool covers_class(std::string_view in_rule, std::string_view class_name) {
    return in_rule == "*" || in_rule == class_name;
}

}  // namespace rastile::validation
