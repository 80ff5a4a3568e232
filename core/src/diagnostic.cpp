#include <rastile/core/diagnostic.hpp>

#include <algorithm>
#include <utility>

#include "core/spelling.hpp"

namespace rastile {
namespace {

bool is_error(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error;
}

std::string join(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (!text.empty()) text += '\n';
        text += to_string(diagnostic);
    }
    return text;
}

}  // namespace

bool has_errors(std::span<const Diagnostic> diagnostics) noexcept {
    return std::any_of(diagnostics.begin(), diagnostics.end(), is_error);
}

std::string to_string(const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    std::string text = printable(where.file);
    if (where.line > 0) text += ':' + std::to_string(where.line);
    if (where.line > 0 && where.column > 0) text += ':' + std::to_string(where.column);
    if (!text.empty()) text += ": ";
    text += is_error(diagnostic) ? "error: " : "warning: ";
    text += printable_lines(diagnostic.message);
    if (!where.context.empty()) text += " (" + printable(where.context) + ')';
    text += " [" + diagnostic.code + ']';
    if (!diagnostic.remedy.empty()) text += "\n  remedy: " + printable_lines(diagnostic.remedy);
    return text;
}

Error::Error(Diagnostics diagnostics, Failure failure)
    : std::runtime_error(join(diagnostics)),
      diagnostics_(std::move(diagnostics)),
      failure_(failure) {}

Error::Error(std::string code, std::string message, std::string remedy, Location where,
             Failure failure)
    : Error({{Severity::error, std::move(code), std::move(where), std::move(message),
              std::move(remedy)}},
            failure) {}

const std::string& Error::code() const noexcept {
    const auto first = std::find_if(diagnostics_.begin(), diagnostics_.end(), is_error);
    return (first == diagnostics_.end() ? diagnostics_.front() : *first).code;
}

}  // namespace rastile
