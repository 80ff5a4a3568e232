#include "terminal.hpp"

#include <fmt/core.h>

#include <array>

#include "core/system.hpp"
#include "phrases.hpp"

namespace rastile::cli {
namespace {

bool quiet_was_asked = false;

}  // namespace

void be_quiet() noexcept {
    quiet_was_asked = true;
}

bool is_quiet() noexcept {
    return quiet_was_asked;
}

bool is_told(const Diagnostic& diagnostic) noexcept {
    return !is_quiet() || diagnostic.severity == Severity::error;
}

Terminal::Terminal(std::FILE* stream)
    : has_color_(takes_escapes(stream) && system::environment("NO_COLOR").empty()) {}

std::string Terminal::styled(Style style, std::string_view text) const {
    constexpr std::array codes{"1", "1;31", "1;35", "1;32"};
    if (!has_color_) return std::string(text);
    return fmt::format("\x1B[{}m{}\x1B[0m", codes[static_cast<std::size_t>(style)], text);
}

std::string Terminal::text_of(const Diagnostic& diagnostic, std::string_view excerpt) const {
    const Location& where = diagnostic.where;
    std::string place = printable(where.file);
    if (where.line > 0) place += fmt::format(":{}", where.line);
    if (where.line > 0 && where.column > 0) place += fmt::format(":{}", where.column);
    const Style style = diagnostic.severity == Severity::error ? Style::error : Style::warning;
    std::string text = fmt::format(
        "{}{} {} [{}]\n{}", place.empty() ? "" : styled(Style::strong, place + ':') + ' ',
        styled(style, severity_word(diagnostic) + std::string(":")),
        printable(message_in_context(diagnostic)), diagnostic.code, excerpt);
    if (!diagnostic.remedy.empty()) text += "  remedy: " + printable(diagnostic.remedy) + '\n';
    return text;
}

bool takes_escapes(std::FILE* stream) {
    return system::is_terminal(stream) && system::environment("TERM") != "dumb";
}

int report(const Error& error) {
    const Terminal terminal(stderr);
    for (const Diagnostic& diagnostic : error.diagnostics()) {
        if (is_told(diagnostic)) fmt::print(stderr, "{}", terminal.text_of(diagnostic));
    }
    return static_cast<int>(error.failure());
}

}  // namespace rastile::cli
