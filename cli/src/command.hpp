#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace rastile::cli {

/// Declares one command. It keeps CLI11's header, which is slow to compile, in a single file.
/// A name without dashes is a positional argument. Targets must outlive the parsing.
class Command {
public:
    Command(CLI::App& app, std::function<int()>& chosen) : app_(&app), chosen_(&chosen) {}

    /// `example` ends the command's help.
    [[nodiscard]] Command subcommand(const std::string& name, const std::string& summary,
                                     const std::string& example);

    Command& flag(const std::string& name, bool& target, const std::string& help);
    Command& option(const std::string& name, std::string& target, const std::string& help);
    /// As a flag, it takes one value each time that it is given.
    Command& option(const std::string& name, std::vector<std::string>& target,
                    const std::string& help);
    Command& option(const std::string& name, int& target, int lowest, int highest,
                    const std::string& help);
    Command& option(const std::string& name, std::int64_t& target, std::int64_t lowest,
                    std::int64_t highest, const std::string& help);
    Command& option(const std::string& name, double& target, double lowest, double highest,
                    const std::string& help);
    Command& choice(const std::string& name, std::string& target,
                    const std::vector<std::string>& choices, const std::string& help);
    /// Makes the option that was declared last compulsory.
    Command& required();

    /// What to do if this command is chosen. It gives the exit status, or throws `Error`.
    void on_run(std::function<int()> action);
    /// The same for a command that declares nothing, and takes its arguments as they were typed.
    void on_run_unparsed(std::function<int(std::vector<std::string>)> action);

private:
    CLI::App* app_;
    std::function<int()>* chosen_;
};

/// Parses the arguments by the commands that `declare` makes, runs the chosen one, and gives the
/// exit status. Errors go to standard error.
int run_command_line(int argc, char** argv, const std::string& name, const std::string& summary,
                     const std::function<void(Command&)>& declare);

}  // namespace rastile::cli
