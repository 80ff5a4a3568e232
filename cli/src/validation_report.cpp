#include "validation_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "golden/github.hpp"
#include "json_text.hpp"
#include "phrases.hpp"
#include "source_excerpt.hpp"

namespace rastile::cli {
namespace {

std::int64_t count_of(const Validation& result, Severity severity) {
    return std::count_if(result.diagnostics.begin(), result.diagnostics.end(),
                         [&](const Diagnostic& one) { return one.severity == severity; });
}

std::string validation_summary(const Validation& result) {
    return fmt::format("{} checked: {}, {}\n", counted(result.files, "file"),
                       counted(count_of(result, Severity::error), "error"),
                       counted(count_of(result, Severity::warning), "warning"));
}

}  // namespace

std::string validation_as_text(const Validation& result, const Terminal& terminal) {
    SourceExcerpts excerpts;
    std::string text;
    for (const Diagnostic& diagnostic : result.diagnostics) {
        text += terminal.text_of(diagnostic, excerpts.at(diagnostic.where));
    }
    return text + validation_summary(result);
}

std::string validation_as_json(const Validation& result) {
    JsonValue diagnostics = JsonValue::array();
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
    const JsonValue report{{"diagnostics", std::move(diagnostics)},
                           {"files", result.files},
                           {"errors", count_of(result, Severity::error)},
                           {"warnings", count_of(result, Severity::warning)}};
    return json_text(report, 2) + '\n';
}

std::string validation_as_github(const Validation& result) {
    std::string text;
    for (const Diagnostic& diagnostic : result.diagnostics) {
        const Location& where = diagnostic.where;
        text +=
            fmt::format("::{} file={}", severity_word(diagnostic),
                        golden::annotation_escaped(where.file, golden::AnnotationPart::property));
        if (where.line > 0) text += fmt::format(",line={}", where.line);
        if (where.column > 0) text += fmt::format(",col={}", where.column);
        text +=
            fmt::format(",title={}::{}\n", diagnostic.code,
                        golden::annotation_escaped(printable(message_in_context(diagnostic)) +
                                                       "\nremedy: " + printable(diagnostic.remedy),
                                                   golden::AnnotationPart::message));
    }
    return text + validation_summary(result);
}

}  // namespace rastile::cli
