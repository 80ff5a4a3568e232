#include "core/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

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

}  // namespace

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (result.size() > longest_quotation && (byte & 0xC0) != 0x80) return result + "...\"";
        if (byte < 0x20 || byte == 0x7F) {
            result += letter == '\n' ? "\\n" : fmt::format("\\x{:02x}", byte);
        } else {
            result += letter;
        }
    }
    return result + '"';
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
