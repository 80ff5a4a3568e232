#pragma once
#include <string>
#include <vector>

namespace rastile::cli {

/// A flag, or a positional argument.
struct Parameter {
    std::vector<std::string> flags;  ///< Such as `-o` and `--output`. Empty if it is positional.
    std::string value;               ///< Such as `FILE` or `text|json`. Empty for a switch.
    std::vector<std::string> choices;
    std::string help;
    std::string group;  ///< The heading that it is listed under.
    bool repeats = false;
    bool required = false;

    [[nodiscard]] bool positional() const { return flags.empty(); }
};

/// A command as its help shows it. Completions, the man page and suggestions are made from this.
struct Outline {
    std::string name;  ///< Such as `check`.
    std::string path;  ///< Such as `rastile golden check`.
    std::string summary;
    std::string footer;  ///< Lines of prose, and indented lines of example.
    std::vector<Parameter> parameters;
    std::vector<Outline> commands;

    /// Calls `visit` with this command, then with each one below it.
    template <class Visit>
    void for_each(const Visit& visit) const {
        visit(*this);
        for (const Outline& command : commands) command.for_each(visit);
    }
};

}  // namespace rastile::cli
