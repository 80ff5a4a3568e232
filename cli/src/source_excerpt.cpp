#include "source_excerpt.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/file.hpp"
#include "core/json.hpp"
#include "phrases.hpp"

namespace rastile::cli {
namespace {

bool starts_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

/// Where the UTF-8 character `count` characters in starts; the end, if there are fewer.
std::size_t offset_of_character(std::string_view text, int count) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_character(text[at]) && count-- == 0) return at;
    }
    return text.size();
}

}  // namespace

std::string SourceExcerpts::at(const Location& where) {
    if (where.line == 0) return {};
    if (where.file != file_) {
        file_ = where.file;
        source_.reset();
        std::error_code ignored;
        Diagnostics unreadable;
        if (std::filesystem::is_regular_file(file_, ignored)) {
            attempt(unreadable, [&] { source_.emplace(read_file(file_), file_); });
        }
        if (source_ && source_->text().find('\0') != std::string::npos) source_.reset();
    }
    if (!source_) return {};
    std::string_view line = source_->line(where.line);
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent == std::string_view::npos) return {};

    constexpr int widest = 100;
    const int caret = where.column > 0 ? where.column - 1 : static_cast<int>(indent);
    const int skipped = caret < widest * 3 / 4 ? 0 : caret - widest / 2;
    line.remove_prefix(offset_of_character(line, skipped));
    const std::size_t end = offset_of_character(line, widest);
    const auto shown = [&](std::size_t length) {
        return (skipped > 0 ? "..." : "") +
               printable(replaced(std::string(line.substr(0, length)), "\t", " "));
    };
    const std::string before_caret = shown(offset_of_character(line, caret - skipped));
    const auto column = std::ranges::count_if(before_caret, starts_character);
    const std::string number = fmt::format("{:5}", where.line);
    return fmt::format("{} | {}{}\n{} | {}^\n", number, shown(end), end < line.size() ? "..." : "",
                       std::string(number.size(), ' '), std::string(column, ' '));
}

}  // namespace rastile::cli
