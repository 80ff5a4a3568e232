#include <rastile/runtime/film.hpp>
#include <rastile/tilemap/validate.hpp>

#include <fmt/core.h>

#include <memory>

#include "commands.hpp"
#include "common_options.hpp"
#include "core/system.hpp"
#include "validation_report.hpp"

namespace rastile::cli {
namespace {

struct ValidateFlags {
    std::vector<std::string> paths;
    std::string format = "text";
    bool strict = false;
    std::string rules;
    std::string project;
    ValidateOptions options;
};

bool output_takes_color() {
    return system::is_terminal(stdout) && system::environment("NO_COLOR").empty();
}

int run_validate(const ValidateFlags& flags) {
    ValidateOptions options = flags.options;
    options.rules = flags.rules;
    options.project = flags.project;
    options.load_scene = [](const std::filesystem::path& file, const LoadOptions& loading) {
        (void)load_film(file, loading);
    };
    const std::vector<std::filesystem::path> paths(flags.paths.begin(), flags.paths.end());
    const Validation result = validate(paths, options);
    fmt::print("{}", flags.format == "json"     ? validation_as_json(result)
                     : flags.format == "github" ? validation_as_github(result)
                                                : validation_as_text(result, output_takes_color()));
    if (!result.complete) return static_cast<int>(Failure::cannot_run);
    const bool failed = flags.strict ? !result.diagnostics.empty() : has_errors(result.diagnostics);
    return failed ? static_cast<int>(Failure::bad_input) : 0;
}

}  // namespace

void declare_validate(Command& root) {
    const auto flags = std::make_shared<ValidateFlags>();
    Command command = root.subcommand("validate", "Check maps, tilesets, worlds and scenes",
                                      "rastile validate maps --strict --format github");
    command.option("paths", flags->paths, "Files, and folders to search")
        .required()
        .choice("--format", flags->format, {"text", "json", "github"},
                "How to print (default: text)")
        .flag("--strict", flags->strict, "Fail on warnings too")
        .option("--rules", flags->rules,
                "The project's rules (default: the nearest rastile-rules.json)")
        .option("--project", flags->project,
                "The .tiled-project with the classes and enums (default: the nearest)")
        .option("--threads", flags->options.threads, 1, 256,
                "Use at most this many threads (default: all cores)");
    declare_limits(command, flags->options.limits);
    command.on_run([flags] { return run_validate(*flags); });
}

}  // namespace rastile::cli
