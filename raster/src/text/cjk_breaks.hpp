#pragma once

namespace rastile {

/// Whether a line may break between two characters, of which at least one is Chinese, Japanese or
/// Korean: by Unicode's rules (UAX #14), the first may end a line and the second may start one.
[[nodiscard]] bool allows_cjk_break(char32_t before, char32_t after);

}  // namespace rastile
