#include "core/path_pattern.hpp"

#include <algorithm>
#include <cwctype>
#include <vector>

#include "core/utf8.hpp"

namespace rastile {
namespace {

char32_t take_plain_character(std::string_view& glob) {
    if (glob.size() > 1 && glob.starts_with('\\')) glob.remove_prefix(1);
    return take_character(glob);
}

/// Takes `?`, a set or one character off the front of `glob`, and gives whether it matches.
bool take_one(std::string_view& glob, char32_t character) {
    if (glob.starts_with('[')) {
        const bool negated = glob.starts_with("[!") || glob.starts_with("[^");
        std::string_view set = glob.substr(negated ? 2 : 1);
        for (bool found = false; !set.empty();) {
            if (const auto end = set.find(":]", 2); set.starts_with("[:") && end != set.npos) {
                const auto kind = std::wctype(std::string(set.substr(2, end - 2)).c_str());
                found = found || (character < 0x80 && std::iswctype(character, kind) != 0);
                set.remove_prefix(end + 2);
            } else {
                const char32_t first = take_plain_character(set);
                const bool is_range = set.size() > 1 && set[0] == '-' && set[1] != ']';
                const char32_t last = is_range ? take_plain_character(set = set.substr(1)) : first;
                found = found || (character >= first && character <= last);
            }
            if (!set.starts_with(']')) continue;
            glob = set.substr(1);
            return found != negated && character != '/';
        }
    }
    const bool is_wild = glob.starts_with('?');
    return take_plain_character(glob) == character || (is_wild && character != '/');
}

/// With no `.` among its names, and no slash repeated or at either end.
std::string plain_path(std::string_view path) {
    std::string plain;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (!name.empty() && name != ".") plain.append(plain.empty() ? "" : "/").append(name);
    }
    return plain;
}

struct IgnorePattern {
    std::string glob;
    bool negated = false;
    bool folders_only = false;

    explicit IgnorePattern(std::string_view line) : negated(line.starts_with('!')) {
        line.remove_prefix(negated ? 1 : 0);
        while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
        for (std::size_t at = 0; at < line.size(); ++at) {
            const bool parts_names = line[at] == '\\' && line.find_first_of("[]!# ", at) != at + 1;
            glob += parts_names ? '/' : line[at];
        }
        folders_only = glob.ends_with('/');
        const bool anchored = glob.find('/') < glob.size() - 1;
        glob = '/' + plain_path(glob) + '/';
        // `**` spans folders only as a whole name.
        for (auto at = glob.find("**"); at != glob.npos; at = glob.find("**", at)) {
            if (glob.compare(at - 1, 4, "/**/") != 0) {
                glob.erase(at, 1);
            } else {
                ++at;
            }
        }
        glob = (anchored ? "" : "**/") + glob.substr(1, glob.size() - 2);
    }
};

}  // namespace

bool matches_glob(std::string_view glob, std::string_view path) {
    std::u32string text;
    while (!path.empty()) text += take_character(path);
    // The places in the text that the glob so far can have reached.
    std::vector<bool> reached(text.size() + 1);
    reached[0] = true;
    while (!glob.empty()) {
        if (glob.starts_with('*')) {
            const std::size_t length = glob.starts_with("**/") ? 3 : glob.starts_with("**") ? 2 : 1;
            bool begun = false;
            for (std::size_t at = 0; at < text.size(); ++at) {
                const bool is_slash = text[at] == '/';
                begun = (begun || reached[at]) && !(length == 1 && is_slash);
                if (begun && (length < 3 || is_slash)) reached[at + 1] = true;
            }
            glob.remove_prefix(length);
            continue;
        }
        for (std::size_t at = text.size(); at > 0; --at) {
            std::string_view rest = glob;
            reached[at] = reached[at - 1] && take_one(rest, text[at - 1]);
        }
        reached[0] = false;
        (void)take_one(glob, 0);
    }
    return reached.back();
}

bool matches_ignore_patterns(std::span<const std::string> patterns, std::string_view path) {
    std::vector<IgnorePattern> parsed;
    for (const std::string& line : patterns) {
        if (!line.starts_with('#')) parsed.emplace_back(line);
    }
    // The last pattern that matches decides, and nothing in an ignored folder can come back.
    const std::string file = plain_path(path);
    for (std::size_t end = file.find('/');; end = file.find('/', end + 1)) {
        const bool is_folder = end != file.npos;
        const auto last = std::find_if(parsed.rbegin(), parsed.rend(), [&](const auto& one) {
            return (is_folder || !one.folders_only) && matches_glob(one.glob, file.substr(0, end));
        });
        if (last != parsed.rend() && !last->negated) return true;
        if (!is_folder) return false;
    }
}

}  // namespace rastile
