#include "diff/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/spelling.hpp"
#include "wording.hpp"

namespace rastile::golden {

std::string_view to_string(ChangeKind kind) noexcept {
    constexpr std::array names{"map", "tileset", "layer", "cell", "object", "property"};
    return names[static_cast<std::size_t>(kind)];
}

std::string place_words(const Change& change) {
    std::string place;
    const auto add = [&](const std::string& part) {
        if (!part.empty()) place += (place.empty() ? "" : ", ") + part;
    };
    if (!change.map.empty()) add(fmt::format("map \"{}\"", change.map));
    if (change.kind == ChangeKind::layer || !change.layer.empty()) {
        add(fmt::format("layer \"{}\"", change.layer));
    }
    add(change.subject);
    if (change.cell) add(fmt::format("cell ({}, {})", change.cell->x, change.cell->y));
    add(change.field);
    return place;
}

std::string to_string(const Change& change) {
    const std::string place = place_words(change);
    if (change.before && change.after) {
        return printable(fmt::format("{}: {} -> {}", place, *change.before, *change.after));
    }
    return printable(fmt::format("{}: {} {}", place, change.after ? "added" : "removed",
                                 change.after.value_or(change.before.value_or(""))));
}

ChangeLog ChangeLog::about(ChangeKind kind, std::string subject) const {
    ChangeLog log = *this;
    log.place.kind = kind;
    log.place.subject = std::move(subject);
    return log;
}

void ChangeLog::add(std::string field, std::optional<std::string> before,
                    std::optional<std::string> after) const {
    Change& change = changes->emplace_back(place);
    if (field.starts_with("property ")) change.kind = ChangeKind::property;
    change.field = std::move(field);
    change.before = std::move(before);
    change.after = std::move(after);
}

void ChangeLog::compare(const FieldValues& before, const FieldValues& after) const {
    if (before == after) return;
    for (const Pair pair :
         pair_up(before, after, [](const auto& fact) { return PairKeys{fact.first}; })) {
        std::optional<std::string> was;
        std::optional<std::string> is;
        if (pair.before >= 0) was = before[pair.before].second;
        if (pair.after >= 0) is = after[pair.after].second;
        if (was != is) add(is ? after[pair.after].first : before[pair.before].first, was, is);
    }
}

std::vector<Pair> pair_by_keys(const std::vector<PairKeys>& before,
                               const std::vector<PairKeys>& after) {
    std::vector<Pair> pairs;
    pairs.reserve(after.size());
    for (int index = 0; index < std::ssize(after); ++index) pairs.push_back({.after = index});
    std::vector<bool> taken(before.size());
    for (std::size_t rank = 0; !after.empty() && rank < after.front().size(); ++rank) {
        std::multimap<std::string_view, int> waiting;
        for (int index = 0; index < std::ssize(before); ++index) {
            if (!taken[index] && !before[index][rank].empty())
                waiting.emplace(before[index][rank], index);
        }
        for (Pair& pair : pairs) {
            const std::string& key = after[pair.after][rank];
            const auto first = waiting.lower_bound(key);
            if (pair.before >= 0 || first == waiting.end() || first->first != key) continue;
            pair.before = first->second;
            taken[pair.before] = true;
            waiting.erase(first);
        }
    }
    for (int index = 0; index < std::ssize(before); ++index) {
        if (!taken[index]) pairs.push_back({.before = index});
    }
    return pairs;
}

// Those that stay are a longest run of rising old indices.
std::vector<Pair> moved_pairs(std::vector<Pair> pairs) {
    std::erase_if(pairs, [](Pair pair) { return !pair.both(); });
    std::vector<int> lowest_end;  // Of a run of each length.
    std::vector<std::size_t> run_length;
    for (const Pair pair : pairs) {
        const std::size_t shorter =
            std::ranges::lower_bound(lowest_end, pair.before) - lowest_end.begin();
        lowest_end.resize(std::max(lowest_end.size(), shorter + 1));
        lowest_end[shorter] = pair.before;
        run_length.push_back(shorter + 1);
    }
    std::vector<Pair> moved;
    std::size_t wanted = lowest_end.size();
    for (std::size_t index = pairs.size(); index-- > 0;) {
        if (run_length[index] == wanted) {
            --wanted;
        } else {
            moved.push_back(pairs[index]);
        }
    }
    std::ranges::reverse(moved);
    return moved;
}

}  // namespace rastile::golden
