#include "core/path_pattern.hpp"

#include <algorithm>
#include <vector>

namespace rastile {
namespace {

std::vector<std::string_view> names_in(std::string_view path) {
    std::vector<std::string_view> names;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find_first_of("/\\"));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (!name.empty() && name != ".") names.push_back(name);
    }
    return names;
}

/// Serves letters within a name and names within a path. Only the last star is ever retried.
template <class Sequence, class Item, class Fits>
bool match_with_stars(const Sequence& pattern, const Sequence& subject, Item star, Fits fits) {
    std::size_t next = 0;
    std::size_t after_star = 0;
    std::size_t star_end = 0;
    for (std::size_t at = 0; at < subject.size();) {
        if (next < pattern.size() && pattern[next] == star) {
            after_star = ++next;
            star_end = at;
        } else if (next < pattern.size() && fits(pattern[next], subject[at])) {
            ++next;
            ++at;
        } else if (after_star > 0) {
            next = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    while (next < pattern.size() && pattern[next] == star) ++next;
    return next == pattern.size();
}

bool name_matches(std::string_view pattern, std::string_view name) {
    return match_with_stars(pattern, name, '*',
                            [](char wanted, char got) { return wanted == '?' || wanted == got; });
}

}  // namespace

bool path_matches(std::string_view pattern, std::string_view path) {
    constexpr std::string_view any_folders = "**";
    std::vector<std::string_view> parts = names_in(pattern);
    if (parts.size() == 1 && pattern.starts_with(parts[0]))
        parts.insert(parts.begin(), any_folders);
    parts.push_back(any_folders);
    return match_with_stars(parts, names_in(path), any_folders, name_matches);
}

}  // namespace rastile
