#include <rastile/golden/suite.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "commands.hpp"
#include "common_options.hpp"
#include "core/spelling.hpp"
#include "core/system.hpp"
#include "golden/commands.hpp"
#include "golden/github.hpp"
#include "progress.hpp"

namespace rastile::cli {
namespace {

struct GoldenRequest {
    std::string suite = ".";
    std::vector<std::string> reports;
    std::string out;
    std::string shard;
    golden::SuiteOptions options;
    DrawingFlags drawing;
};

golden::Shard parse_shard(const std::string& text) {
    golden::Shard shard;
    if (text.empty()) return shard;
    const char* const end = text.c_str() + text.size();
    const auto index = std::from_chars(text.c_str(), end, shard.index);
    if (index.ec == std::errc() && *index.ptr == '/') {
        const auto count = std::from_chars(index.ptr + 1, end, shard.count);
        if (count.ec == std::errc() && count.ptr == end) return shard;
    }
    throw Error("bad-argument", in_quotes(text) + " is not a shard", "write K/N, such as 2/4", {},
                Failure::cannot_run);
}

/// Calls one of the suite's functions, with a progress bar.
template <class Function>
auto on_suite(const GoldenRequest& request, const char* label, const Function& function) {
    Progress progress(label);
    golden::SuiteOptions options = request.options;
    options.out = request.out;
    options.shard = parse_shard(request.shard);
    options.render = request.drawing.options();
    options.progress = [&](int done, int total) { progress.update(done, total); };
    return function(request.suite, options);
}

void tell_github(const golden::Report& report) {
    if (system::environment("GITHUB_ACTIONS") != "true") return;
    fmt::print("{}", golden::github_annotations(report, system::environment("GITHUB_WORKSPACE")));
    const std::string file = system::environment("GITHUB_STEP_SUMMARY");
    if (file.empty()) return;
    if (!(std::ofstream(file, std::ios::app) << golden::github_summary(report) << std::flush)) {
        fmt::print(stderr, "{}: warning: cannot add the step summary\n", file);
    }
}

int print_report(const golden::Report& report, const std::filesystem::path& folder) {
    for (const golden::Result& result : report.results) {
        // What a case lets pass is always in sight.
        if (!result.passed() || !result.tolerance.exact()) fmt::print("{}", to_text(result));
    }
    const int failures = report.failures();
    fmt::print("{} failed, {} passed\n", failures, std::ssize(report.results) - failures);
    if (failures > 0)
        fmt::print("report: {}\n", (folder / "report.html").lexically_normal().string());
    tell_github(report);
    return failures > 0 ? 1 : 0;
}

/// Recording has failed only if a picture could not be made. The rest is for `check` to judge.
int print_recorded(const golden::Recorded& recorded) {
    for (const std::string& name : recorded.written) fmt::print("wrote expected/{}.png\n", name);
    for (const std::string& name : recorded.removed) fmt::print("removed expected/{}.png\n", name);
    fmt::print("{} written, {} removed, {} unchanged\n", recorded.written.size(),
               recorded.removed.size(), recorded.unchanged);
    if (!recorded.unresolved.empty()) fmt::print(stderr, "A check will still fail on these:\n");
    for (const golden::Result& result : recorded.unresolved)
        fmt::print(stderr, "{}", to_text(result));
    return std::ranges::count(recorded.unresolved, golden::Status::error, &golden::Result::status) >
                   0
               ? 1
               : 0;
}

int run_golden_init(const GoldenRequest& request) {
    const std::size_t cases = golden::init_suite(request.suite, request.options.limits).size();
    const std::string file =
        (std::filesystem::path(request.suite) / "golden.json").lexically_normal().string();
    fmt::print("wrote {}, whose glob finds {} case{} now\n", file, cases, cases == 1 ? "" : "s");
    fmt::print("to record the baselines: rastile golden update {}\n", golden::shell_word(file));
    return 0;
}

int run_golden_check(const GoldenRequest& request) {
    const golden::Report report = on_suite(request, "checking", golden::check_suite);
    const int status = print_report(report, golden::report_folder(request.suite, {request.out}));
    if (std::ranges::count_if(report.results, &golden::Result::acceptable) > 1) {
        fmt::print("to accept them all: {}\n", golden::accept_command(request.suite, request.out));
    }
    return status;
}

int run_golden_merge(const GoldenRequest& request) {
    const std::vector<std::filesystem::path> folders(request.reports.begin(),
                                                     request.reports.end());
    return print_report(golden::merge_reports(folders, request.out), request.out);
}

Command suite_command(Command& golden, GoldenRequest& request, const std::string& name,
                      const std::string& summary, const std::string& example) {
    Command command = golden.subcommand(name, summary, "rastile golden " + name + ' ' + example);
    command.option("suite", request.suite, "The suite file, or the folder of golden.json (.)")
        .option("--filter", request.options.filters,
                "Only the cases that this name, folder or glob matches; repeatable");
    if (name != "update") {
        command.option("--out", request.out,
                       "The report's folder (golden-report beside the suite)");
    }
    if (name != "check") {
        command.flag("--prune", request.options.prune, "Remove baselines that no case has");
    }
    if (name != "accept") {
        command.option("--shard", request.shard,
                       "K/N: only the Kth of N equal shares of the cases");
        request.drawing.declare(command);
    }
    declare_limits(command, request.options.limits);
    return command;
}

}  // namespace

void declare_golden(Command& root) {
    const auto request = std::make_shared<GoldenRequest>();
    Command golden = root.subcommand("golden", "Check maps and scenes against recorded pictures",
                                     "rastile golden init maps && rastile golden update maps");

    Command init = golden.subcommand("init", "Write a suite for the maps and scenes in a folder",
                                     "rastile golden init maps");
    init.option("folder", request->suite, "Where golden.json goes (.)");
    declare_limits(init, request->options.limits);
    init.on_run([request] { return run_golden_init(*request); });

    suite_command(golden, *request, "check", "Compare each case with its baseline, and report",
                  "maps/golden.json --shard 1/4")
        .on_run([request] { return run_golden_check(*request); });
    suite_command(golden, *request, "update", "Draw each case, and record those that differ",
                  "maps/golden.json --prune")
        .on_run([request] {
            return print_recorded(on_suite(*request, "recording", golden::update_suite));
        });
    suite_command(golden, *request, "accept", "Make baselines of the pictures in a check's report",
                  "maps/golden.json --filter town")
        .on_run([request] {
            return print_recorded(on_suite(*request, "accepting", golden::accept_report));
        });

    golden
        .subcommand("merge", "Join the reports of a suite's shards",
                    "rastile golden merge artefacts --out golden-report")
        .option("reports", request->reports, "Folders that hold reports, at any depth")
        .required()
        .option("--out", request->out, "The folder for the joined report")
        .required()
        .on_run([request] { return run_golden_merge(*request); });
}

}  // namespace rastile::cli
