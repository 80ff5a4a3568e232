#pragma once
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace rastile {

enum class Severity : std::uint8_t { error, warning };

/// The location of a problem. Unknown parts are empty or 0.
struct Location {
    std::string file;
    int line = 0;         ///< Counted from 1.
    int column = 0;       ///< Counted from 1.
    std::string context;  ///< Such as `layer "walls", cell (3, 4)`.
};

/// An error or a warning: what is wrong, where, and how to fix it.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string code;  ///< An id that never changes, such as `missing-file`.
    Location where;
    std::string message;  ///< For people: its wording can change between releases.
    std::string remedy;   ///< How to fix it. It can be empty.
};

using Diagnostics = std::vector<Diagnostic>;

[[nodiscard]] bool has_errors(std::span<const Diagnostic> diagnostics) noexcept;

/// Formats it as `file:line:column: error: message (context) [code]`, with the remedy on a second
/// line.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// The kind of failure. The values are the command line's exit statuses.
enum class Failure : std::uint8_t {
    bad_input = 1,   ///< The input was read, and has errors.
    cannot_run = 2,  ///< No such input, an unwritable output, or an impossible request.
};

/// The exception that rastile throws. The only other one is `std::bad_alloc`.
class Error : public std::runtime_error {
public:
    /// `diagnostics` must not be empty. `what()` returns all of them as text.
    explicit Error(Diagnostics diagnostics, Failure failure = Failure::bad_input);
    Error(std::string code, std::string message, std::string remedy, Location where = {},
          Failure failure = Failure::bad_input);

    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return diagnostics_; }
    /// The code of the first error.
    [[nodiscard]] const std::string& code() const noexcept;
    [[nodiscard]] Failure failure() const noexcept { return failure_; }

private:
    Diagnostics diagnostics_;
    Failure failure_;
};

}  // namespace rastile
