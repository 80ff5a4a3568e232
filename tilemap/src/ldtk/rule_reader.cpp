#include "ldtk/rule_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/spelling.hpp"
#include "ldtk/rule_runner.hpp"

namespace rastile::ldtk {
namespace {

/// In cells from its anchor. It bounds what one edit costs.
constexpr int farthest_rule_tile = 256;

constexpr auto known_rule_keys =
    std::to_array<std::string_view>({"active",         "alpha",          "breakOnMatch",
                                     "chance",         "checker",        "flipX",
                                     "flipY",          "invalidated",    "outOfBoundsValue",
                                     "pattern",        "perlinActive",   "perlinOctaves",
                                     "perlinScale",    "perlinSeed",     "pivotX",
                                     "pivotY",         "size",           "tileIds",
                                     "tileMode",       "tileRandomXMax", "tileRandomXMin",
                                     "tileRandomYMax", "tileRandomYMin", "tileRectsIds",
                                     "tileXOffset",    "tileYOffset",    "uid",
                                     "xModulo",        "xOffset",        "yModulo",
                                     "yOffset"});

/// False for what a setting that is not in use looks like.
bool is_switched_on(Json value) {
    switch (value.kind()) {
        case JsonKind::boolean: return value.as_bool();
        case JsonKind::number: return value.as_number() != 0;
        case JsonKind::string: return !value.as_string().empty();
        case JsonKind::array: return !value.items().empty();
        case JsonKind::object: return !value.members().empty();
        default: return false;
    }
}

class RuleReader {
public:
    RuleReader(Json json, const RuleSetting& setting, Reading& reading)
        : json_(json), setting_(setting), reading_(reading) {}

    std::optional<Rule> read() && {
        rule_.uid = json_["uid"].as_int();
        for (const Json member : json_.members()) {
            if (std::ranges::count(known_rule_keys, member.key()) == 0 && is_switched_on(member))
                refuse(member, "it has the unknown setting " + in_quotes(member.key()));
        }
        rule_.chance = json_["chance"].number_or(1);
        rule_.breaks = json_["breakOnMatch"].bool_or(false);
        rule_.opacity = opacity_of(json_["alpha"]);
        rule_.shift_x = read_shift("tileXOffset", "tileRandomXMin", "tileRandomXMax");
        rule_.shift_y = read_shift("tileYOffset", "tileRandomYMin", "tileRandomYMax");
        read_pattern();
        read_outside_value();
        read_modulo();
        read_noise();
        read_choices();
        if (rule_.choices.empty() || rule_.chance <= 0) return std::nullopt;
        measure_reach();
        return std::move(rule_);
    }

private:
    [[noreturn]] void refuse(Json where, const std::string& cause) const {
        where.fail("unsupported-rule", fmt::format("rule {} cannot be run: {}", rule_.uid, cause),
                   "change the rule or switch it off in LDtk, or use the saved tiles");
    }

    [[noreturn]] void refuse_distance() const {
        refuse(json_, fmt::format("its tiles reach over {} cells away", farthest_rule_tile));
    }

    RuleShift read_shift(const char* fixed_key, const char* low_key, const char* high_key) {
        const int fixed = offset_of(json_[fixed_key]);
        const int low = offset_of(json_[low_key]);
        const int high = offset_of(json_[high_key]);
        is_shifted_ = is_shifted_ || fixed != 0 || low != 0 || high != 0;
        if (high - low + 1 == 0) refuse(json_[low_key], "its range of random offsets is empty");
        // JavaScript's remainder ignores the divisor's sign.
        return {fixed + low, std::abs(high - low + 1)};
    }

    [[nodiscard]] Condition condition_of(int code, Point offset) const {
        constexpr int anything = 1'000'001;
        constexpr int first_group = 1000;
        const int number = std::abs(code);
        if (number == anything) return {offset, Condition::Kind::anything, 0, code > 0};
        const bool is_old_value =
            setting_.dialect.has_large_values && setting_.value_groups.contains(number);
        if (number >= first_group && !is_old_value)
            return {offset, Condition::Kind::group, number / first_group - 1, code > 0};
        return {offset, Condition::Kind::value, number, code > 0};
    }

    void read_pattern() {
        const int size = json_["size"].as_int();
        if (size < 1 || size > 9 || size % 2 == 0)
            refuse(json_["size"], "the side of a pattern must be 1, 3, 5, 7 or 9");
        std::vector<int> codes;
        for (const Json code : json_["pattern"].items(static_cast<std::size_t>(size) * size))
            codes.push_back(code.as_int(-INT_MAX));
        int asymmetries = 0;
        for (int y = 0; y < size; ++y) {
            for (int x = 0; x < size; ++x) {
                const int code = codes[y * size + x];
                if (code != codes[y * size + size - 1 - x]) asymmetries |= 1;
                if (code != codes[(size - 1 - y) * size + x]) asymmetries |= 2;
                if (code == 0) continue;
                const Point offset{x - size / 2, y - size / 2};
                rule_.conditions.push_back(condition_of(code, offset));
                rule_.radius = std::max({rule_.radius, std::abs(offset.x), std::abs(offset.y)});
            }
        }
        std::ranges::stable_sort(rule_.conditions, {}, [](const Condition& condition) {
            return std::abs(condition.offset.x) + std::abs(condition.offset.y);
        });
        // The editor switches off a flip that leaves the pattern as it is.
        rule_.flips = asymmetries & ((json_["flipX"].bool_or(false) ? 1 : 0) |
                                     (json_["flipY"].bool_or(false) ? 2 : 0));
    }

    void read_outside_value() {
        const Json stated = json_["outOfBoundsValue"];
        if (!stated) return;
        const std::uint32_t value = stated.as_int(0);
        rule_.outside_value = value;
        if (!setting_.dialect.skips_by_census || value == 0) return;
        if (!setting_.value_groups.contains(value)) return rule_.outside_value.reset();
        std::set<std::pair<Condition::Kind, int>> listed;
        for (const Condition& condition : rule_.conditions) {
            if (condition.wanted && condition.kind != Condition::Kind::anything &&
                is_named_by(condition, value, setting_.value_groups) &&
                listed.emplace(condition.kind, condition.operand).second) {
                rule_.needed_nearby.push_back(condition);
            }
        }
    }

    void read_modulo() {
        rule_.modulo = {json_["xModulo"].int_or(1, 1), json_["yModulo"].int_or(1, 1)};
        rule_.modulo_offset = {offset_of(json_["xOffset"]), offset_of(json_["yOffset"])};
        if (const Json checker = json_["checker"]) {
            rule_.checker =
                static_cast<Checker>(checker.as_choice({"None", "Horizontal", "Vertical"}));
        }
    }

    void read_noise() {
        if (!json_["perlinActive"].bool_or(false)) return;
        rule_.noise = {json_["perlinSeed"].as_int(), json_["perlinScale"].number_or(0.2, -1e3, 1e3),
                       json_["perlinOctaves"].int_or(2, 0, 16)};
    }

    void read_choices() {
        const Json mode = json_["tileMode"];
        is_stamp_ = mode && mode.as_choice({"Single", "Stamp"}) == 1;
        pivot_ = {json_["pivotX"].number_or(0, -1e3, 1e3), json_["pivotY"].number_or(0, -1e3, 1e3)};
        can_hide_ = !rule_.breaks && !is_shifted_ && json_["alpha"].number_or(1) >= 1;
        if (const Json ids = json_["tileIds"]) {  // Before LDtk 1.5.
            if (is_stamp_ && !ids.items().empty()) return add_choice(ids.as_uint32s(), ids);
            for (const std::uint32_t id : ids.as_uint32s()) add_choice({id}, ids);
            return;
        }
        for (const Json ids : json_["tileRectsIds"].items()) add_choice(ids.as_uint32s(), ids);
    }

    void add_choice(const std::vector<std::uint32_t>& ids, Json where) {
        const Atlas& atlas = setting_.atlas;
        const auto is_numbered = [&](std::uint32_t id) {
            return id < Size{atlas.columns, atlas.rows}.area();
        };
        Rect stamp;
        for (const std::uint32_t id : ids) {
            if (is_numbered(id)) stamp = stamp.united(Rect::at(atlas.place_of(id), {1, 1}));
        }
        RuleChoice& choice = rule_.choices.emplace_back();
        for (const std::uint32_t id : ids) {
            if (!is_numbered(id) || !atlas.image->bounds().contains(atlas.corner_of(id))) {
                reading_.fault(
                    "unknown-tile", at(where),
                    fmt::format("rule {} has tile {}, which the image of {} lacks", rule_.uid, id,
                                in_quotes(atlas.tileset.sheet->name())),
                    "restore the image's size, or choose the rule's tiles again in LDtk");
                continue;
            }
            choice.parts.push_back(
                {atlas.corner_of(id),
                 is_stamp_ ? offset_in_stamp(atlas.place_of(id), stamp) : Point{}});
            choice.hides_later_rules =
                choice.hides_later_rules || (can_hide_ && setting_.is_opaque(id));
        }
    }

    [[nodiscard]] Point offset_in_stamp(Point place, Rect stamp) const {
        const int cell = setting_.grid.cell;
        const auto along = [&](int index, int count, double pivot, double layer_pivot) {
            const double pixels = (index - pivot * (count - 1) + layer_pivot) * cell;
            if (std::abs(pixels) > farthest_rule_tile * cell) refuse_distance();
            return static_cast<int>(pixels);
        };
        return {along(place.x - stamp.x, stamp.width, pivot_.x, setting_.grid.pivot.x),
                along(place.y - stamp.y, stamp.height, pivot_.y, setting_.grid.pivot.y)};
    }

    void measure_reach() {
        Rect corners;
        for (const RuleChoice& choice : rule_.choices) {
            for (const RuleChoice::Part& part : choice.parts) {
                corners = corners.united(Rect{rule_.shift_x.lowest, rule_.shift_y.lowest,
                                              rule_.shift_x.count, rule_.shift_y.count}
                                             .moved(part.offset));
            }
        }
        if (corners.empty()) return;
        if ((rule_.flips & 1) != 0)
            corners = corners.united(Rect::at({1 - corners.right(), corners.y}, corners.size()));
        if ((rule_.flips & 2) != 0)
            corners = corners.united(Rect::at({corners.x, 1 - corners.bottom()}, corners.size()));
        // By its pivot, a tile that is larger than a cell can stick out on any side.
        const int cell = setting_.grid.cell;
        const int excess = std::max(0, setting_.atlas.grid.tile.width - cell);
        corners = inflated(corners, excess);
        rule_.reach = cells_under(
            {corners.x, corners.y, corners.width - 1 + cell, corners.height - 1 + cell}, cell);
        if (!inflated(Rect{0, 0, 1, 1}, farthest_rule_tile).contains(rule_.reach))
            refuse_distance();
    }

    Json json_;
    const RuleSetting& setting_;
    Reading& reading_;
    Rule rule_;
    bool is_shifted_ = false;
    bool is_stamp_ = false;
    bool can_hide_ = false;  ///< Whether an opaque tile of it hides later rules.
    Vec2 pivot_;
};

}  // namespace

RuleDialect RuleDialect::of(std::string_view json_version) {
    std::pair version{0, 0};
    const char* const end = json_version.data() + json_version.size();
    const auto [dot, error] = std::from_chars(json_version.data(), end, version.first);
    if (error != std::errc{} || dot == end) return {};
    std::from_chars(dot + 1, end, version.second);
    return {.has_large_values = version < std::pair(1, 4),
            .flips_vary_choices = version >= std::pair(1, 4),
            .skips_by_census = version >= std::pair(1, 5)};
}

std::optional<Rule> read_rule(Json json, const RuleSetting& setting, Reading& reading) {
    if (!json["active"].bool_or(true)) return std::nullopt;
    return RuleReader(json, setting, reading).read();
}

}  // namespace rastile::ldtk
