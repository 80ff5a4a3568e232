#include "command.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "core/integers.hpp"
#include "core/system.hpp"
#include "phrases.hpp"
#include "refusals.hpp"
#include "terminal.hpp"

namespace rastile::cli {
namespace {

/// CLI11's help, with values named as they were declared, and descriptions wrapped.
class HelpFormatter final : public CLI::Formatter {
public:
    HelpFormatter() {
        column_width(indent);
        label("Positionals", "Arguments");
        label("OPTIONS", "FLAGS");
        label("SUBCOMMAND", "COMMAND");
    }

    std::string make_help(const CLI::App* app, std::string name,
                          CLI::AppFormatMode mode) const override {
        return replaced(Formatter::make_help(app, std::move(name), mode), "\n\n\n", "\n\n");
    }

    std::string make_option_name(const CLI::Option* option, bool positional) const override {
        return replaced(Formatter::make_option_name(option, positional), ",", ", ");
    }

    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_option_text().empty() ? "" : ' ' + option->get_option_text();
    }

    std::string make_option_desc(const CLI::Option* option) const override {
        return wrapped(option->get_description());
    }

    std::string make_subcommand(const CLI::App* command) const override {
        return fmt::format("  {:10}{}\n", command->get_name(), command->get_description());
    }

private:
    static constexpr std::size_t indent = 28;
    static constexpr std::size_t room = 80 - indent;

    static std::string wrapped(std::string text) {
        for (std::size_t start = 0; text.size() - start > room;) {
            const std::size_t space = text.rfind(' ', start + room);
            if (space == std::string::npos || space < start) break;
            text[space] = '\n';
            start = space + 1;
        }
        return text;
    }
};

std::string footer_with(const std::string& example, const std::string& note) {
    return (note.empty() ? "" : note + "\n\n") + "Example:\n  " + replaced(example, "\n", "\n  ");
}

/// Of `-s,--scale F`, that is `--scale`.
std::string name_in(const std::string& form) {
    const std::string names = form.substr(0, form.find(' '));
    return names.substr(names.rfind(',') + 1);
}

/// CLI11 takes the words last first. It would read a file named `[a,b]` as a list of two, and hand
/// what follows `--` to the command above. So such words start with a null, which no argument has.
std::vector<std::string> for_cli11(const std::vector<std::string>& arguments) {
    std::vector<std::string> words;
    bool flags_ended = false;
    for (const std::string& word : arguments) {
        if (word == "--" && !flags_ended) {
            flags_ended = true;
        } else {
            words.push_back(flags_ended || word.starts_with('[') ? '\0' + word : word);
        }
    }
    std::ranges::reverse(words);
    return words;
}

std::string as_typed(const std::string& word) {
    return word.substr(word.starts_with('\0') ? 1 : 0);
}

CLI::Option* add_option(CLI::App& app, const std::string& form, Command::Taker take,
                        const std::string& help) {
    const std::size_t space = form.find(' ');
    const auto take_each = [take = std::move(take)](const CLI::results_t& values) {
        for (const std::string& value : values) take(as_typed(value));
        return true;
    };
    return app.add_option(form.substr(0, space), take_each, help)
        ->option_text(space == std::string::npos ? "" : form.substr(space + 1));
}

Parameter parameter_of(const CLI::Option& option) {
    Parameter parameter{.value = option.get_option_text(),
                        .help = option.get_description(),
                        .group = option.get_group(),
                        .repeats = option.get_expected_max() > 1,
                        .required = option.get_required()};
    for (const std::string& letter : option.get_snames()) parameter.flags.push_back('-' + letter);
    for (const std::string& word : option.get_lnames()) parameter.flags.push_back("--" + word);
    if (parameter.value.find('|') != std::string::npos) {
        parameter.choices = CLI::detail::split(parameter.value, '|');
    } else if (parameter.positional()) {
        parameter.value = option.get_name(true);
    }
    return parameter;
}

std::string path_of(const CLI::App& app) {
    const CLI::App* parent = app.get_parent();
    return parent == nullptr ? app.get_name() : path_of(*parent) + ' ' + app.get_name();
}

Outline outline_of(const CLI::App& app) {
    Outline outline{app.get_name(), path_of(app), app.get_description(), app.get_footer()};
    for (const CLI::Option* option : app.get_options()) {
        outline.parameters.push_back(parameter_of(*option));
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        outline.commands.push_back(outline_of(*command));
    }
    return outline;
}

/// Refuses the first word that no command took, and otherwise gives the last command that was
/// named. A stray word explains more than the errors that follow from it.
const CLI::App& check_for_strays(const CLI::App& app) {
    const std::vector<std::string> strays = app.remaining();
    if (!strays.empty()) refuse_stray_word(as_typed(strays.front()), outline_of(app));
    const std::vector<CLI::App*> named = app.get_subcommands();
    return named.empty() ? app : check_for_strays(*named.front());
}

void add_quiet_flag(CLI::App& app) {
    app.add_flag_callback("-q,--quiet", be_quiet, "Print no warnings and no progress")
        ->group("Flags");
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary,
                            const std::string& example, const std::string& note) {
    app_->require_subcommand(1);
    CLI::App* command = app_->add_subcommand(name, summary);
    command->require_subcommand(0)->footer(footer_with(example, note));
    command->get_help_ptr()->group("Flags");
    add_quiet_flag(*command);
    return {*command, *session_};
}

Command& Command::group(const std::string& heading) {
    app_->option_defaults()->group(heading);
    return *this;
}

Command& Command::flag(const std::string& form, std::function<void()> given,
                       const std::string& help) {
    app_->add_flag_callback(form, std::move(given), help);
    return *this;
}

Command& Command::flag(const std::string& form, bool& target, const std::string& help, bool value) {
    const auto set = [&target, value] { target = value; };
    return flag(form, set, help);
}

Command& Command::option(const std::string& form, Taker take, const std::string& help) {
    add_option(*app_, form, std::move(take), help);
    return *this;
}

Command& Command::option(const std::string& form, std::string& target, const std::string& help) {
    const auto take = [&target](const std::string& text) { target = text; };
    return option(form, take, help);
}

Command& Command::option(const std::string& form, std::filesystem::path& target,
                         const std::string& help) {
    const auto take = [&target](const std::string& text) { target = text; };
    return option(form, take, help);
}

Command& Command::list(const std::string& form, Taker take, const std::string& help) {
    const bool takes_many = !form.starts_with('-') || form.ends_with("...");
    if (takes_many) {
        take = [take = std::move(take)](const std::string& word) {
            for (const std::string& path : system::expand_wildcards(word)) take(path);
        };
    }
    add_option(*app_, form, std::move(take), help)->expected(1, -1)->allow_extra_args(takes_many);
    return *this;
}

Command& Command::choice(const std::string& name, Taker take,
                         const std::vector<std::string>& choices, const std::string& help) {
    const auto read = [=, take = std::move(take)](const std::string& text) {
        if (std::ranges::count(choices, text) == 0) refuse_choice(name, text, choices);
        take(text);
    };
    return option(fmt::format("{} {}", name, fmt::join(choices, "|")), read, help);
}

Command& Command::choice(const std::string& name, std::string& target,
                         const std::vector<std::string>& choices, const std::string& help) {
    const auto take = [&target](const std::string& text) { target = text; };
    return choice(name, take, choices, help);
}

Command& Command::integer(const std::string& form, std::function<void(std::int64_t)> take,
                          std::int64_t lowest, std::int64_t highest, const std::string& help) {
    const auto read = [=, take = std::move(take)](const std::string& text) {
        const auto value = parse_integer<std::int64_t>(text);
        if (!value || *value < lowest || *value > highest) {
            refuse_value(name_in(form), text,
                         fmt::format("give a whole number from {} to {}", lowest, highest));
        }
        take(*value);
    };
    return option(form, read, help);
}

Command& Command::real(const std::string& form, double& target, double lowest, double highest,
                       const std::string& help) {
    const auto read = [=, &target](const std::string& text) {
        if (CLI::detail::lexical_cast(text, target) && target >= lowest && target <= highest)
            return;
        refuse_value(name_in(form), text,
                     fmt::format("give a number from {} to {}", lowest, highest));
    };
    return option(form, read, help);
}

Command& Command::required() {
    app_->get_options().back()->required();
    return *this;
}

void Command::on_run(Action action) {
    app_->callback([session = session_, action = std::move(action)] { session->chosen = action; });
}

Outline Command::outline() const {
    return outline_of(*app_);
}

int run_command_line(std::vector<std::string> arguments, const std::string& summary,
                     const std::string& example, const std::function<void(Command&)>& declare) {
    CLI::App app(summary, "rastile");
    app.formatter(std::make_shared<HelpFormatter>())->allow_extras()->group("Commands");
    app.allow_windows_style_options(false)->footer(footer_with(example, {}));
    app.option_defaults()->group("Flags");
    app.set_help_flag("-h,--help", "Print this help");
    app.set_version_flag("--version", "rastile " RASTILE_VERSION)->description("Print the version");
    add_quiet_flag(app);
    Command::Session session{std::move(arguments)};
    Command root(app, session);
    declare(root);

    try {
        app.parse(for_cli11(session.arguments));
    } catch (const CLI::ParseError& error) {
        const CLI::App& named = check_for_strays(app);
        if (error.get_exit_code() == 0) return app.exit(error);
        if (named.get_require_subcommand_min() == 0) {
            refuse(error.what(), fmt::format("see `{} --help`", path_of(named)));
        }
        fmt::print(stderr, "{}", app.help());
        return static_cast<int>(Failure::cannot_run);
    }
    check_for_strays(app);
    return session.chosen();
}

}  // namespace rastile::cli
