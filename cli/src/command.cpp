#include "command.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <cstdio>
#include <new>
#include <utility>

#include "core/system.hpp"

namespace rastile::cli {
namespace {

constexpr int cannot_run = static_cast<int>(Failure::cannot_run);

/// Unlike `CLI::Range`, it refuses not-a-number and keeps its bounds out of the help.
CLI::Validator within(double lowest, double highest) {
    const auto check = [=](const std::string& text) -> std::string {
        double value = 0;
        if (CLI::detail::lexical_cast(text, value) && value >= lowest && value <= highest)
            return {};
        return fmt::format("{} is not a number from {} to {}", text, lowest, highest);
    };
    return {check, ""};
}

int run_chosen(const std::string& name, const std::function<int()>& chosen) {
    try {
        const int status = chosen();
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        fmt::print(stderr, "{}: error: cannot write to standard output\n", name);
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return static_cast<int>(error.failure());
    } catch (const std::bad_alloc&) {
        fmt::print(stderr, "{}: error: out of memory\n", name);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}: error: {}\n", name, error.what());
    }
    return cannot_run;
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary,
                            const std::string& example) {
    app_->require_subcommand(1);
    CLI::App* sub = app_->add_subcommand(name, summary);
    sub->require_subcommand(0);
    sub->footer("Example:\n  " + example);
    return {*sub, *chosen_};
}

Command& Command::flag(const std::string& name, bool& target, const std::string& help) {
    app_->add_flag(name, target, help);
    return *this;
}

Command& Command::option(const std::string& name, std::string& target, const std::string& help) {
    app_->add_option(name, target, help);
    return *this;
}

Command& Command::option(const std::string& name, std::vector<std::string>& target,
                         const std::string& help) {
    app_->add_option(name, target, help)->allow_extra_args(!name.starts_with('-'));
    return *this;
}

Command& Command::option(const std::string& name, int& target, int lowest, int highest,
                         const std::string& help) {
    app_->add_option(name, target, help)->check(within(lowest, highest));
    return *this;
}

Command& Command::option(const std::string& name, std::int64_t& target, std::int64_t lowest,
                         std::int64_t highest, const std::string& help) {
    app_->add_option(name, target, help)
        ->check(within(static_cast<double>(lowest), static_cast<double>(highest)));
    return *this;
}

Command& Command::option(const std::string& name, double& target, double lowest, double highest,
                         const std::string& help) {
    app_->add_option(name, target, help)->check(within(lowest, highest));
    return *this;
}

Command& Command::choice(const std::string& name, std::string& target,
                         const std::vector<std::string>& choices, const std::string& help) {
    app_->add_option(name, target, help)->check(CLI::IsMember(choices));
    return *this;
}

Command& Command::required() {
    app_->get_options().back()->required();
    return *this;
}

void Command::on_run(std::function<int()> action) {
    app_->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
}

void Command::on_run_unparsed(std::function<int(std::vector<std::string>)> action) {
    app_->prefix_command()->set_help_flag();
    on_run([app = app_, action = std::move(action)] { return action(app->remaining()); });
}

int run_command_line(int argc, char** argv, const std::string& name, const std::string& summary,
                     const std::function<void(Command&)>& declare) {
    const std::vector<std::string> arguments = system::start_program(argc, argv);
    CLI::App app(summary, name);
    app.set_version_flag("--version", "rastile " RASTILE_VERSION);
    std::function<int()> chosen;
    Command root(app, chosen);
    declare(root);
    try {
        // CLI11 takes them last first.
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        if (arguments.empty()) {
            fmt::print(stderr, "{}", app.help());
            return cannot_run;
        }
        return app.exit(error) == 0 ? 0 : cannot_run;
    }
    return run_chosen(name, chosen);
}

}  // namespace rastile::cli
