#include "golden/github.hpp"

#include <fmt/core.h>

#include "core/spelling.hpp"

namespace rastile::golden {
namespace {

constexpr int rows_in_summary = 100;

/// Character references mean the same in Markdown, in its tables and in HTML.
std::string markdown_escaped(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        const bool special =
            std::string_view("\\`*_[]<>|&~!$#@:").find(c) != std::string_view::npos;
        escaped += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

}  // namespace

std::string annotation_escaped(std::string_view text, AnnotationPart part) {
    const bool is_message = part == AnnotationPart::message;
    const std::string_view reserved = is_message ? "%\n" : "%:,";
    std::string escaped;
    for (const char c : is_message ? printable_lines(text) : printable(text)) {
        const bool special = reserved.find(c) != std::string_view::npos;
        escaped += special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

std::string github_annotations(const Report& report, const std::filesystem::path& checkout) {
    std::string lines;
    for (const Result& result : report.results) {
        if (result.passed()) continue;
        std::string message = to_text(result);
        message.pop_back();
        std::error_code unknown;
        const std::string path =
            checkout.empty()
                ? result.input
                : std::filesystem::proximate(result.input, checkout, unknown).generic_string();
        const std::string file = "file=" + annotation_escaped(path, AnnotationPart::property) + ',';
        lines += fmt::format("::error {}title=golden {}::{}\n", result.input.empty() ? "" : file,
                             annotation_escaped(result.name, AnnotationPart::property),
                             annotation_escaped(message, AnnotationPart::message));
    }
    return lines;
}

std::string github_summary(const Report& report) {
    const int failures = report.failures();
    std::string text = fmt::format("### Golden images: {} failed, {} passed\n\n", failures,
                                   std::ssize(report.results) - failures);
    if (failures == 0) return text;
    text += "| case | status | what differs | what draws there |\n|---|---|---|---|\n";
    int rows = 0;
    for (const Result& result : report.results) {
        if (result.passed() || ++rows > rows_in_summary) continue;
        const bool blamed = !result.regions.empty() && !result.regions.front().blame.empty();
        text +=
            fmt::format("| {} | {} | {} | {} |\n", markdown_escaped(result.name),
                        to_string(result.status), markdown_escaped(result.summary),
                        blamed ? markdown_escaped(result.regions.front().blame.front().text) : "");
    }
    if (rows > rows_in_summary) text += fmt::format("\nAnd {} more.\n", rows - rows_in_summary);
    return text + '\n';
}

}  // namespace rastile::golden
