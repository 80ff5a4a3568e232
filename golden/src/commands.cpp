#include "golden/commands.hpp"

#include <fmt/core.h>

#include "core/system.hpp"

namespace rastile::golden {

std::string accept_command(const std::filesystem::path& suite, const std::filesystem::path& out,
                           std::string_view name) {
    const std::string command =
        fmt::format("rastile golden accept {}{}", system::shell_word(suite.string()),
                    out.empty() ? "" : " --out " + system::shell_word(out.string()));
    std::string pattern;
    for (const char c : name) {
        if (c == '*' || c == '?' || c == '[') pattern += '\\';
        pattern += c;
    }
    const char* const flag = name.starts_with('-') ? " --filter=" : " --filter ";
    return command + (name.empty() ? "" : flag + system::shell_word(pattern));
}

std::string accept_cause_command(const std::filesystem::path& suite,
                                 const std::filesystem::path& out, const std::string& file) {
    return accept_command(suite, out) + (file.starts_with('-') ? " --cause=" : " --cause ") +
           system::shell_word(file);
}

}  // namespace rastile::golden
