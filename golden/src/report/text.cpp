#include <rastile/golden/report.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "names.hpp"

namespace rastile::golden {
namespace {

constexpr std::size_t regions_in_text = 5;
constexpr std::size_t culprits_in_text = 6;
constexpr int rows_in_summary = 100;

/// Each line after the first is marked, so that none can pass for a command to a CI runner.
std::string continued(std::string_view text) {
    std::string lines;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
        lines += printable(text.substr(0, end)) + "\n  | ";
        text.remove_prefix(end + 1);
    }
    return lines + printable(text);
}

std::string region_text(const BlamedRegion& blamed) {
    std::string text = fmt::format("  in {}:\n", describe(blamed.region.bounds));
    const std::size_t shown = std::min(blamed.blame.size(), culprits_in_text);
    for (const Culprit& culprit : std::span(blamed.blame).first(shown)) {
        text += fmt::format("    {}\n", printable(culprit.text));
    }
    if (blamed.blame.empty()) text += "    nothing draws there now\n";
    const std::size_t more = blamed.blame.size() - shown + blamed.more_blame;
    return more > 0 ? text + fmt::format("    and {} more\n", more) : text;
}

std::string annotation_escaped(std::string_view text, std::string_view reserved) {
    std::string escaped;
    for (const char c : text) {
        const bool special = reserved.find(c) != std::string_view::npos;
        escaped += special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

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

std::string to_text(const Result& result) {
    std::string text = fmt::format("{} {}: {}\n", result.passed() ? "ok" : "FAIL",
                                   printable(result.name), continued(result.summary));
    const std::size_t shown = result.blamed ? std::min(result.regions.size(), regions_in_text) : 0;
    for (const BlamedRegion& region : std::span(result.regions).first(shown)) {
        text += region_text(region);
    }
    if (const std::size_t more = result.regions.size() - shown + result.more_regions;
        more > 0 && result.blamed) {
        text += fmt::format("  and {} more regions\n", more);
    }
    if (!result.accept.empty()) text += fmt::format("  to accept: {}\n", printable(result.accept));
    return text;
}

std::string github_annotations(const Report& report, const std::filesystem::path& checkout) {
    constexpr std::string_view in_message = "%\r\n";
    constexpr std::string_view in_property = "%\r\n:,";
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
        const std::string file = "file=" + annotation_escaped(path, in_property) + ',';
        lines += fmt::format("::error {}title=golden {}::{}\n", result.input.empty() ? "" : file,
                             annotation_escaped(result.name, in_property),
                             annotation_escaped(message, in_message));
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
