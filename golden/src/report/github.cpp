#include "golden/github.hpp"

#include <fmt/core.h>

#include "core/spelling.hpp"
#include "golden/digest.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {

/// GitHub shows no more of one step.
constexpr std::size_t most_annotations = 10;

/// Character references mean the same in Markdown, in its tables and in HTML.
std::string markdown_escaped(std::string_view text) {
    std::string escaped;
    for (const char& c : printable(text)) {
        // A colon could start an emoji or a link, unless a space follows it.
        const bool special =
            std::string_view("\\`*_[]<>|&~!$#@").find(c) != std::string_view::npos ||
            (c == ':' && *(&c + 1) != ' ');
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
    std::vector<Finding> findings = findings_of(report);
    std::erase_if(findings, [](const Finding& finding) { return !finding.is_failure; });
    if (findings.size() > most_annotations) {
        const std::size_t dropped = findings.size() - most_annotations + 1;
        findings.resize(most_annotations);
        findings.back() = {
            .title = "more",
            .headline = fmt::format("and {} more, which are in the report", dropped)};
    }
    constexpr std::size_t lines_in_each = 6;
    std::string lines;
    for (const Finding& finding : findings) {
        std::string message = to_text(fitted_to({finding}, lines_in_each).front());
        message.pop_back();
        std::error_code unknown;
        const std::string path =
            checkout.empty()
                ? finding.file
                : std::filesystem::proximate(finding.file, checkout, unknown).generic_string();
        const std::string file = "file=" + annotation_escaped(path, AnnotationPart::property) + ',';
        lines += fmt::format("::error {}title=golden {}::{}\n", finding.file.empty() ? "" : file,
                             annotation_escaped(finding.title, AnnotationPart::property),
                             annotation_escaped(message, AnnotationPart::message));
    }
    return lines;
}

std::string github_summary(const Report& report, bool lists_all) {
    const int failures = report.failures();
    std::string text = report.from_diff
                           ? fmt::format("### Maps: {} changed, by {}\n\n", failures,
                                         amount(std::ssize(report.causes), "file"))
                           : fmt::format("### Golden images: {} failed, {} passed\n\n", failures,
                                         std::ssize(report.results) - failures);
    std::vector<Finding> findings = findings_of(report, lists_all);
    if (!lists_all) findings = fitted_to(std::move(findings), most_lines_by_default - 3);
    for (const Finding& finding : findings) {
        text += fmt::format("- **{}**\n", markdown_escaped(finding.headline));
        for (const auto* lines : {&finding.details, &finding.closing}) {
            for (const std::string& line : *lines) {
                const std::size_t indent = line.find_first_not_of(' ');
                text += fmt::format("  {}- {}\n", line.substr(0, indent),
                                    markdown_escaped(line.substr(indent)));
            }
        }
    }
    return findings.empty() ? text : text + '\n';
}

}  // namespace rastile::golden
