#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/spelling.hpp"
#include "golden/digest.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {

constexpr std::size_t regions_in_text = 5;
constexpr std::size_t culprits_in_text = 6;
constexpr std::size_t details_of_a_cause = 6;
constexpr std::size_t cases_in_text = 3;

/// Each line after the first is marked, so that none can pass for a command to a CI runner.
void add_message(Finding& finding, std::string_view text) {
    std::size_t end = text.find('\n');
    finding.headline += printable(text.substr(0, end));
    while (end != std::string_view::npos) {
        text.remove_prefix(end + 1);
        end = text.find('\n');
        finding.details.push_back("| " + printable(text.substr(0, end)));
    }
}

void add_region_lines(const BlamedRegion& blamed, std::vector<std::string>& lines) {
    lines.push_back(fmt::format("in {}:", describe(blamed.region.bounds)));
    const std::size_t shown = std::min(blamed.blame.size(), culprits_in_text);
    for (const Culprit& culprit : std::span(blamed.blame).first(shown))
        lines.push_back("  " + printable(culprit.text));
    if (blamed.blame.empty()) lines.emplace_back("  nothing draws there now");
    const std::size_t more = blamed.blame.size() - shown + blamed.more_blame;
    if (more > 0) lines.push_back(fmt::format("  and {} more", more));
}

std::string cases_line(std::span<const std::string> cases, bool every_case) {
    const std::size_t shown = every_case ? cases.size() : std::min(cases.size(), cases_in_text);
    std::string line = cases.size() == 1 ? "case: " : "cases: ";
    for (const std::string& name : cases.first(shown))
        line += (&name == cases.data() ? "" : ", ") + printable(name);
    return shown == cases.size() ? line : fmt::format("{} and {} more", line, cases.size() - shown);
}

Finding finding_of(const Result& result) {
    Finding finding{.file = result.input,
                    .title = result.name,
                    .headline = (result.passed() ? "ok " : "FAIL ") + printable(result.name) + ": ",
                    .is_failure = !result.passed()};
    add_message(finding, result.summary);
    const std::size_t shown = result.blamed ? std::min(result.regions.size(), regions_in_text) : 0;
    for (const BlamedRegion& region : std::span(result.regions).first(shown))
        add_region_lines(region, finding.details);
    if (const std::size_t more = result.regions.size() - shown + result.more_regions;
        more > 0 && result.blamed) {
        finding.details.push_back(fmt::format("and {} more regions", more));
    }
    if (!result.accept.empty()) finding.closing.push_back("to accept: " + printable(result.accept));
    return finding;
}

Finding finding_of(const Cause& cause, bool from_diff, bool every_case) {
    Finding finding{.file = cause.file,
                    .title = cause.file,
                    .headline = printable(cause.file + ": " + cause.summary)};
    if (cause.cases.size() > 1)
        finding.headline +=
            ", seen in " + amount(std::ssize(cause.cases), from_diff ? "map" : "case");
    // A path could be made to look like a command to a CI runner.
    if (finding.headline.find_first_not_of(' ') == finding.headline.find("::"))
        finding.headline.insert(0, "./");
    for (const std::string& line : cause.details) finding.details.push_back(printable(line));
    if (!every_case) cut_lines(finding.details, details_of_a_cause);
    if (!from_diff || cause.cases.size() > 1) {
        const std::string line = cases_line(cause.cases, every_case);
        finding.closing.push_back(from_diff ? "maps" + line.substr(line.find(':')) : line);
    }
    if (!cause.accept.empty()) finding.closing.push_back("to accept: " + printable(cause.accept));
    return finding;
}

void add_unexplained(const Report& report, bool every_case, std::vector<Finding>& findings) {
    std::map<std::string_view, std::vector<std::string>> by_reason;
    for (const Result& result : report.results) {
        if (!result.unexplained.empty()) by_reason[result.unexplained].push_back(result.name);
    }
    for (const auto& [reason, cases] : by_reason) {
        Finding& finding = findings.emplace_back(Finding{
            .title = "unexplained",
            .headline = fmt::format("no changed file explains {}: ",
                                    amount(std::ssize(cases), report.from_diff ? "map" : "case")),
            .closing = {cases_line(cases, every_case)}});
        add_message(finding, reason);
    }
}

std::size_t line_count(const Finding& finding) {
    return 1 + finding.details.size() + finding.closing.size();
}

}  // namespace

void cut_lines(std::vector<std::string>& lines, std::size_t most) {
    if (lines.size() <= most) return;
    const std::size_t dropped = lines.size() - most + 1;
    lines.resize(most);
    if (most > 0) lines.back() = fmt::format("and {} more lines", dropped);
}

std::vector<Finding> findings_of(const Report& report, bool every_case) {
    std::vector<Finding> findings;
    findings.reserve(report.causes.size());
    for (const Cause& cause : report.causes)
        findings.push_back(finding_of(cause, report.from_diff, every_case));
    add_unexplained(report, every_case, findings);
    const auto add_results = [&](const auto& is_wanted) {
        for (const Result& result : report.results) {
            if (is_wanted(result)) findings.push_back(finding_of(result));
        }
    };
    // A cause does not say what an error is, and errors must not be crowded out.
    add_results([](const Result& result) { return result.status == Status::error; });
    add_results([&](const Result& result) {
        if (result.status == Status::error) return false;
        // What a case lets pass is always in sight.
        if (result.passed()) return !result.tolerance.exact();
        return result.causes.empty() || (every_case && !report.from_diff);
    });
    return findings;
}

std::vector<Finding> fitted_to(std::vector<Finding> findings, std::size_t most_lines) {
    const auto total_at = [&](std::size_t depth) {
        std::size_t total = 0;
        for (const Finding& finding : findings) total += std::min(line_count(finding), depth);
        return total;
    };
    // A few findings that say something are worth more than many bare headlines.
    constexpr std::size_t least_depth = 3;
    std::size_t depth = most_lines;
    while (depth > least_depth && total_at(depth) > most_lines) --depth;
    if (total_at(depth) > most_lines) {
        std::size_t kept = 0;
        for (std::size_t used = 1;
             (used += std::min(line_count(findings[kept]), depth)) <= most_lines;)
            ++kept;
        const std::size_t dropped = findings.size() - kept;
        findings.resize(kept);
        findings.push_back(
            {.title = "more", .headline = fmt::format("and {} more; --all lists them", dropped)});
    }
    for (Finding& finding : findings) {
        const std::size_t room = depth - 1 - finding.closing.size();
        // Part of a region says less than none of it, and a single detail more than their number.
        if (room == 1 && finding.details.size() > 1) {
            const auto telling = std::ranges::find_if(
                finding.details, [](const std::string& line) { return !line.ends_with(':'); });
            finding.details = {telling->substr(telling->find_first_not_of(' ')) + " ..."};
        }
        cut_lines(finding.details, room);
    }
    return findings;
}

std::string to_text(const Finding& finding) {
    std::string text = finding.headline + '\n';
    for (const auto* lines : {&finding.details, &finding.closing}) {
        for (const std::string& line : *lines) text += "  " + line + '\n';
    }
    return text;
}

std::string to_text(const Result& result) {
    return to_text(finding_of(result));
}

}  // namespace rastile::golden
