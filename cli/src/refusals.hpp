#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "outline.hpp"

namespace rastile::cli {

// Each of these throws `bad-flag`, as a game does for a wrong command line.

[[noreturn]] void refuse(std::string message, std::string remedy,
                         const std::filesystem::path& file = {});
[[noreturn]] void refuse_value(const std::string& flag, const std::string& value,
                               std::string remedy);
/// Suggests the nearest of `choices`.
[[noreturn]] void refuse_choice(const std::string& flag, const std::string& value,
                                const std::vector<std::string>& choices);
/// For a word that `command` does not take. Suggests the nearest flag or command.
[[noreturn]] void refuse_stray_word(const std::string& word, const Outline& command);

}  // namespace rastile::cli
