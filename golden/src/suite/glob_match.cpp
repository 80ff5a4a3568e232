#include "suite/glob_match.hpp"

#include <vector>

namespace rastile::golden {
namespace {

/// Moves the set of places in `text` that a pattern can have reached past a run of any length.
void match_any_run(std::string_view text, bool across_parts, std::vector<bool>& reached) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (reached[at] && (across_parts || text[at] != '/')) reached[at + 1] = true;
    }
}

/// The same past `**/`: any number of whole folders, or none.
void match_any_folders(std::string_view text, std::vector<bool>& reached) {
    bool begun = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        begun = begun || reached[at];
        if (begun && text[at] == '/') reached[at + 1] = true;
    }
}

void match_one(std::string_view text, char wanted, bool wild, std::vector<bool>& reached) {
    for (std::size_t at = text.size(); at > 0; --at) {
        reached[at] = reached[at - 1] && (wild ? text[at - 1] != '/' : text[at - 1] == wanted);
    }
    reached[0] = false;
}

}  // namespace

bool matches_glob(std::string_view pattern, std::string_view text) {
    std::vector<bool> reached(text.size() + 1);
    reached[0] = true;
    while (!pattern.empty()) {
        std::size_t used = 1;
        if (pattern.starts_with("**/")) {
            match_any_folders(text, reached);
            used = 3;
        } else if (pattern.starts_with('*')) {
            used = pattern.starts_with("**") ? 2 : 1;
            match_any_run(text, used == 2, reached);
        } else {
            if (pattern.starts_with('\\') && pattern.size() > 1) used = 2;
            match_one(text, pattern[used - 1], pattern.starts_with('?'), reached);
        }
        pattern.remove_prefix(used);
    }
    return reached.back();
}

bool is_glob(std::string_view pattern) {
    return pattern.find_first_of("*?") != std::string_view::npos;
}

}  // namespace rastile::golden
