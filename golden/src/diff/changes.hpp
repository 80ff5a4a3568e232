#pragma once
#include <rastile/golden/map_diff.hpp>

#include <map>
#include <string_view>
#include <utility>

namespace rastile::golden {

/// Such as `layer "walls", cell (3, 4)`.
[[nodiscard]] std::string place_words(const Change& change);

/// Named values, in words. Two things are the same if their fields are.
using FieldValues = std::vector<std::pair<std::string, std::string>>;

/// Collects changes that share a place. A copy with other fields set adds to the same list.
struct ChangeLog {
    std::vector<Change>* changes;
    const DiffOptions* options;
    Change place;

    [[nodiscard]] bool covers(Rect area) const {
        return !options->area || options->area->overlaps(area);
    }
    [[nodiscard]] ChangeLog about(ChangeKind kind, std::string subject) const;
    void add(std::string field, std::optional<std::string> before,
             std::optional<std::string> after) const;
    /// Adds each fact that differs, or that only one side has.
    void compare(const FieldValues& before, const FieldValues& after) const;
};

/// Indices into two lists. -1 stands for a thing that one side lacks.
struct Pair {
    int before = -1;
    int after = -1;

    [[nodiscard]] bool both() const noexcept { return before >= 0 && after >= 0; }
};

/// A thing's keys, from the strongest to the weakest. An empty one matches nothing.
using PairKeys = std::vector<std::string>;

/// Pairs things whose first keys are equal, then of the rest those whose second keys are, and so
/// on. Gives those of `after` in order, and then the ones that were removed.
[[nodiscard]] std::vector<Pair> pair_by_keys(const std::vector<PairKeys>& before,
                                             const std::vector<PairKeys>& after);

template <class Thing, class KeysOf>
[[nodiscard]] std::vector<Pair> pair_up(const std::vector<Thing>& before,
                                        const std::vector<Thing>& after, const KeysOf& keys_of) {
    const auto all_keys = [&](const std::vector<Thing>& things) {
        std::vector<PairKeys> keys;
        keys.reserve(things.size());
        for (const Thing& thing : things) keys.push_back(keys_of(thing));
        return keys;
    };
    return pair_by_keys(all_keys(before), all_keys(after));
}

/// The fewest of the pairs that must have moved for the rest to have kept their order.
[[nodiscard]] std::vector<Pair> moved_pairs(std::vector<Pair> pairs);

}  // namespace rastile::golden
