#include "validation_report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "source_excerpt.hpp"

namespace rastile::cli {
namespace {

const char* severity_word(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error ? "error" : "warning";
}

std::int64_t count_of(const Validation& result, Severity severity) {
    return std::count_if(result.diagnostics.begin(), result.diagnostics.end(),
                         [&](const Diagnostic& one) { return one.severity == severity; });
}

std::string validation_summary(const Validation& result) {
    const auto counted = [](std::int64_t count, const char* noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    return fmt::format("{} checked: {}, {}\n", counted(result.files, "file"),
                       counted(count_of(result, Severity::error), "error"),
                       counted(count_of(result, Severity::warning), "warning"));
}

std::string message_in_context(const Diagnostic& diagnostic) {
    const std::string& context = diagnostic.where.context;
    return context.empty() ? diagnostic.message : diagnostic.message + " (" + context + ')';
}

/// So that no name in a map can end the command, or start another.
std::string github_escaped(std::string_view text, std::string_view also = {}) {
    std::string escaped;
    for (const char letter : text) {
        const bool is_special =
            letter == '%' || letter == '\r' || letter == '\n' || also.find(letter) != also.npos;
        escaped +=
            is_special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return escaped;
}

}  // namespace

std::string validation_as_text(const Validation& result, bool in_color) {
    const auto styled = [&](const char* style, const std::string& text) {
        return in_color ? fmt::format("\x1B[{}m{}\x1B[0m", style, text) : text;
    };
    SourceExcerpts excerpts;
    std::string text;
    for (const Diagnostic& diagnostic : result.diagnostics) {
        const Location& where = diagnostic.where;
        std::string place = printable(where.file) + ':';
        if (where.line > 0) place += fmt::format("{}:", where.line);
        if (where.line > 0 && where.column > 0) place += fmt::format("{}:", where.column);
        text += fmt::format("{} {} {} [{}]\n{}  remedy: {}\n", styled("1", place),
                            styled(diagnostic.severity == Severity::error ? "1;31" : "1;35",
                                   severity_word(diagnostic) + std::string(":")),
                            printable(message_in_context(diagnostic)), diagnostic.code,
                            excerpts.at(where), printable(diagnostic.remedy));
    }
    return text + validation_summary(result);
}

std::string validation_as_json(const Validation& result) {
    using nlohmann::ordered_json;
    ordered_json diagnostics = ordered_json::array();
    for (const Diagnostic& diagnostic : result.diagnostics) {
        diagnostics.push_back({{"severity", severity_word(diagnostic)},
                               {"code", diagnostic.code},
                               {"file", diagnostic.where.file},
                               {"line", diagnostic.where.line},
                               {"column", diagnostic.where.column},
                               {"context", diagnostic.where.context},
                               {"message", message_in_context(diagnostic)},
                               {"remedy", diagnostic.remedy}});
    }
    const ordered_json report{{"diagnostics", std::move(diagnostics)},
                              {"files", result.files},
                              {"errors", count_of(result, Severity::error)},
                              {"warnings", count_of(result, Severity::warning)}};
    return report.dump(2, ' ', false, ordered_json::error_handler_t::replace) + '\n';
}

std::string validation_as_github(const Validation& result) {
    std::string text;
    for (const Diagnostic& diagnostic : result.diagnostics) {
        const Location& where = diagnostic.where;
        text += fmt::format("::{} file={}", severity_word(diagnostic),
                            github_escaped(where.file, ":,"));
        if (where.line > 0) text += fmt::format(",line={}", where.line);
        if (where.column > 0) text += fmt::format(",col={}", where.column);
        text += fmt::format(
            ",title={}::{}\n", diagnostic.code,
            github_escaped(message_in_context(diagnostic) + "\nremedy: " + diagnostic.remedy));
    }
    return text + validation_summary(result);
}

}  // namespace rastile::cli
