#include "validate/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "core/json.hpp"
#include "core/path_pattern.hpp"
#include "core/spelling.hpp"
#include "validate/codes.hpp"

namespace rastile::validation {
namespace {

constexpr int rules_version = 1;

std::vector<std::string> read_words(Json list) {
    std::vector<std::string> words;
    for (const Json word : list.items()) {
        if (words.emplace_back(word.as_string()).empty()) {
            word.fail("bad-value", in_quotes(list.key()) + " holds an empty string", "remove it");
        }
    }
    return words;
}

std::optional<Severity> read_severity(Json entry) {
    if (std::find(codes.begin(), codes.end(), entry.key()) == codes.end()) {
        entry.fail("unknown-key", in_quotes(entry.key()) + " is not a diagnostic code",
                   suggest(entry.key(), codes));
    }
    const std::size_t level = entry.as_choice({"error", "warning", "off"});
    return level < 2 ? std::optional(static_cast<Severity>(level)) : std::nullopt;
}

std::map<std::string, double> read_steps(Json rule) {
    std::map<std::string, double> steps;
    if (rule.is(JsonKind::object)) {
        for (const Json step : rule.members()) {
            steps[std::string(step.key())] = step.as_int(1, max_coordinate);
        }
    } else {
        for (const std::string& class_name : read_words(rule)) steps[class_name] = 0;
    }
    return steps;
}

LinkRule read_link(Json link) {
    link.allow_keys({"class", "map", "object"});
    LinkRule rule{std::string(link["class"].as_string()), std::string(link["map"].string_or()),
                  std::string(link["object"].string_or())};
    if (rule.map_property.empty() && rule.object_property.empty()) {
        link.fail("missing-key", R"(a link has neither "map" nor "object")",
                  "name the property that holds the map, the one that holds the object, or both");
    }
    return rule;
}

DoorRule read_door(Json door) {
    door.allow_keys({"class", "map", "object", "x", "y"});
    DoorRule rule{
        LinkRule{std::string(door["class"].as_string()), std::string(door["map"].string_or()),
                 std::string(door["object"].string_or())},
        std::string(door["x"].string_or()), std::string(door["y"].string_or())};
    if (rule.link.object_property.empty() && (rule.x_property.empty() || rule.y_property.empty())) {
        door.fail(
            "missing-key", "a door does not say where it leads",
            R"(name the property that holds the "object", or those for a cell's "x" and "y")");
    }
    return rule;
}

CollisionRule read_collision_rule(Json object) {
    object.require(JsonKind::object)
        .allow_keys({"solid", "trigger", "one_way", "map_collision", "keep_clear", "doors",
                     "matching_edges"});
    CollisionRule rule;
    rule.tiles = {read_words(object["solid"]), read_words(object["trigger"]),
                  read_words(object["one_way"]), object["map_collision"].bool_or(true)};
    rule.keep_clear = read_words(object["keep_clear"]);
    for (const Json door : object["doors"].items()) rule.doors.push_back(read_door(door));
    rule.matching_edges = object["matching_edges"].bool_or(false);
    return rule;
}

/// `other_keys` are those that the caller reads.
RuleSet read_rule_set(Json object, std::vector<std::string_view> other_keys, Diagnostics& found) {
    RuleSet set;
    const auto each_member = [&](Json rule, const auto& read) {
        for (const Json member : rule.members()) attempt(found, [&] { read(member); });
    };
    const std::map<std::string_view, std::function<void(Json)>> readers{
        {"severity",
         [&](Json rule) {
             each_member(rule, [&](Json entry) {
                 set.severity[std::string(entry.key())] = read_severity(entry);
             });
         }},
        {"required_layers", [&](Json rule) { set.required_layers = read_words(rule); }},
        {"required_properties",
         [&](Json rule) {
             each_member(rule, [&](Json names) {
                 set.required_properties[std::string(names.key())] = read_words(names);
             });
         }},
        {"unique_names", [&](Json rule) { set.unique_names = read_words(rule); }},
        {"unique_layer_names", [&](Json rule) { set.unique_layer_names = rule.as_bool(); }},
        {"grid_aligned", [&](Json rule) { set.grid_aligned = read_steps(rule); }},
        {"collision", [&](Json rule) { set.collision = read_collision_rule(rule); }},
        {"links",
         [&](Json rule) {
             for (const Json link : rule.items()) set.links.push_back(read_link(link));
         }},
    };
    std::vector<std::string_view> known = std::move(other_keys);
    for (const auto& [key, read] : readers) known.push_back(key);
    each_member(object, [&](Json rule) {
        if (const auto reader = readers.find(rule.key()); reader != readers.end()) {
            reader->second(rule);
        } else if (std::find(known.begin(), known.end(), rule.key()) == known.end()) {
            rule.fail("unknown-key", in_quotes(rule.key()) + " is not a rule",
                      suggest(rule.key(), known));
        }
    });
    return set;
}

RuleSet read_scope(Json scope, Diagnostics& found) {
    RuleSet set = read_rule_set(scope, {"files"}, found);
    set.files = read_words(scope["files"].require(JsonKind::array));
    if (set.files.empty()) {
        scope["files"].fail("bad-value", "the scope names no files", "add a pattern, or remove it");
    }
    return set;
}

std::filesystem::path absolute_and_plain(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::absolute(path, ignored).lexically_normal();
}

}  // namespace

Rules::Rules(const std::filesystem::path& file, Json root)
    : folder_(absolute_and_plain(file).parent_path()) {
    root.require(JsonKind::object);
    if (const int version = root["version"].as_int(1); version > rules_version) {
        root["version"].fail("unsupported-version",
                             fmt::format("the rules are of version {}, and this rastile reads {}",
                                         version, rules_version),
                             "use a newer rastile");
    }
    Diagnostics found;
    sets_.push_back(read_rule_set(root, {"$schema", "version", "ignore", "scopes"}, found));
    attempt(found, [&] { ignored_ = read_words(root["ignore"]); });
    attempt(found, [&] {
        for (const Json scope : root["scopes"].items()) {
            attempt(found, [&] { sets_.push_back(read_scope(scope, found)); });
        }
    });
    if (!found.empty()) throw Error(std::move(found));
}

bool Rules::matches(const std::vector<std::string>& patterns,
                    const std::filesystem::path& file) const {
    if (patterns.empty()) return false;
    const std::string path = absolute_and_plain(file).lexically_relative(folder_).generic_string();
    return matches_ignore_patterns(patterns, path);
}

bool Rules::ignores(const std::filesystem::path& file) const {
    return matches(ignored_, file);
}

std::vector<const RuleSet*> Rules::sets_for(const std::filesystem::path& file) const {
    std::vector<const RuleSet*> sets;
    for (const RuleSet& set : sets_) {
        if (set.files.empty() || matches(set.files, file)) sets.push_back(&set);
    }
    return sets;
}

}  // namespace rastile::validation
