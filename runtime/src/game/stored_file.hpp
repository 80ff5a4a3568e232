#pragma once
#include <functional>
#include <string>
#include <string_view>

#include "core/json.hpp"

namespace rastile {

/// True if it is safe as a part of a file's name on every system.
[[nodiscard]] bool is_plain_name(std::string_view name);

/// A save's checksum is of this spelling, which a JSON library could change and this must not.
[[nodiscard]] std::string json_literal(std::string_view text);

/// What saves and replays have in common: JSON that starts with its format, version and game.
struct StoredFormat {
    std::string_view kind;  ///< `save` or `replay`.
    int version = 1;
    std::string_view remedy;  ///< For a file that is damaged.

    /// The opening brace and the first members, each followed by a comma.
    [[nodiscard]] std::string header(std::string_view game) const;

    /// Parses a file, checks its header, and passes its root to `read`. Throws `wrong-game`,
    /// `newer-version`, or `bad-KIND` for every other fault.
    void parse(std::string text, const std::string& file, std::string_view game,
               const std::function<void(Json)>& read) const;
};

}  // namespace rastile
