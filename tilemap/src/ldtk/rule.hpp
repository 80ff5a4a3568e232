#pragma once
#include <set>

#include "ldtk/layer_tiles.hpp"

namespace rastile::ldtk {

/// What one cell of a rule's pattern asks of the IntGrid.
struct Condition {
    enum class Kind : std::uint8_t { value, group, anything };

    Point offset;  ///< From the anchor, which is the cell at which the rule is tried.
    Kind kind = Kind::value;
    int operand = 0;     ///< The value, or the group's uid.
    bool wanted = true;  ///< If false, the cell must not have it.
};

/// The group of each value that an IntGrid defines. Any other value counts as empty.
using ValueGroups = std::map<std::uint32_t, int>;

/// One of the things that a rule can put down: a tile, or the tiles of a stamp.
struct RuleChoice {
    struct Part {
        Point source;  ///< In the tileset's image.
        Point offset;  ///< In pixels from the anchor, before flips.
    };

    std::vector<Part> parts;
    bool hides_later_rules = false;
};

/// A rule's offset along one axis, in pixels: `lowest` plus a random number below `count`.
struct RuleShift {
    int lowest = 0;
    int count = 1;
};

enum class Checker : std::uint8_t { none, horizontal, vertical };

struct RuleNoise {
    int seed = 0;
    double scale = 0;
    int octaves = 0;
};

/// An auto-layer rule, made ready for one tileset and one size of cell.
struct Rule {
    int uid = 0;
    int radius = 0;                     ///< Of the pattern, in cells.
    std::vector<Condition> conditions;  ///< The nearest first.
    std::optional<std::uint32_t> outside_value;
    /// The conditions that want a value or a group which `outside_value` supplies. Since LDtk 1.5
    /// the rule is not tried unless the IntGrid itself has those nearby.
    std::vector<Condition> needed_nearby;
    int flips = 0;  ///< As `LayerTile::flips`: how the pattern may be mirrored.
    bool breaks = false;

    Point modulo{1, 1};
    Point modulo_offset;
    Checker checker = Checker::none;
    double chance = 1;
    std::optional<RuleNoise> noise;

    std::vector<RuleChoice> choices;  ///< Never empty.
    RuleShift shift_x;
    RuleShift shift_y;
    std::uint8_t opacity = 255;
    Rect reach;  ///< The cells that its tiles can touch, from the anchor.
};

/// The rules that apply to one layer of one level.
struct RuleLayer {
    LayerGrid grid;
    Rect anchors;        ///< The layer's cells.
    Rect source_bounds;  ///< The IntGrid's.
    std::shared_ptr<const Atlas> atlas;
    ValueGroups value_groups;
    /// In the editor's order: the first rule is tried first, and drawn in front.
    std::vector<std::shared_ptr<const std::vector<Rule>>> groups;
    int seed = 0;
    bool flips_vary_choices = true;
    std::set<std::pair<int, int>> blocked;  ///< The anchors that a tile layer covers, as x and y.

    // Over all its rules.
    int radius = 0;
    Rect reach{0, 0, 1, 1};
    bool looks_nearby = false;  ///< Whether a cell outside a pattern can matter to it.

    /// The cells that the tiles of these anchors can touch.
    [[nodiscard]] Rect covered(Rect some_anchors) const;
    [[nodiscard]] Rect covered() const { return covered(anchors); }
    /// The anchors whose tiles can touch these cells.
    [[nodiscard]] Rect anchors_covering(Rect cells) const;
    /// The anchors whose tiles can depend on these cells of the IntGrid.
    [[nodiscard]] Rect anchors_reading(Rect values) const;
    /// The cells of the IntGrid that these anchors can read.
    [[nodiscard]] Rect values_read_by(Rect some_anchors) const;
};

}  // namespace rastile::ldtk
