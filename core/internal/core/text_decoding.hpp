#pragma once
#include <rastile/core/diagnostic.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rastile {

/// `text` with each byte that is not UTF-8 read as Windows-1252, which includes Latin-1.
[[nodiscard]] std::string to_valid_utf8(std::string_view text);

/// A text file, decoded to UTF-8, that can say where an offset is. Lines end in LF, CRLF or CR.
///
/// The file is UTF-8 unless a byte order mark or an XML declaration says otherwise. A zero byte in
/// its first character stands for the mark of UTF-16. A byte that is not valid is read as
/// Windows-1252, and gives a warning.
class SourceText {
public:
    /// `file` is only a name, for diagnostics. Throws `limit-exceeded` at 2 GiB.
    SourceText(std::string bytes, std::string file);

    /// Appends the `bad-encoding` warning, if there is one, unless `warnings` is null.
    void add_warning_to(Diagnostics* warnings) const {
        if (warnings != nullptr && warning_) warnings->push_back(*warning_);
    }

    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    [[nodiscard]] const std::string& file() const noexcept { return file_; }

    /// From 1. Costs a binary search.
    [[nodiscard]] int line_at(std::size_t offset) const noexcept;
    /// The column counts characters, so this costs the length of the line.
    [[nodiscard]] Location locate(std::size_t offset) const;
    /// Without its ending. Empty if there is no such line.
    [[nodiscard]] std::string_view line(int number) const noexcept;

    /// `empty-file`, `lfs-pointer`, `merge-conflict` or `bad-encoding`, if that makes it
    /// unreadable.
    [[nodiscard]] std::optional<Diagnostic> damage() const;
    /// The `damage`, if any; otherwise a `syntax-error` at `offset`.
    [[nodiscard]] Error syntax_error(std::size_t offset, const std::string& cause) const;

private:
    std::string text_;
    std::string file_;
    std::vector<std::uint32_t> line_starts_;
    std::optional<Diagnostic> warning_;
    bool is_supported_ = true;  ///< Whether this system can convert its encoding.
};

}  // namespace rastile
