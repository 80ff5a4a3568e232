#include <fmt/core.h>

#include <memory>

#include "commands.hpp"
#include "completions.hpp"
#include "core/file.hpp"
#include "man_page.hpp"

namespace rastile::cli {
namespace {

struct GenerateRequest {
    std::string kind;
    std::filesystem::path output;
};

std::string generated(const std::string& kind, const Outline& root) {
    if (kind == "bash") return bash_completion(root);
    if (kind == "zsh") return zsh_completion(root);
    if (kind == "fish") return fish_completion(root);
    return man_page(root);
}

int run_generate(const GenerateRequest& request, const Outline& root) {
    const std::string text = generated(request.kind, root);
    if (request.output.empty() || request.output == "-") {
        fmt::print("{}", text);
    } else {
        write_file(request.output, text);
    }
    return 0;
}

}  // namespace

void declare_generate(Command& root) {
    const auto request = std::make_shared<GenerateRequest>();
    root.subcommand("generate", "Print a shell's completions, or the man page",
                    "rastile generate bash -o ~/.local/share/bash-completion/completions/rastile")
        .choice("KIND", request->kind, {"bash", "zsh", "fish", "man"}, "What to print")
        .required()
        .option("-o,--output FILE", request->output, "Write it to this file instead")
        .on_run([request, root] { return run_generate(*request, root.outline()); });
}

}  // namespace rastile::cli
