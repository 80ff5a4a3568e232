#include <rastile/runtime/film.hpp>
#include <rastile/tilemap/validate.hpp>

#include <fmt/core.h>

#include <memory>

#include "commands.hpp"
#include "common_options.hpp"
#include "validation_report.hpp"

namespace rastile::cli {
namespace {

struct ValidateRequest {
    std::vector<std::filesystem::path> paths;
    std::string format;
    bool strict = false;
    ValidateOptions options;
};

int run_validate(const ValidateRequest& request) {
    ValidateOptions options = request.options;
    options.load_scene = [](const std::filesystem::path& file, const LoadOptions& loading) {
        (void)load_film(file, loading);
    };
    const Validation result = validate(request.paths, options);
    fmt::print("{}", request.format == "json"     ? validation_as_json(result)
                     : request.format == "github" ? validation_as_github(result)
                                                  : validation_as_text(result, Terminal(stdout)));
    if (!result.complete) return static_cast<int>(Failure::cannot_run);
    const bool failed =
        request.strict ? !result.diagnostics.empty() : has_errors(result.diagnostics);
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
        .option("--rules FILE", request->options.rules,
                "The file of extra checks (default: the nearest rastile-rules.json)")
        .option("--project FILE", request->options.project,
                "The .tiled-project with the classes and enums (default: the nearest)");
    declare_threads(command, request->options.threads);
    declare_limits(command, request->options.limits);
    command.on_run([request] { return run_validate(*request); });
}

}  // namespace rastile::cli
