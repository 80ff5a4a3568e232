#include <rastile/golden/suite.hpp>

#include <algorithm>
#include <set>

#include "core/file.hpp"
#include "core/spelling.hpp"
#include "report/folder.hpp"
#include "suite/selection.hpp"
#include "suite/suite_run.hpp"

namespace rastile::golden {
namespace {

/// Throws if the picture is damaged, or would undo a baseline that was recorded after the report.
void check_acceptable(const Result& result, const std::filesystem::path& folder,
                      const Baselines& baselines) {
    const auto digest_of = [&](Role role) {
        return fingerprint_of(
                   open_picture(folder / image_file(result.name, role), baselines.limits))
            .digest();
    };
    const std::string actual = digest_of(Role::actual);
    if (result.status == Status::unreadable) return;
    std::string recorded;
    Diagnostics absent;
    if (!attempt(absent, [&] { recorded = fingerprint_of(baselines.open(result.name)).digest(); }))
        return;
    if (recorded == actual || recorded == result.expected_hash ||
        (result.images.expected && recorded == digest_of(Role::expected)))
        return;
    throw Error("bad-report", "this baseline has changed since the report was written",
                "run the check again", {baselines.file(result.name).string()});
}

/// The cause that a person means by `typed`: the same path, or the only one of which either is the
/// end of the other. The report may have been written in another folder, or on another machine.
std::string cause_meant_by(const std::string& typed, const std::set<std::string>& known,
                           const std::filesystem::path& out) {
    std::string path = std::filesystem::path(typed).lexically_normal().generic_string();
    if (known.contains(path)) return path;
    std::vector<std::string_view> fitting;
    for (const std::string& file : known) {
        if (std::error_code absent; std::filesystem::equivalent(file, path, absent)) return file;
        if (file.ends_with('/' + path) || path.ends_with('/' + file)) fitting.push_back(file);
    }
    if (fitting.size() == 1) return std::string(fitting.front());
    const std::string message =
        fitting.empty() ? "the report has no cause named " : "the report has several causes named ";
    if (fitting.empty()) fitting.assign(known.begin(), known.end());
    throw Error(
        "no-cases", message + in_quotes(typed),
        known.empty() ? "check with --against REV, which finds the causes" : suggest(path, fitting),
        {out.string()});
}

struct FoundReport {
    std::filesystem::path folder;
    Report report;
};

std::vector<FoundReport> read_reports(const std::filesystem::path& out) {
    std::vector<FoundReport> reports;
    for (const std::filesystem::path& folder : find_reports(out)) {
        reports.push_back({folder, read_report(folder)});
        if (!reports.back().report.from_diff) continue;
        throw Error("bad-report", "`rastile diff` wrote this report, so it has nothing to accept",
                    "name the report of `rastile golden check`", {folder.string()});
    }
    return reports;
}

/// Whether a result is explained by the causes that were asked for, and by nothing else.
std::function<bool(const Result&)> cause_filter(const std::vector<std::string>& typed,
                                                const std::vector<FoundReport>& reports,
                                                const std::filesystem::path& out) {
    std::set<std::string> known;
    for (const FoundReport& found : reports) {
        for (const Cause& cause : found.report.causes) known.insert(cause.file);
    }
    std::set<std::string> meant;
    for (const std::string& file : typed) meant.insert(cause_meant_by(file, known, out));
    return [meant](const Result& result) {
        const auto is_meant = [&](const std::string& file) { return meant.contains(file); };
        return meant.empty() || (!result.causes.empty() && result.unexplained.empty() &&
                                 std::ranges::all_of(result.causes, is_meant));
    };
}

/// The pictures that the chosen failures left, each checked to be whole.
std::vector<std::pair<std::string, std::filesystem::path>> pictures_to_accept(
    const std::filesystem::path& out, const Baselines& baselines, const SuiteOptions& options,
    Recorded& recorded) {
    const std::vector<FoundReport> reports = read_reports(out);
    const auto has_chosen_causes = cause_filter(options.causes, reports, out);
    std::vector<std::pair<std::string, std::filesystem::path>> pictures;
    std::vector<std::string> passed_over;
    bool matched = false;
    for (const auto& [folder, report] : reports) {
        for (const Result& result : report.results) {
            if (!passes_filters(result.name, options.filters)) {
                passed_over.push_back(result.name);
                continue;
            }
            matched = true;
            if (result.acceptable() && has_chosen_causes(result)) {
                pictures.emplace_back(result.name, folder / image_file(result.name, Role::actual));
                check_acceptable(result, folder, baselines);
            } else if (result.passed()) {
                ++recorded.unchanged;
            } else if (result.status != Status::orphaned || !options.prune) {
                recorded.unresolved.push_back(result);
            }
        }
    }
    if (!matched && !options.filters.empty()) {
        throw Error("no-cases", "no case in the report has a name that the filter matches",
                    "if the last check had a filter, check again; or else, " +
                        filter_remedy(options.filters.front(), passed_over),
                    {out.string()});
    }
    std::ranges::sort(pictures);
    return pictures;
}

}  // namespace

Recorded accept_report(const std::filesystem::path& suite, const SuiteOptions& options) {
    check_selection(options);
    if (std::error_code absent; !std::filesystem::exists(suite, absent)) {
        throw Error("missing-file", "there is no such suite", "check the path and its letter case",
                    {suite.string()}, Failure::cannot_run);
    }
    const std::filesystem::path file = suite_file(suite);
    const Baselines baselines{file.parent_path(), store_of_suite(file), options.limits};
    Recorded recorded;
    for (const auto& [name, picture] :
         pictures_to_accept(report_folder(file, options), baselines, options, recorded)) {
        if (baselines.store == Store::png) {
            copy_in_pieces(picture, baselines.file(name));
        } else {
            baselines.write(name, open_picture(picture, options.limits));
        }
        baselines.in(other_store(baselines.store)).remove(name);
        recorded.written.push_back(name);
    }
    if (Projects projects; options.prune) {
        recorded.removed = prune_orphans(
            load_suite(file, {.limits = options.limits}, projects).cases, file, options.filters);
    }
    warn_of_names(recorded, baselines);
    return recorded;
}

}  // namespace rastile::golden
