#include "core/number.hpp"

#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>
#include <string>

namespace rastile {
namespace {

bool is_white_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
    while (!text.empty() && is_white_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_white_space(text.back())) text.remove_suffix(1);
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
#if defined(__cpp_lib_to_chars)
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool read_all = error == std::errc() && end == text.data() + text.size();
#else
    // The library of macOS has `from_chars` for integers alone. Its streams also read hexadecimal.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    const bool read_all = text.find_first_of("xX") == text.npos && stream >> value && stream.eof();
#endif
    return read_all && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace rastile
