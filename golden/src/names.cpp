#include "names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/spelling.hpp"
#include "core/text_decoding.hpp"

namespace rastile::golden {

void check_case_name(std::string_view name, const Location& where) {
    if (!name.empty() && to_case_name(name) == name) return;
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
        name, [](unsigned char c) { return c < 0x20 || c == 0x7F || c == '\\'; }, '_');
    if (name.size() > 1 && name[1] == ':') name[1] = '_';  // A drive, on Windows.
    return to_valid_utf8(name);
}

std::filesystem::path baseline_file(const std::filesystem::path& suite_folder,
                                    std::string_view name) {
    return suite_folder / "expected" / fmt::format("{}.png", name);
}

}  // namespace rastile::golden
