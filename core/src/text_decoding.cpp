#include "core/text_decoding.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "core/utf8.hpp"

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

void append_as_utf8(std::string& text, std::uint32_t point) {
    const int trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    constexpr std::array<std::uint32_t, 4> lead_bits{0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(lead_bits[trailing] | point >> 6 * trailing);
    for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (point >> 6 * i & 63));
}

bool is_valid_utf8(std::string_view text) {
    for (skip_ascii_words(text); !text.empty(); skip_ascii_words(text)) {
        if (take_character(text) == not_a_character) return false;
    }
    return true;
}

std::string from_latin1(std::string_view bytes) {
    // Windows puts these where Latin-1 has control codes.
    constexpr std::u16string_view additions =
        u"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\x8D\u017D"
        u"\x8F"
        u"\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\x9D\u017E"
        u"\u0178";
    std::string text;
    for (const char byte : bytes) {
        const std::uint32_t point = static_cast<unsigned char>(byte);
        append_as_utf8(text, point >> 5 == 4 ? additions[point & 31] : point);
    }
    return text;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit_at = [&](std::size_t at) -> std::uint32_t {
        if (at + 1 >= bytes.size()) return 0;
        return static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
               static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t at = unit_at(0) == 0xFEFF ? 2 : 0; at + 1 < bytes.size(); at += 2) {
        std::uint32_t point = unit_at(at);
        if (point >> 10 == 0x36 && unit_at(at + 2) >> 10 == 0x37) {
            at += 2;
            point = 0x10000 + ((point & 1023) << 10 | (unit_at(at) & 1023));
        }
        append_as_utf8(text, point >> 11 == 0x1B ? 0xFFFD : point);
    }
    return text;
}

bool is_merge_marker(std::string_view line) {
    return line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") || line == "=======";
}

}  // namespace

std::string decode_text(std::string bytes) {
    if (bytes.size() >= 2) {
        const bool one_zero = (bytes[0] == 0) != (bytes[1] == 0);
        if (one_zero || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
            return from_utf16(bytes, one_zero ? bytes[0] == 0 : bytes[0] == '\xFE');
        }
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    if (!is_valid_utf8(bytes)) return from_latin1(bytes);
    return bytes;
}

SourceText::SourceText(std::string bytes, std::string file)
    : text_(decode_text(std::move(bytes))), file_(std::move(file)), line_starts_{0} {
    if (text_.size() >= INT32_MAX) {
        throw Error("limit-exceeded", "a text file cannot be larger than 2 GiB",
                    "split it, or compress its layer data", {file_});
    }
    const char ending = text_.find('\n') != std::string::npos ? '\n' : '\r';
    for (auto at = text_.find(ending); at != std::string::npos; at = text_.find(ending, at + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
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
