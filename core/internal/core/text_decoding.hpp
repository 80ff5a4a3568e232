#pragma once
#include <rastile/core/diagnostic.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rastile {

/// A text file's bytes as UTF-8, with no byte order mark. UTF-16 is known by its mark or its zero
/// bytes. Whatever is not valid UTF-8 is read as Latin-1, with Windows' additions.
[[nodiscard]] std::string decode_text(std::string bytes);

/// A decoded file that can say where an offset is. Lines end in LF, CRLF or CR.
class SourceText {
public:
    /// Decodes `bytes`. `file` is only a name, for diagnostics. Throws `limit-exceeded` at 2 GiB.
    SourceText(std::string bytes, std::string file);

    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    [[nodiscard]] const std::string& file() const noexcept { return file_; }

    /// From 1. Costs a binary search.
    [[nodiscard]] int line_at(std::size_t offset) const noexcept;
    /// The column counts characters, so this costs the length of the line.
    [[nodiscard]] Location locate(std::size_t offset) const;
    /// Without its ending. Empty if there is no such line.
    [[nodiscard]] std::string_view line(int number) const noexcept;

    /// `empty-file`, `lfs-pointer` or `merge-conflict`, if that is what has become of the file.
    [[nodiscard]] std::optional<Diagnostic> damage() const;
    /// The `damage`, if any; otherwise a `syntax-error` at `offset`.
    [[nodiscard]] Error syntax_error(std::size_t offset, const std::string& cause) const;

private:
    std::string text_;
    std::string file_;
    std::vector<std::uint32_t> line_starts_;
};

}  // namespace rastile
