#include <rastile/golden/suite.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "commands.hpp"
#include "common_options.hpp"
#include "core/integers.hpp"
#include "core/system.hpp"
#include "golden/commands.hpp"
#include "golden/digest.hpp"
#include "golden/github.hpp"
#include "phrases.hpp"
#include "progress.hpp"
#include "refusals.hpp"
#include "terminal.hpp"

namespace rastile::cli {
namespace {

struct GoldenRequest {
    std::filesystem::path suite = ".";
    std::vector<std::filesystem::path> reports;
    golden::SuiteOptions options;
    golden::Store store = golden::Store::png;
    bool lists_all = false;
};

/// Calls one of the suite's functions, with a progress bar.
template <class Function>
auto on_suite(const GoldenRequest& request, const char* label, const Function& function) {
    Progress progress(label);
    golden::SuiteOptions options = request.options;
    options.progress = [&](int done, int total) { progress.update(done, total); };
    return function(request.suite, options);
}

bool is_on_github() {
    return system::environment("GITHUB_ACTIONS") == "true";
}

void add_step_summary(const golden::Report& report, bool lists_all) {
    const std::string file = system::environment("GITHUB_STEP_SUMMARY");
    if (!is_on_github() || file.empty()) return;
    if (!(std::ofstream(file, std::ios::app)
          << golden::github_summary(report, lists_all) << std::flush) &&
        !is_quiet()) {
        fmt::print(stderr, "{}: warning: cannot add the step summary\n", printable(file));
    }
}

void print_findings(std::FILE* stream, const golden::Report& report, bool lists_all,
                    std::size_t other_lines) {
    std::vector<golden::Finding> findings = golden::findings_of(report, lists_all);
    if (!lists_all)
        findings =
            golden::fitted_to(std::move(findings), golden::most_lines_by_default - other_lines);
    for (const golden::Finding& finding : findings) fmt::print(stream, "{}", to_text(finding));
}

int print_report(const golden::Report& report, const std::filesystem::path& folder,
                 bool lists_all) {
    const std::string annotations =
        is_on_github() ? golden::github_annotations(report, system::environment("GITHUB_WORKSPACE"))
                       : "";
    constexpr std::size_t closing_lines = 3;
    print_findings(stdout, report, lists_all,
                   closing_lines + std::ranges::count(annotations, '\n'));
    const int failures = report.failures();
    const std::string tally =
        fmt::format("{} failed, {} passed", failures, std::ssize(report.results) - failures);
    fmt::print("{}\n",
               Terminal(stdout).styled(failures > 0 ? Style::error : Style::success, tally));
    if (failures > 0)
        fmt::print("report: {}\n", printable((folder / "report.html").lexically_normal().string()));
    fmt::print("{}", annotations);
    add_step_summary(report, lists_all);
    return failures > 0 ? 1 : 0;
}

/// Recording has failed only if a picture could not be made. The rest is for `check` to judge.
int print_recorded(const golden::Recorded& recorded, bool lists_all) {
    for (const auto* names : {&recorded.written, &recorded.removed}) {
        std::vector<std::string> done;
        for (const std::string& name : *names) {
            done.push_back((names == &recorded.written ? "wrote " : "removed ") +
                           printable(golden::baseline_path(name, recorded.store)));
        }
        constexpr std::size_t most_named = 12;
        if (!lists_all) golden::cut_lines(done, most_named);
        for (const std::string& line : done) fmt::print("{}\n", line);
    }
    fmt::print("{} written, {} removed, {} unchanged\n", recorded.written.size(),
               recorded.removed.size(), recorded.unchanged);
    for (const Diagnostic& warning : recorded.warnings) {
        if (!is_quiet()) fmt::print(stderr, "{}", Terminal(stderr).text_of(warning));
    }
    golden::Report left{recorded.unresolved};
    for (golden::Result& result : left.results) {
        result.causes.clear();
        result.unexplained.clear();
    }
    if (!left.results.empty()) fmt::print(stderr, "A check will still fail on these:\n");
    print_findings(stderr, left, lists_all, golden::most_lines_by_default / 2);
    const auto errors =
        std::ranges::count(recorded.unresolved, golden::Status::error, &golden::Result::status);
    return errors > 0 ? 1 : 0;
}

int run_golden_init(const GoldenRequest& request) {
    const auto cases = std::ssize(golden::init_suite(request.suite, {}, request.store));
    const std::string file = (request.suite / "golden.json").lexically_normal().string();
    fmt::print("wrote {}, whose glob finds {} now\n", printable(file), counted(cases, "case"));
    fmt::print(
        "shapes, text objects and LDtk entities are left out; to guard them too, give the case\n"
        "\"show_shapes\", \"show_text\" or \"show_entities\": true\n");
    fmt::print("to record the baselines: rastile golden update {}\n",
               printable(system::shell_word(file)));
    return 0;
}

int run_golden_check(const GoldenRequest& request) {
    const golden::Report report = on_suite(request, "checking", golden::check_suite);
    const int status = print_report(report, golden::report_folder(request.suite, request.options),
                                    request.lists_all);
    const auto orphans =
        std::ranges::count(report.results, golden::Status::orphaned, &golden::Result::status);
    if (std::ranges::count_if(report.results, &golden::Result::acceptable) + orphans > 1) {
        fmt::print("to accept them all: {}{}\n",
                   printable(golden::accept_command(request.suite, request.options.out)),
                   orphans > 0 ? " --prune" : "");
    }
    return status;
}

int run_golden_merge(const GoldenRequest& request) {
    return print_report(golden::merge_reports(request.reports, request.options.out),
                        request.options.out, request.lists_all);
}

int run_golden_convert(const GoldenRequest& request) {
    const golden::Recorded recorded =
        on_suite(request, "converting", [&](const auto& suite, const auto& options) {
            return golden::convert_suite(suite, request.store, options);
        });
    fmt::print("converted {} to {}\n", counted(std::ssize(recorded.written), "baseline"),
               request.store == golden::Store::png ? "PNG" : "hashes");
    return 0;
}

void declare_store(Command& command, golden::Store& store, const std::string& help) {
    const auto set = [&store](const std::string& name) {
        store = name == "hashes" ? golden::Store::hashes : golden::Store::png;
    };
    command.choice("--store", set, {"png", "hashes"}, help);
}

void declare_all(Command& command, GoldenRequest& request) {
    command.flag("--all", request.lists_all, "List every case, however many lines that takes");
}

void declare_suite(Command& command, GoldenRequest& request) {
    command
        .option("SUITE", request.suite, "The suite file, or the folder of golden.json (default: .)")
        .list("--filter NAME", request.options.filters,
              "Run only the cases that match this name, folder or glob; repeatable");
}

void declare_report_folder(Command& command, golden::SuiteOptions& options) {
    command.option("--out DIR", options.out,
                   "The report's folder (default: golden-report beside the suite)");
}

void declare_prune(Command& command, golden::SuiteOptions& options) {
    command.flag("--prune", options.prune, "Delete baselines that no longer belong to a case");
}

void declare_shard(Command& command, golden::SuiteOptions& options) {
    const auto set = [&options](const std::string& text) {
        const auto numbers = parse_integers<2>(text, '/');
        if (!numbers) refuse_value("--shard", text, "write K/N, such as 2/4");
        options.shard = {(*numbers)[0], (*numbers)[1]};
    };
    command.option("--shard K/N", set, "Split the cases into N shards, and run only the Kth");
}

}  // namespace

void declare_golden(Command& root) {
    const auto request = std::make_shared<GoldenRequest>();
    golden::SuiteOptions& options = request->options;
    Command golden = root.subcommand(
        "golden", "Screenshot tests: compare maps and scenes with recorded pictures",
        "rastile golden init maps\nrastile golden update maps\nrastile golden check maps");

    Command init =
        golden.subcommand("init", "Create a test suite for the maps and scenes in a folder",
                          "rastile golden init maps");
    init.option("DIR", request->suite, "The folder to create golden.json in (default: .)");
    declare_store(init, request->store,
                  "Keep baselines as pictures (default), or as small text files");
    init.on_run([request] { return run_golden_init(*request); });

    Command update =
        golden.subcommand("update", "Record each new or changed picture as its baseline",
                          "rastile golden update maps/golden.json --prune");
    declare_suite(update, *request);
    declare_prune(update, options);
    declare_shard(update, options);
    declare_all(update, *request);
    declare_drawing(update, options.render);
    declare_limits(update, options.limits);
    update.on_run([request] {
        return print_recorded(on_suite(*request, "recording", golden::update_suite),
                              request->lists_all);
    });

    Command check = golden.subcommand(
        "check", "Compare each case with its baseline picture, and write a report",
        "rastile golden check maps/golden.json --out reports/maps");
    declare_suite(check, *request);
    declare_report_folder(check, options);
    check.option("--against REV", options.against,
                 "Group failures by the files that have changed since this git revision");
    declare_shard(check, options);
    declare_all(check, *request);
    declare_drawing(check, options.render);
    declare_limits(check, options.limits);
    check.on_run([request] { return run_golden_check(*request); });

    Command accept = golden.subcommand(
        "accept", "Accept the pictures in a check's report as the new baselines",
        "rastile golden accept maps/golden.json --out reports/maps --filter town");
    declare_suite(accept, *request);
    declare_report_folder(accept, options);
    accept.list("--cause FILE", options.causes,
                "Accept only the cases that this changed file alone explains; repeatable");
    declare_prune(accept, options);
    declare_all(accept, *request);
    declare_limits(accept, options.limits, "--max-output-pixels");
    accept.on_run([request] {
        return print_recorded(on_suite(*request, "accepting", golden::accept_report),
                              request->lists_all);
    });

    Command convert =
        golden.subcommand("convert", "Change a suite's baselines from pictures to hashes, or back",
                          "rastile golden convert maps --store hashes");
    convert.option("SUITE", request->suite,
                   "The suite file, or the folder of golden.json (default: .)");
    declare_store(convert, request->store, "How to keep the baselines from now on; required");
    convert.required();
    declare_drawing(convert, options.render);
    declare_limits(convert, options.limits);
    convert.on_run([request] { return run_golden_convert(*request); });

    Command merge =
        golden.subcommand("merge", "Merge the reports of a suite that was split with --shard",
                          "rastile golden merge reports --out golden-report");
    merge.list("DIR", request->reports, "Folders that hold reports, at any depth")
        .required()
        .option("--out DIR", options.out, "The folder for the merged report; required")
        .required();
    declare_all(merge, *request);
    merge.on_run([request] { return run_golden_merge(*request); });
}

}  // namespace rastile::cli
