#include "core/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/utf8.hpp"

namespace rastile {
namespace {

constexpr std::size_t longest_quotation = 200;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

/// Takes one character off the front of `text`.
std::string take_printable(std::string_view& text) {
    const std::string_view before = text;
    const std::uint32_t character = take_character(text);
    if (character == '\n') return "\\n";
    if (character < 0x20 || character == not_a_character) {
        text = before.substr(1);
        return fmt::format("\\x{:02x}", static_cast<unsigned char>(before.front()));
    }
    // XML forbids U+FFFE and U+FFFF, even as references.
    if ((character >= 0x7F && character <= 0x9F) || character == 0xFFFE || character == 0xFFFF)
        return fmt::format("\\u{:04x}", character);
    return {before.data(), text.data()};
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) shown += take_printable(text);
    return shown;
}

std::string printable_lines(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const bool ends_line = text.front() == '\n';
        const std::string one = take_printable(text);
        shown += ends_line ? "\n" : one;
    }
    return shown;
}

std::string in_quotes(std::string_view text) {
    std::string shown = "\"";
    while (!text.empty() && shown.size() <= longest_quotation) shown += take_printable(text);
    return shown + (text.empty() ? "\"" : "...\"");
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return result;
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t most_listed = 32;
    const std::string wanted = lower_case(word.substr(0, longest_quotation));
    std::size_t best_distance = wanted.size() < 4 ? 2 : 3;
    const std::string_view* best = nullptr;
    std::string list;
    for (std::size_t i = 0; i < known.size(); ++i) {
        const auto distance =
            edit_distance(wanted, lower_case(known[i].substr(0, longest_quotation)));
        if (distance < best_distance) {
            best_distance = distance;
            best = &known[i];
        }
        if (i < most_listed) list += (i == 0 ? "" : ", ") + in_quotes(known[i]);
    }
    if (best != nullptr) return "did you mean " + in_quotes(*best) + '?';
    if (known.empty()) return "remove it: there is nothing to choose from";
    return "use one of " + list + (known.size() > most_listed ? ", ..." : "");
}

}  // namespace rastile
