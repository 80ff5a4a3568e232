#include "names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/spelling.hpp"
#include "core/text_decoding.hpp"
#include "pictures/fingerprint.hpp"

namespace rastile::golden {
namespace {

constexpr std::string_view forbidden_on_windows = "<>:\"|?*";

/// Calls `change(part, is_last)` on each part of a name.
template <class Change>
std::string with_each_part(std::string_view name, const Change& change) {
    std::string result;
    for (std::size_t end = 0; (end = name.find('/')) != std::string_view::npos;) {
        result += change(name.substr(0, end), false) + '/';
        name.remove_prefix(end + 1);
    }
    return result + change(name, true);
}

/// At most `length` bytes: the start of `shown`, and a hash of `whole`.
std::string with_digest(std::string_view shown, std::string_view whole, std::size_t length) {
    const std::string digest = '~' + text_digest(whole);
    std::size_t kept = std::min(shown.size(), length - digest.size());
    while (kept < shown.size() && (shown[kept] & 0xC0) == 0x80) --kept;
    return std::string(shown.substr(0, kept)) + digest;
}

bool is_windows_device(std::string_view part) {
    std::string stem = lower_case(part.substr(0, part.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    if (stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9')
        return stem.starts_with("com") || stem.starts_with("lpt");
    return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" || stem == "conin$" ||
           stem == "conout$";
}

std::string allowed_on_windows(std::string_view part, bool is_last) {
    // The last part gets an extension, so it may end as it likes.
    const bool ends_badly = !is_last && (part.ends_with('.') || part.ends_with(' '));
    std::string allowed(part);
    std::ranges::replace_if(
        allowed, [](char c) { return forbidden_on_windows.find(c) != std::string_view::npos; },
        '_');
    if (is_windows_device(part)) allowed.insert(0, "_");
    return allowed == part && !ends_badly ? allowed : with_digest(allowed, part, 128);
}

}  // namespace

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

std::string fitted_name(std::string_view name, std::size_t extension_length) {
    constexpr std::size_t longest_part = 255;
    constexpr std::size_t longest_name = 3000;
    constexpr std::size_t cut_length = 128;
    const std::string fitted = with_each_part(name, [&](std::string_view part, bool is_last) {
        const bool fits = part.size() + (is_last ? extension_length : 0) <= longest_part;
        return fits ? std::string(part) : with_digest(part, part, cut_length);
    });
    return fitted.size() <= longest_name ? fitted : with_digest(fitted, name, cut_length);
}

std::string portable_name(std::string_view name, std::size_t extension_length) {
    return fitted_name(with_each_part(name, allowed_on_windows), extension_length);
}

bool windows_forbids(std::string_view name) {
    return with_each_part(name, allowed_on_windows) != name;
}

}  // namespace rastile::golden
