#include "validation_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/system.hpp"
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

/// `--quiet` hides no finding that fails the run.
bool is_listed(const ValidationReport& report, const Diagnostic& diagnostic) {
    return is_told(diagnostic) || report.fails_on(diagnostic);
}

/// A finding that is printed, and how many more with its code and message it stands for.
struct Listed {
    const Diagnostic* diagnostic = nullptr;
    int repeats = 0;
};

struct Selection {
    std::vector<Listed> listed;
    std::size_t left_out = 0;  ///< The repeats too.
};

/// All the findings, if there are up to `most`. Otherwise repeats are folded, and each code keeps
/// only its first few.
Selection select_findings(const ValidationReport& report, std::size_t most) {
    std::vector<const Diagnostic*> all;
    for (const Diagnostic& one : report.result.diagnostics) {
        if (is_listed(report, one)) all.push_back(&one);
    }
    const bool folds = !report.lists_all && all.size() > most;
    Selection selection;
    std::map<std::tuple<Severity, std::string_view, std::string_view>, std::size_t> firsts;
    std::map<std::pair<Severity, std::string_view>, std::size_t> listed_of_code;
    for (const Diagnostic* one : all) {
        if (folds) {
            const auto key = std::tuple(one->severity, std::string_view(one->code),
                                        std::string_view(one->message));
            if (const auto first = firsts.find(key); first != firsts.end()) {
                ++selection.listed[first->second].repeats;
                continue;
            }
            const std::size_t allowed = one->severity == Severity::error ? most / 4 : most / 20;
            if (listed_of_code[{one->severity, one->code}]++ >= allowed) continue;
            firsts[key] = selection.listed.size();
        }
        selection.listed.push_back({one});
    }
    selection.left_out = all.size() - selection.listed.size();
    return selection;
}

std::string repeats_line(const Listed& listed) {
    return listed.repeats == 0 ? "" : fmt::format("  and {} more like this\n", listed.repeats);
}

std::string totals_by_code(const ValidationReport& report) {
    struct Total {
        std::int64_t findings = 0;
        std::set<std::string_view> files;
    };
    std::map<std::pair<Severity, std::string_view>, Total> totals;
    for (const Diagnostic& one : report.result.diagnostics) {
        if (!is_listed(report, one)) continue;
        Total& total = totals[{one.severity, one.code}];
        ++total.findings;
        total.files.insert(one.where.file);
    }
    std::string text = totals.empty() ? "" : "by code:\n";
    for (const auto& [key, total] : totals) {
        text +=
            fmt::format("  {:24}{} in {}\n", key.second,
                        counted(total.findings, key.first == Severity::error ? "error" : "warning"),
                        counted(std::ssize(total.files), "file"));
    }
    return text;
}

std::vector<std::string> failed_inputs(const ValidationReport& report) {
    std::vector<std::string> files;
    const auto fails = [&](std::size_t i) { return report.fails_on(report.result.diagnostics[i]); };
    for (const FaultyInput& input : report.result.faulty) {
        if (std::ranges::any_of(input.diagnostics, fails)) files.push_back(input.file.string());
    }
    return files;
}

std::int64_t mended_count(const BaselineOutcome& baseline) {
    std::int64_t total = 0;
    for (const auto& entry : baseline.mended) total += entry.second;
    return total;
}

std::string mended_list(const BaselineOutcome& baseline) {
    if (baseline.mended.empty() || is_quiet()) return {};
    std::vector<std::string> lines;
    for (const auto& [problem, count] : baseline.mended) {
        lines.push_back(fmt::format("{}: {}{}{}", problem.file, problem.code,
                                    problem.names.empty() ? "" : " of " + problem.names,
                                    problem.context.empty() ? "" : " (" + problem.context + ')'));
    }
    return file_list("mended, so --update-baseline can drop them", lines);
}

std::string validation_summary(const ValidationReport& report, const Selection& selection) {
    const Validation& result = report.result;
    constexpr std::size_t most_without_totals = 10;
    std::string text;
    if (selection.left_out > 0)
        text += fmt::format("{} more are not listed; --all lists every one\n", selection.left_out);
    if (result.diagnostics.size() > most_without_totals) text += totals_by_code(report);
    if (report.baseline) text += mended_list(*report.baseline);
    if (const auto failed = failed_inputs(report); result.files > 1 && !failed.empty())
        text += file_list(counted(std::ssize(failed), "file") + " failed", failed);
    text += fmt::format("{} checked: {}, {}", counted(result.files, "file"),
                        counted(count_of(result, Severity::error), "error"),
                        counted(count_of(result, Severity::warning), "warning"));
    if (report.baseline) {
        text += fmt::format("; {} in the baseline, {} mended", report.baseline->known,
                            mended_count(*report.baseline));
    }
    return text + '\n';
}

/// GitHub looks for a file from the root of the checkout, wherever the step runs.
std::string path_in_checkout(const std::string& file) {
    static const std::string checkout = system::environment("GITHUB_WORKSPACE");
    if (checkout.empty() || file.empty()) return file;
    std::error_code unknown;
    const std::string path =
        std::filesystem::proximate(std::filesystem::absolute(file, unknown), checkout, unknown)
            .generic_string();
    return unknown || path.starts_with("../") ? file : path;
}

std::string annotation_of(const Listed& listed) {
    const Diagnostic& diagnostic = *listed.diagnostic;
    const Location& where = diagnostic.where;
    const std::string file = path_in_checkout(where.file);
    std::string text =
        fmt::format("::{} file={}", severity_word(diagnostic),
                    golden::annotation_escaped(file, golden::AnnotationPart::property));
    if (where.line > 0) text += fmt::format(",line={}", where.line);
    if (where.column > 0) text += fmt::format(",col={}", where.column);
    // The log shows only the message.
    const std::string message = fmt::format("{}{}: {} [{}]\nremedy: {}", printable(file),
                                            where.line > 0 ? fmt::format(":{}", where.line) : "",
                                            printable(message_in_context(diagnostic)),
                                            diagnostic.code, printable(diagnostic.remedy));
    return text + fmt::format(",title={}::{}\n{}", diagnostic.code,
                              golden::annotation_escaped(message, golden::AnnotationPart::message),
                              repeats_line(listed));
}

}  // namespace

std::string validation_as_text(const ValidationReport& report, const Terminal& terminal) {
    constexpr std::size_t most_unfolded = 100;
    const Selection selection = select_findings(report, most_unfolded);
    SourceExcerpts excerpts;
    std::string text;
    for (const Listed& one : selection.listed) {
        text += terminal.text_of(*one.diagnostic, excerpts.at(one.diagnostic->where));
        text += repeats_line(one);
    }
    return text + validation_summary(report, selection);
}

std::string validation_as_json(const ValidationReport& report) {
    const Validation& result = report.result;
    // One at a time, since a tree of them all takes several times the memory of its text.
    std::string diagnostics;
    for (const Diagnostic& diagnostic : result.diagnostics) {
        if (!is_listed(report, diagnostic)) continue;
        diagnostics += diagnostics.empty() ? "\n    " : ",\n    ";
        diagnostics += replaced(json_text({{"severity", severity_word(diagnostic)},
                                           {"code", diagnostic.code},
                                           {"file", diagnostic.where.file},
                                           {"line", diagnostic.where.line},
                                           {"column", diagnostic.where.column},
                                           {"context", diagnostic.where.context},
                                           {"message", message_in_context(diagnostic)},
                                           {"remedy", diagnostic.remedy}},
                                          2),
                                "\n", "\n    ");
    }
    JsonValue rest{{"files", result.files},
                   {"errors", count_of(result, Severity::error)},
                   {"warnings", count_of(result, Severity::warning)},
                   {"failed", failed_inputs(report)}};
    if (report.baseline) {
        rest["known"] = report.baseline->known;
        JsonValue& mended = rest["mended"] = JsonValue::array();
        for (const auto& [problem, count] : report.baseline->mended) {
            mended.push_back({{"file", problem.file},
                              {"code", problem.code},
                              {"names", problem.names},
                              {"context", problem.context},
                              {"count", count}});
        }
    }
    return fmt::format("{{\n  \"diagnostics\": [{}{}],{}\n", diagnostics,
                       diagnostics.empty() ? "" : "\n  ", json_text(rest, 2).substr(1));
}

std::string validation_as_github(const ValidationReport& report) {
    constexpr std::size_t most_unfolded = 1000;
    const Selection selection = select_findings(report, most_unfolded);
    std::string text;
    for (const Listed& one : selection.listed) text += annotation_of(one);
    // The runner reads a line that starts with `::` as a command, even after spaces.
    return text + replaced(validation_summary(report, selection), "\n  ", "\n- ");
}

}  // namespace rastile::cli
