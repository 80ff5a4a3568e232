#include "man_page.hpp"

#include <fmt/format.h>

#include <sstream>

#include "phrases.hpp"

namespace rastile::cli {
namespace {

/// Dashes and quotes stay as a shell needs them.
std::string roff_text(const std::string& text) {
    const std::string escaped =
        replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
    return text.starts_with('.') ? "\\&" + escaped : escaped;
}

std::string roff_usage(const Outline& command) {
    std::string usage = "\\fB" + command.path + "\\fR";
    usage += command.commands.empty() ? " [\\fIFLAGS\\fR]" : " \\fICOMMAND\\fR";
    for (const Parameter& parameter : command.parameters) {
        if (!parameter.positional()) continue;
        const std::string word =
            "\\fI" + roff_text(parameter.value) + "\\fR" + (parameter.repeats ? "..." : "");
        usage += parameter.required ? ' ' + word : " [" + word + ']';
    }
    return usage + '\n';
}

std::string roff_entry(const Parameter& parameter) {
    std::string term;
    for (const std::string& flag : parameter.flags) {
        term += fmt::format("{}\\fB{}\\fR", term.empty() ? "" : ", ", roff_text(flag));
    }
    if (!parameter.value.empty()) {
        term += fmt::format("{}\\fI{}\\fR", term.empty() ? "" : " ", roff_text(parameter.value));
    }
    return fmt::format(".TP\n{}\n{}\n", term, roff_text(parameter.help));
}

std::string roff_footer(const Outline& command) {
    std::istringstream lines(command.footer);
    std::string text = ".PP\n";
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(' ')) {
            text += ".nf\n" + roff_text(line) + "\n.fi\n";
        } else {
            text += line.empty() ? ".PP\n" : roff_text(line) + '\n';
        }
    }
    return replaced(text, ".fi\n.nf\n", "");
}

std::string roff_section(const Outline& command) {
    std::string text = fmt::format(".SS {}\n{}.PP\n{}.\n", command.path, roff_usage(command),
                                   roff_text(command.summary));
    for (const Parameter& parameter : command.parameters) {
        if (parameter.positional() || parameter.flags.back() != "--help") {
            text += roff_entry(parameter);
        }
    }
    return text + roff_footer(command);
}

constexpr std::string_view closing_sections = R"(.SH EXIT STATUS
.TP
.B 0
All is well.
.TP
.B 1
The input was judged bad: an invalid map, a limit exceeded, pictures that differ.
.TP
.B 2
The command could not run: a wrong flag, no such input, an unwritable output.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is not empty, a terminal gets no colour.
.TP
.BR GITHUB_ACTIONS ", " GITHUB_WORKSPACE ", " GITHUB_STEP_SUMMARY
Under GitHub Actions, a golden check also annotates files and writes a step summary.
.SH SEE ALSO
The manual is installed in
.IR share/doc/rastile ,
and the JSON Schemas in
.IR share/rastile/schemas .
)";

}  // namespace

std::string man_page(const Outline& root) {
    std::string page = fmt::format(
        ".TH RASTILE 1 \"\" \"rastile {}\"\n.SH NAME\nrastile \\- {}\n.SH SYNOPSIS\n{}"
        ".SH DESCRIPTION\nResults go to standard output, and errors and progress to standard "
        "error.\n",
        RASTILE_VERSION, roff_text(root.summary), roff_usage(root));
    for (const Parameter& parameter : root.parameters) page += roff_entry(parameter);
    page += roff_footer(root) + ".SH COMMANDS\n";
    for (const Outline& top : root.commands) {
        top.for_each([&](const Outline& command) { page += roff_section(command); });
    }
    return page.append(closing_sections);
}

}  // namespace rastile::cli
