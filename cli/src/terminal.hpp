#pragma once
#include <rastile/core/diagnostic.hpp>

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace rastile::cli {

enum class Style : std::uint8_t { strong, error, warning, success };

/// Makes text for one stream. It has colour if that is a terminal which can show it, and
/// `NO_COLOR` is unset or empty.
class Terminal {
public:
    explicit Terminal(std::FILE* stream);

    [[nodiscard]] std::string styled(Style style, std::string_view text) const;
    /// The lines of `to_string`, each ended, with `excerpt` before the remedy.
    [[nodiscard]] std::string text_of(const Diagnostic& diagnostic,
                                      std::string_view excerpt = {}) const;

private:
    bool has_color_;
};

/// Whether `stream` is a terminal that understands escape sequences.
[[nodiscard]] bool takes_escapes(std::FILE* stream);

/// `--quiet`: from now on, no warnings and no progress.
void be_quiet() noexcept;
[[nodiscard]] bool is_quiet() noexcept;
/// False for a warning under `--quiet`.
[[nodiscard]] bool is_told(const Diagnostic& diagnostic) noexcept;

/// Prints an error to standard error, and gives its exit status.
int report(const Error& error);

}  // namespace rastile::cli
