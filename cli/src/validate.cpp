#include <rastile/runtime/film.hpp>
#include <rastile/tilemap/validate.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "commands.hpp"
#include "common_options.hpp"
#include "refusals.hpp"
#include "validation_report.hpp"

namespace rastile::cli {
namespace {

struct ValidateRequest {
    std::vector<std::filesystem::path> paths;
    std::string format;
    bool strict = false;
    bool lists_all = false;
    std::filesystem::path baseline;
    bool updates_baseline = false;
    ValidateOptions options;
};

int run_validate(const ValidateRequest& request) {
    if (request.updates_baseline && request.baseline.empty())
        refuse("--update-baseline has no file to write", "add --baseline FILE");
    std::optional<Baseline> baseline;
    if (!request.baseline.empty()) baseline.emplace(request.baseline, request.updates_baseline);
    ValidateOptions options = request.options;
    options.load_scene = [](const std::filesystem::path& file, const LoadOptions& loading) {
        (void)load_film(file, loading);
    };
    ValidationReport report{
        validate(request.paths, options), {}, request.strict, request.lists_all};
    const bool complete = report.result.complete;
    if (baseline && request.updates_baseline && complete)
        baseline->update(report.result, request.paths);
    if (baseline) report.baseline = baseline->filter(report.result, request.paths);
    fmt::print("{}", request.format == "json"     ? validation_as_json(report)
                     : request.format == "github" ? validation_as_github(report)
                                                  : validation_as_text(report, Terminal(stdout)));
    if (!complete) return static_cast<int>(Failure::cannot_run);
    const bool failed = std::ranges::any_of(
        report.result.diagnostics, [&](const Diagnostic& one) { return report.fails_on(one); });
    return failed ? static_cast<int>(Failure::bad_input) : 0;
}

}  // namespace

void declare_validate(Command& root) {
    const auto request = std::make_shared<ValidateRequest>();
    Command command =
        root.subcommand("validate", "Check maps, tilesets, worlds and scenes for mistakes",
                        "rastile validate maps --strict --format github");
    command.list("PATH", request->paths, "Files, and folders to search").required();
    declare_format(command, request->format, {"json", "github"});
    command.flag("--strict", request->strict, "Fail on warnings too")
        .flag("--all", request->lists_all, "List every finding, however many there are")
        .flag("--rerun-rules", request->options.rerun_rules,
              "Report LDtk auto-layer tiles that are not what the rules give")
        .option("--baseline FILE", request->baseline,
                "Report only the problems that this file does not list")
        .flag("--update-baseline", request->updates_baseline,
              "Write today's problems to the baseline")
        .option("--rules FILE", request->options.rules,
                "The file of extra checks (default: the nearest rastile-rules.json)")
        .option("--project FILE", request->options.project,
                "The .tiled-project with the classes and enums (default: the nearest)");
    declare_threads(command, request->options.threads);
    declare_limits(command, request->options.limits);
    command.on_run([request] { return run_validate(*request); });
}

}  // namespace rastile::cli
