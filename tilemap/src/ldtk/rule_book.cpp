#include "ldtk/rule_book.hpp"

#include "raster/block.hpp"

#include <algorithm>

namespace rastile::ldtk {
namespace {

/// What it costs to read a part of the file again for another layer.
constexpr std::int64_t steps_of_an_item = 64;

/// After so many in a project, a layer reports only its first. Locating each can be slow.
constexpr int most_faulty_rules = 50;

/// Decides which groups of rules apply to one layer of one level.
class GroupChooser {
public:
    GroupChooser(const RuleOwners& owners, RuleBudget& budget) : budget_(budget) {
        for (const Json uid : owners.layer["optionalRules"].items()) chosen_.insert(uid.as_int());
        const Json field_uid = owners.definition["biomeFieldUid"];
        if (!field_uid) return;
        for (const Json field : owners.level["fieldInstances"].items()) {
            budget_.spend_steps(steps_of_an_item);
            if (field["defUid"].int_or(-1) != field_uid.as_int()) continue;
            const Json value = field["__value"];
            has_biomes_ = true;
            if (!value.is(JsonKind::array)) {
                biomes_.insert(value.string_or());
                return;
            }
            budget_.spend_steps(steps_of_an_item * count_of(value));
            for (const Json item : value.items()) biomes_.insert(item.string_or());
            return;
        }
    }

    /// As in the editor, biomes overrule the choice of optional groups, and that overrules
    /// `active`.
    [[nodiscard]] bool applies(Json group) const {
        const bool is_active = group["active"].bool_or(true);
        const Json required = group["requiredBiomeValues"];
        budget_.spend_steps(steps_of_an_item * (1 + count_of(required)));
        if (is_active && has_biomes_ && count_of(required) > 0) {
            std::int64_t present = 0;
            for (const Json biome : required.items())
                present += biomes_.contains(biome.as_string()) ? 1 : 0;
            const bool needs_all = group["biomeRequirementMode"].int_or(0, 0, 1) == 1;
            return needs_all ? present == count_of(required) : present > 0;
        }
        return (is_active && !group["isOptional"].bool_or(false)) ||
               chosen_.contains(group["uid"].as_int());
    }

private:
    static std::int64_t count_of(Json array) {
        return static_cast<std::int64_t>(array.items().size());
    }

    RuleBudget& budget_;
    std::set<int> chosen_;
    bool has_biomes_ = false;
    std::set<std::string_view> biomes_;
};

bool uses_seed(const Rule& rule) {
    return rule.chance < 1 || rule.noise || rule.choices.size() > 1 || rule.shift_x.count > 1 ||
           rule.shift_y.count > 1;
}

/// What a rule needs at its anchor is nearby whenever the anchor is in the IntGrid.
bool can_be_skipped(const Rule& rule, const RuleLayer& layer) {
    return std::ranges::any_of(rule.needed_nearby, [&](const Condition& condition) {
        return condition.offset != Point{} || !layer.source_bounds.contains(layer.anchors);
    });
}

}  // namespace

bool RuleBook::is_opaque(const AtlasEntry& atlas, std::uint32_t index) {
    const auto [entry, is_new] = opaque_.try_emplace({atlas.uid, index}, true);
    const Rect area = Rect::at(atlas.corner_of(index), atlas.grid.tile);
    // To the editor, a tile that the image's edge cuts is opaque.
    if (is_new && atlas.image->bounds().contains(area))
        entry->second = classify(atlas.image->view().cropped(area)).coverage == Coverage::opaque;
    return entry->second;
}

RuleBook::Group RuleBook::read_group(Json json, const AtlasEntry& atlas, const RuleLayer& layer) {
    // The editor goes by what it noted when it last read the image.
    const std::string_view noted = atlas.json["cachedPixelData"]["opaqueTiles"].string_or();
    const bool is_noted = std::ssize(noted) == Size{atlas.columns, atlas.rows}.area();
    const auto hides = [&](std::uint32_t index) {
        return is_noted ? noted[index] == '1' : is_opaque(atlas, index);
    };
    const RuleSetting setting{dialect_, atlas, layer.grid, layer.value_groups, hides};
    std::vector<Rule> rules;
    Group group;
    for (const Json item : json["rules"].items()) {
        // A group is read once more for each tileset and size of cell that it is used with.
        std::int64_t tiles = 0;
        const bool is_read = attempt(group.errors, [&] {
            tiles += static_cast<std::int64_t>(item["tileIds"].items().size());
            for (const Json ids : item["tileRectsIds"].items())
                tiles += 1 + static_cast<std::int64_t>(ids.items().size());
            if (std::optional<Rule> rule = read_rule(item, setting, reading_))
                rules.push_back(std::move(*rule));
        });
        constexpr std::int64_t cost_of_a_rule = 2048;
        budget_.spend_bytes(cost_of_a_rule + tiles * cost_of_a_piece);
        if (!is_read && ++faulty_rules_ >= most_faulty_rules) break;
    }
    group.rules = std::make_shared<const std::vector<Rule>>(std::move(rules));
    return group;
}

void RuleBook::block_covered_cells(const RuleOwners& owners, RuleLayer& layer) {
    const Json uid = owners.definition["autoTilesKilledByOtherLayerUid"];
    if (!uid) return;
    for (const Json other : owners.level["layerInstances"].items()) {
        budget_.spend_steps(steps_of_an_item);
        if (other["layerDefUid"].as_int() != uid.as_int()) continue;
        const int cell = other["__gridSize"].as_int(1);
        for (const Json tile : other["gridTiles"].items()) {
            budget_.spend_bytes(cost_of_a_piece);
            const Point position = point_of(tile["px"]);
            layer.blocked.emplace(floor_div(position.x, cell), floor_div(position.y, cell));
        }
        return;
    }
    uid.fail("unsupported-rule", "the level lacks the layer whose tiles hide this layer's",
             "choose that layer again in this layer's settings in LDtk");
}

RuleLayer RuleBook::layer_rules(const RuleOwners& owners, const AtlasEntry& atlas,
                                RuleLayer layer) {
    // So that no position of a tile overflows.
    for (const char* key : {"__cWid", "__cHei"})
        (void)owners.layer[key].as_int(0, 2 * largest_length / layer.grid.cell);
    std::shared_ptr<const Atlas>& kept = atlases_[atlas.uid];
    if (!kept) kept = std::make_shared<const Atlas>(static_cast<const Atlas&>(atlas));
    layer.atlas = kept;
    layer.flips_vary_choices = dialect_.flips_vary_choices;
    for (const Json value : owners.source_definition["intGridValues"].items()) {
        budget_.spend_bytes(cost_of_a_piece);
        const std::uint32_t number = value["value"].as_int(0);
        if (number != 0 && number <= max_tile_id)
            layer.value_groups.emplace(number, value["groupUid"].int_or(0));
    }
    block_covered_cells(owners, layer);

    const GroupChooser chooser(owners, budget_);
    GroupKey key{owners.definition["uid"].as_int(), owners.source_definition["uid"].as_int(),
                 atlas.uid, layer.grid.cell, 0};
    Diagnostics errors;
    bool needs_seed = false;
    for (const Json json : owners.definition["autoRuleGroups"].items()) {
        ++key.back();
        if (!chooser.applies(json)) continue;
        auto entry = groups_.find(key);
        if (entry == groups_.end())
            entry = groups_.emplace(key, read_group(json, atlas, layer)).first;
        const Group& group = entry->second;
        budget_.spend_bytes(cost_of_a_piece * (1 + 4 * std::ssize(group.errors)));
        budget_.spend_steps(std::ssize(*group.rules));
        errors.insert(errors.end(), group.errors.begin(), group.errors.end());
        if (!errors.empty() && faulty_rules_ >= most_faulty_rules) break;
        if (!group.rules->empty()) layer.groups.push_back(group.rules);
        for (const Rule& rule : *group.rules) {
            layer.radius = std::max(layer.radius, rule.radius);
            layer.reach = layer.reach.united(rule.reach);
            layer.looks_nearby = layer.looks_nearby || can_be_skipped(rule, layer);
            needs_seed = needs_seed || uses_seed(rule);
        }
    }
    if (!errors.empty()) throw Error(std::move(errors));
    // With no seed, the editor would make one up.
    if (needs_seed) layer.seed = owners.layer["seed"].as_int();
    return layer;
}

}  // namespace rastile::ldtk
