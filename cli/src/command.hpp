#pragma once
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "outline.hpp"

namespace CLI {
class App;
}

namespace rastile::cli {

/// Declares one command. It keeps CLI11's header, which is slow to compile, in a single file.
///
/// A `form` is written as the help shows it: `-o,--output FILE`, or `INPUT` for a positional
/// argument. The value's name decides what a shell offers. Targets must outlive the parsing.
class Command {
public:
    /// Gives the exit status, or throws `Error`.
    using Action = std::function<int()>;
    /// Takes a value as it was typed. It may throw `Error`.
    using Taker = std::function<void(const std::string&)>;

    /// The state of one parsing.
    struct Session {
        std::vector<std::string> arguments;
        Action chosen;
    };

    Command(CLI::App& app, Session& session) : app_(&app), session_(&session) {}

    /// `example` ends the command's help, after `note` if there is one. It may have several lines.
    [[nodiscard]] Command subcommand(const std::string& name, const std::string& summary,
                                     const std::string& example, const std::string& note = {});
    /// The heading for the flags that are declared from here on.
    Command& group(const std::string& heading);

    Command& flag(const std::string& form, std::function<void()> given, const std::string& help);
    /// Sets `target` to `value`.
    Command& flag(const std::string& form, bool& target, const std::string& help,
                  bool value = true);

    Command& option(const std::string& form, Taker take, const std::string& help);
    Command& option(const std::string& form, std::string& target, const std::string& help);
    Command& option(const std::string& form, std::filesystem::path& target,
                    const std::string& help);
    /// As a flag, it takes one value each time that it is given, unless its form ends in `...`.
    Command& list(const std::string& form, Taker take, const std::string& help);
    template <class Item>
    Command& list(const std::string& form, std::vector<Item>& target, const std::string& help) {
        return list(
            form, [&target](const std::string& text) { target.emplace_back(text); }, help);
    }
    /// `name` is the form without its value, which is made from the choices.
    Command& choice(const std::string& name, Taker take, const std::vector<std::string>& choices,
                    const std::string& help);
    Command& choice(const std::string& name, std::string& target,
                    const std::vector<std::string>& choices, const std::string& help);

    /// A whole number in decimal, within bounds.
    Command& integer(const std::string& form, std::function<void(std::int64_t)> take,
                     std::int64_t lowest, std::int64_t highest, const std::string& help);
    template <std::integral Number>
    Command& integer(const std::string& form, Number& target, std::type_identity_t<Number> lowest,
                     std::type_identity_t<Number> highest, const std::string& help) {
        const auto take = [&target](std::int64_t value) { target = static_cast<Number>(value); };
        return integer(form, take, lowest, highest, help);
    }
    Command& real(const std::string& form, double& target, double lowest, double highest,
                  const std::string& help);

    /// Makes the option that was declared last compulsory.
    Command& required();

    /// What to do if this command is chosen.
    void on_run(Action action);

    /// All that has been declared on this command and below it.
    [[nodiscard]] Outline outline() const;
    /// The whole command line as it was typed, without the program's name.
    [[nodiscard]] const std::vector<std::string>& arguments() const { return session_->arguments; }

private:
    CLI::App* app_;
    Session* session_;
};

/// Reads `arguments` by the commands that `declare` makes, and runs the chosen one. Gives the exit
/// status, or throws `Error`.
int run_command_line(std::vector<std::string> arguments, const std::string& summary,
                     const std::string& example, const std::function<void(Command&)>& declare);

}  // namespace rastile::cli
