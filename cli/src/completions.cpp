#include "completions.hpp"

#include <fmt/format.h>

#include "phrases.hpp"

namespace rastile::cli {
namespace {

/// How one shell is told what to offer as a value.
struct CompletionSyntax {
    const char* files;
    const char* folders;
    const char* nothing;
    const char* words;  ///< With `{}` for the words.

    [[nodiscard]] std::string for_value(const Parameter& parameter) const {
        if (!parameter.choices.empty()) {
            return fmt::format(fmt::runtime(words), fmt::join(parameter.choices, " "));
        }
        if (parameter.value == "DIR") return folders;
        const bool is_file = parameter.positional() || parameter.value == "FILE" ||
                             parameter.value.starts_with("OUT.");
        return is_file ? files : nothing;
    }
};

/// Every command below `root`, each in quotes.
std::vector<std::string> quoted_paths(const Outline& root) {
    std::vector<std::string> paths;
    root.for_each([&](const Outline& command) {
        if (&command != &root) paths.push_back('\'' + command.path + '\'');
    });
    return paths;
}

std::string bash_branch(const Outline& command) {
    constexpr CompletionSyntax offers{":files", ":folders", "", "{}"};
    std::string offer;
    for (const Outline& below : command.commands) offer += below.name + ' ';
    std::string flags;
    std::string values;
    for (const Parameter& parameter : command.parameters) {
        if (parameter.positional()) {
            offer = offers.for_value(parameter);
            continue;
        }
        flags += fmt::format("{} ", fmt::join(parameter.flags, " "));
        if (parameter.value.empty()) continue;
        values += fmt::format("        {}) offer='{}' ;;\n", fmt::join(parameter.flags, " | "),
                              offers.for_value(parameter));
    }
    return fmt::format(R"(    '{}')
        case $previous in
{}        *) if [[ $word == -* ]]; then offer='{}'; else offer='{}'; fi ;;
        esac
        ;;
)",
                       command.path, values, flags, offer);
}

std::string zsh_function_name(const Outline& command) {
    return '_' + replaced(command.path, " ", "_");
}

/// For use within single quotes, in a specification.
std::string zsh_text(std::string text) {
    for (const char special : {'\\', '[', ']', ':'}) {
        text = replaced(text, std::string{special}, std::string{'\\', special});
    }
    return replaced(text, "'", "'\\''");
}

std::string zsh_specifications(const Parameter& parameter) {
    constexpr CompletionSyntax offers{"_files", "_files -/", " ", "({})"};
    const char* const repeats = parameter.repeats ? "*" : "";
    const std::string value =
        parameter.value.empty() ? "" : ':' + parameter.value + ':' + offers.for_value(parameter);
    if (parameter.positional()) return fmt::format(" \\\n        '{}{}'", repeats, value);
    std::string lines;
    for (const std::string& flag : parameter.flags) {
        const bool takes_equals = !value.empty() && flag.starts_with("--");
        lines += fmt::format(" \\\n        '{}{}{}[{}]{}'", repeats, flag, takes_equals ? "=" : "",
                             zsh_text(parameter.help), value);
    }
    return lines;
}

std::string zsh_function(const Outline& command) {
    std::string body = "    _arguments -S";
    for (const Parameter& parameter : command.parameters) body += zsh_specifications(parameter);
    if (!command.commands.empty()) {
        std::string names;
        for (const Outline& below : command.commands) {
            names += fmt::format("\n        '{}:{}'", below.name, zsh_text(below.summary));
        }
        body = fmt::format(R"(    local context state state_descr line
    local -A opt_args
    local -a names=({0})
{1} \
        ':command:->command' '*::argument:->argument' && return
    case $state in
    command) _describe command names ;;
    argument) (( $+functions[{2}_$words[1]] )) && {2}_$words[1] ;;
    esac)",
                           names, body, zsh_function_name(command));
    }
    return fmt::format("{}() {{\n{}\n}}\n\n", zsh_function_name(command), body);
}

std::string fish_quoted(const std::string& text) {
    return '\'' + replaced(replaced(text, "\\", "\\\\"), "'", "\\'") + '\'';
}

std::string fish_rules(const Outline& command) {
    constexpr CompletionSyntax offers{"-F", "-f -a '(__fish_complete_directories)'", "-f",
                                      "-f -a '{}'"};
    const std::string start = fmt::format("complete -c rastile -n '__rastile_in {}'", command.path);
    std::string rules;
    for (const Outline& below : command.commands) {
        rules += fmt::format("{} -f -a {} -d {}\n", start, below.name, fish_quoted(below.summary));
    }
    for (const Parameter& parameter : command.parameters) {
        rules += start;
        for (const std::string& flag : parameter.flags) {
            rules += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
        }
        if (!parameter.value.empty()) {
            rules += (parameter.positional() ? " " : " -r ") + offers.for_value(parameter);
        }
        rules += parameter.positional() ? "\n" : " -d " + fish_quoted(parameter.help) + '\n';
    }
    return rules;
}

}  // namespace

std::string bash_completion(const Outline& root) {
    std::string branches;
    root.for_each([&](const Outline& command) { branches += bash_branch(command); });
    return fmt::format(R"sh(# shellcheck shell=bash
_rastile() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
    local command=rastile offer='' typed
    # Bash splits --flag=value into three words.
    if [[ $word == = ]]; then
        word=''
    elif [[ $previous == = ]]; then
        previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    for typed in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case "$command $typed" in
        {}) command+=" $typed" ;;
        esac
    done
    case $command in
{}    esac
    case $offer in
    :files) compopt -o default ;;
    :folders) compopt -o dirnames ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$word") ;;
    esac
}}
complete -F _rastile rastile
)sh",
                       fmt::join(quoted_paths(root), " | "), branches);
}

std::string zsh_completion(const Outline& root) {
    std::string script = "#compdef rastile\n\n";
    root.for_each([&](const Outline& command) { script += zsh_function(command); });
    return script + R"(# This file may be loaded from $fpath, or sourced.
if [[ $funcstack[1] == _rastile ]]; then
    _rastile "$@"
else
    compdef _rastile rastile
fi
)";
}

std::string fish_completion(const Outline& root) {
    std::string script = fmt::format(R"(function __rastile_in
    set -l path rastile
    for typed in (commandline -opc)[2..]
        contains -- "$path $typed" {}; and set path "$path $typed"
    end
    test "$path" = "$argv"
end

)",
                                     fmt::join(quoted_paths(root), " "));
    root.for_each([&](const Outline& command) { script += fish_rules(command); });
    return script;
}

}  // namespace rastile::cli
