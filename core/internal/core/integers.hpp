#pragma once
#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string_view>

namespace rastile {

/// All of `text` as a decimal number, whatever zeros it starts with.
template <class Number>
[[nodiscard]] std::optional<Number> parse_integer(std::string_view text) {
    Number number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc() || stop != end) return std::nullopt;
    return number;
}

/// Exactly `count` numbers, with `separator` between them.
template <std::size_t count>
[[nodiscard]] std::optional<std::array<int, count>> parse_integers(std::string_view text,
                                                                   char separator) {
    if (std::ranges::count(text, separator) != count - 1) return std::nullopt;
    std::array<int, count> numbers{};
    for (int& number : numbers) {
        const std::size_t end = text.find(separator);
        const std::optional<int> parsed = parse_integer<int>(text.substr(0, end));
        if (!parsed) return std::nullopt;
        number = *parsed;
        if (end != std::string_view::npos) text.remove_prefix(end + 1);
    }
    return numbers;
}

}  // namespace rastile
