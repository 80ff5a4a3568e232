#include "refusals.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/spelling.hpp"

namespace rastile::cli {
namespace {

/// As `suggest`, which it falls back on, but it also knows a word that was cut short.
std::string suggest_word(std::string_view word, const std::vector<std::string_view>& known) {
    constexpr std::size_t shortest_start = 3;
    const auto whole = std::ranges::find_if(known, [&](std::string_view one) {
        return word.size() >= shortest_start && one.starts_with(word);
    });
    return suggest(whole == known.end() ? word : *whole, known);
}

[[noreturn]] void refuse_flag(const std::string& flag, const Outline& command) {
    std::vector<std::string_view> known;
    for (const Parameter& parameter : command.parameters) {
        if (!parameter.positional()) known.emplace_back(parameter.flags.back());
    }
    const std::string guess = suggest_word(flag, known);
    refuse(fmt::format("`{}` has no flag {}", command.path, in_quotes(flag)),
           guess.ends_with('?') ? guess : fmt::format("see `{} --help`", command.path));
}

[[noreturn]] void refuse_command(const std::string& name, const Outline& parent) {
    std::vector<std::string_view> known;
    known.reserve(parent.commands.size());
    for (const Outline& command : parent.commands) known.emplace_back(command.name);
    std::string remedy = suggest_word(name, known);
    if (name == "help" || name == "version") remedy = "did you mean \"--" + name + "\"?";
    parent.for_each([&](const Outline& below) {
        if (below.name == name) remedy = "did you mean " + in_quotes(below.path) + '?';
    });
    refuse(fmt::format("`{}` has no command {}", parent.path, in_quotes(name)), remedy);
}

}  // namespace

void refuse(std::string message, std::string remedy, const std::filesystem::path& file) {
    throw Error("bad-flag", std::move(message), std::move(remedy), {file.string()},
                Failure::cannot_run);
}

void refuse_value(const std::string& flag, const std::string& value, std::string remedy) {
    refuse(fmt::format("{} cannot be {}", flag, in_quotes(value)), std::move(remedy));
}

void refuse_choice(const std::string& flag, const std::string& value,
                   const std::vector<std::string>& choices) {
    refuse_value(flag, value, suggest_word(value, {choices.begin(), choices.end()}));
}

void refuse_stray_word(const std::string& word, const Outline& command) {
    if (word.size() > 1 && word.starts_with('-')) {
        refuse_flag(word.substr(0, word.find('=')), command);
    }
    if (!command.commands.empty()) refuse_command(word, command);
    refuse(fmt::format("`{}` does not expect {}", command.path, in_quotes(word)),
           fmt::format("see `{} --help`", command.path));
}

}  // namespace rastile::cli
