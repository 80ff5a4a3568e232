#include "names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/text_decoding.hpp"

namespace rastile::golden {
namespace {

bool is_control(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
}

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

bool is_case_name(std::string_view name) {
    return !name.empty() && to_case_name(name) == name;
}

void check_case_name(std::string_view name, const Location& where) {
    if (is_case_name(name)) return;
    throw Error("bad-case-name",
                fmt::format("\"{}\" cannot name a file within the suite's folder", printable(name)),
                "use a relative name such as \"town\" or \"caves/level-1\", without \"..\" or "
                "backslashes",
                where);
}

std::string to_case_name(std::string_view text) {
    std::string name;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find('/'));
        text.remove_prefix(std::min(text.size(), part.size() + 1));
        if (part.empty() || part == "." || part == "..") continue;
        if (!name.empty()) name += '/';
        name += part;
    }
    std::ranges::replace_if(
        name, [](char c) { return is_control(c) || c == '\\'; }, '_');
    if (name.size() > 1 && name[1] == ':') name[1] = '_';  // A drive, on Windows.
    return decode_text(name);
}

std::filesystem::path baseline_file(const std::filesystem::path& suite_folder,
                                    std::string_view name) {
    return suite_folder / "expected" / fmt::format("{}.png", name);
}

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

std::string shell_word(std::string_view word) {
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '@' && c <= 'Z') || (c >= '+' && c <= ':') ||
               c == '_';
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string_view(&c, 1);
    return quoted + '\'';
}

std::string accept_command(const std::filesystem::path& suite, const std::filesystem::path& out,
                           std::string_view name) {
    const std::string command =
        fmt::format("rastile golden accept {}{}", shell_word(suite.string()),
                    out.empty() ? "" : " --out " + shell_word(out.string()));
    std::string pattern;
    for (const char c : name) {
        if (c == '*' || c == '?') pattern += '\\';
        pattern += c;
    }
    const char* const flag = name.starts_with('-') ? " --filter=" : " --filter ";
    return command + (name.empty() ? "" : flag + shell_word(pattern));
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char c : text) {
        shown += is_control(c) ? fmt::format("\\x{:02x}", static_cast<int>(c)) : std::string(1, c);
    }
    return decode_text(std::move(shown));
}

std::string describe(Rect rect) {
    return fmt::format("{} x {} at ({}, {})", rect.width, rect.height, rect.x, rect.y);
}

}  // namespace rastile::golden
