#include "golden/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace rastile::golden {

std::string shell_word(std::string_view word) {
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '@' && c <= 'Z') || (c >= '+' && c <= ':') ||
               c == '_';
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string_view(&c, 1);
    return quoted + '\'';
}

std::string accept_command(const std::filesystem::path& suite, const std::filesystem::path& out,
                           std::string_view name) {
    const std::string command =
        fmt::format("rastile golden accept {}{}", shell_word(suite.string()),
                    out.empty() ? "" : " --out " + shell_word(out.string()));
    std::string pattern;
    for (const char c : name) {
        if (c == '*' || c == '?' || c == '[') pattern += '\\';
        pattern += c;
    }
    const char* const flag = name.starts_with('-') ? " --filter=" : " --filter ";
    return command + (name.empty() ? "" : flag + shell_word(pattern));
}

}  // namespace rastile::golden
