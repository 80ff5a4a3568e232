#pragma once
#include <rastile/core/diagnostic.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/spelling.hpp"

namespace rastile::cli {

/// Such as `1 file` or `2 files`.
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

[[nodiscard]] const char* severity_word(const Diagnostic& diagnostic);
[[nodiscard]] std::string message_in_context(const Diagnostic& diagnostic);

/// The heading and then a line for each file, up to some dozens.
[[nodiscard]] std::string file_list(std::string_view heading, std::span<const std::string> files);

/// `text` with `replacement` for each `part`.
[[nodiscard]] std::string replaced(std::string text, std::string_view part,
                                   std::string_view replacement);

}  // namespace rastile::cli
