#include "core/text_decoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "core/spelling.hpp"
#include "core/utf8.hpp"
#include "system/encodings.hpp"

namespace rastile {
namespace {

/// Takes the ASCII off the front of `text` in eights, which is many times as quick as by letter.
void skip_ascii_words(std::string_view& text) {
    for (std::uint64_t eight = 0; text.size() >= sizeof eight; text.remove_prefix(sizeof eight)) {
        std::memcpy(&eight, text.data(), sizeof eight);
        if ((eight & 0x8080808080808080) != 0) return;
    }
}

/// A minified file is one line, so this can be asked of many megabytes.
std::size_t count_characters(std::string_view text) {
    std::size_t count = text.size();
    for (skip_ascii_words(text); !text.empty(); skip_ascii_words(text)) {
        if ((static_cast<unsigned char>(text.front()) & 0xC0) == 0x80) --count;
        text.remove_prefix(1);
    }
    return count;
}

/// A byte from 0x80 up. Windows-1252 is Latin-1 with signs in place of most control codes.
const std::string& from_windows_1252(char byte) {
    static const auto characters = [] {
        std::array<std::string, 128> all;
        for (char32_t code = 0x80; code <= 0xFF; ++code) {
            const auto one = convert_to_utf8({static_cast<char>(code)}, "CP1252");
            all[code - 0x80] = one && one->first_invalid != 0 ? one->text : to_utf8(code);
        }
        return all;
    }();
    return characters[byte & 0x7F];
}

Decoded from_utf8(std::string bytes) {
    Decoded decoded;
    std::string_view rest = bytes;
    const char* copied = rest.data();
    for (skip_ascii_words(rest); !rest.empty(); skip_ascii_words(rest)) {
        const char* const start = rest.data();
        if (take_character(rest) != not_a_character) continue;
        decoded.text.append(copied, start);
        for (copied = start; copied != rest.data(); ++copied)
            decoded.add_invalid(from_windows_1252(*copied));
    }
    if (decoded.text.empty()) return {std::move(bytes)};
    decoded.text.append(copied, rest.data());
    return decoded;
}

/// Takes off the byte order mark, and gives its encoding. Empty if there is none.
std::string take_byte_order_mark(std::string& bytes) {
    constexpr std::array<std::pair<std::string_view, const char*>, 5> marks{
        {{"\xEF\xBB\xBF", "UTF-8"},
         {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
         {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
         {"\xFF\xFE", "UTF-16LE"},
         {"\xFE\xFF", "UTF-16BE"}}};
    for (const auto& [mark, encoding] : marks) {
        if (!bytes.starts_with(mark)) continue;
        bytes.erase(0, mark.size());
        return encoding;
    }
    if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return {};
    return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
}

/// What an XML declaration says, or else UTF-8.
std::string declared_encoding(std::string_view text) {
    text = text.substr(0, text.starts_with("<?xml") ? text.find('>') : 0);
    const std::size_t quote = text.find_first_of("\"'", text.find("encoding"));
    if (quote == text.npos) return "UTF-8";
    text.remove_prefix(quote + 1);
    const std::string name = lower_case(text.substr(0, text.find_first_of("\"'/")));
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    for (const char* const start : {"utf", "ucs", "unicode", "ascii", "us-ascii"}) {
        if (name.empty() || name.starts_with(start)) return "UTF-8";
    }
    // Files so labelled are in Windows' supersets. Strict Shift_JIS would lose the backslash.
    return name == "iso-8859-1" ? "CP1252" : name == "shift_jis" ? "CP932" : name;
}

bool is_merge_marker(std::string_view line) {
    return line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") || line == "=======";
}

}  // namespace

std::string to_valid_utf8(std::string_view text) {
    return from_utf8(std::string(text)).text;
}

SourceText::SourceText(std::string bytes, std::string file)
    : file_(std::move(file)), line_starts_{0} {
    std::string encoding = take_byte_order_mark(bytes);
    if (encoding.empty()) encoding = declared_encoding(bytes);
    std::optional<Decoded> converted =
        encoding == "UTF-8" ? std::nullopt : convert_to_utf8(bytes, encoding);
    is_supported_ = converted || encoding == "UTF-8";
    Decoded decoded = converted ? std::move(*converted) : from_utf8(std::move(bytes));
    text_ = std::move(decoded.text);
    if (text_.size() >= INT32_MAX) {
        throw Error("limit-exceeded", "a text file cannot be larger than 2 GiB",
                    "split it, or compress its layer data", {file_});
    }
    if (text_.find('\n') == std::string::npos) std::ranges::replace(text_, '\r', '\n');
    for (auto at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
    if (!is_supported_) {
        warning_ = {Severity::warning, "bad-encoding", locate(0),
                    fmt::format("this system cannot convert from {}, so the file is read as UTF-8",
                                in_quotes(encoding)),
                    "save the file as UTF-8, and let any XML declaration say so"};
    } else if (decoded.first_invalid != std::string::npos) {
        warning_ = {
            Severity::warning, "bad-encoding", locate(decoded.first_invalid),
            fmt::format("this is the first byte that is not valid {}; such bytes are read as {}",
                        printable(encoding), converted ? "U+FFFD" : "Windows-1252"),
            "type the character again, and save the file as UTF-8"};
    }
}

int SourceText::line_at(std::size_t offset) const noexcept {
    return static_cast<int>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                            line_starts_.begin());
}

Location SourceText::locate(std::size_t offset) const {
    offset = std::min(offset, text_.size());
    const int number = line_at(offset);
    const std::size_t start = line_starts_[number - 1];
    const std::size_t characters = count_characters({text_.data() + start, offset - start});
    return {file_, number, static_cast<int>(characters) + 1};
}

std::string_view SourceText::line(int number) const noexcept {
    if (number < 1 || number > std::ssize(line_starts_)) return {};
    const std::size_t start = line_starts_[number - 1];
    const std::size_t end = number < std::ssize(line_starts_) ? line_starts_[number] : text_.size();
    std::string_view found(text_.data() + start, end - start);
    while (found.ends_with('\n') || found.ends_with('\r')) found.remove_suffix(1);
    return found;
}

std::optional<Diagnostic> SourceText::damage() const {
    if (text_.find_first_not_of(" \t\r\n") == std::string::npos) {
        return Diagnostic{Severity::error, "empty-file", locate(0), "the file is empty",
                          "save it again, or restore it from version control"};
    }
    if (text_.starts_with("version https://git-lfs")) {
        return Diagnostic{Severity::error, "lfs-pointer", locate(0),
                          "this is a Git LFS pointer, not the file itself",
                          "run `git lfs pull`; in CI, check out with LFS turned on"};
    }
    // UTF-16 that could not be converted is full of zeros.
    if (warning_ && !is_supported_ && text_.find('\0') < 4) {
        return Diagnostic{Severity::error, warning_->code, warning_->where, warning_->message,
                          warning_->remedy};
    }
    for (int number = 1; number <= std::ssize(line_starts_); ++number) {
        if (!is_merge_marker(line(number))) continue;
        return Diagnostic{Severity::error, "merge-conflict", locate(line_starts_[number - 1]),
                          "the file holds a merge conflict marker",
                          "finish the merge: keep one side, and delete the marker lines"};
    }
    return std::nullopt;
}

Error SourceText::syntax_error(std::size_t offset, const std::string& cause) const {
    if (auto found = damage()) return Error(Diagnostics{std::move(*found)});
    const std::size_t last = text_.find_last_not_of(" \t\r\n");
    if (offset > last) {
        return {"syntax-error", "the file ends too soon: " + cause,
                "it may have been cut off; save it again, or restore it from version control",
                locate(last + 1)};
    }
    return {"syntax-error", cause,
            "correct the text here, or restore the file from version control", locate(offset)};
}

}  // namespace rastile
