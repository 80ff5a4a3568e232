#include "core/path_pattern.hpp"
#include "core/spelling.hpp"
#include "core/text_decoding.hpp"
#include "core/utf8.hpp"
#include "support/support.hpp"

namespace rastile::test {
namespace {
using namespace std::string_literals;

/// The text after any XML declaration, and then the code and place of any warning.
std::string decoded(std::string bytes) {
    const SourceText source(std::move(bytes), "a.txt");
    std::string text = source.text().substr(source.text().find('>') + 1);
    Diagnostics warnings;
    source.add_warning_to(&warnings);
    for (const Diagnostic& one : warnings) {
        text += ' ' + one.code + ' ' + std::to_string(one.where.line) + ':' +
                std::to_string(one.where.column);
    }
    return text;
}

std::string declared(const std::string& encoding, const std::string& bytes) {
    return decoded("<?xml version='1.0' encoding = \"" + encoding + "\"?>" + bytes);
}

bool ignored(const std::vector<std::string>& patterns, std::string_view path) {
    return matches_ignore_patterns(patterns, path);
}

}  // namespace

TEST_CASE("a byte order mark gives the encoding") {
    CHECK(decoded("aé€") == "aé€");
    CHECK(decoded("\xEF\xBB\xBFé€") == "é€");
    CHECK(decoded("\xFF\xFE\xE9\0\xAC\x20"s) == "é€");
    CHECK(decoded("\xFE\xFF\xD8\x3D\xDE\x00"s) == "\U0001F600");
    CHECK(decoded("\xFF\xFE\0\0\xE9\0\0\0"s) == "é");
    CHECK(decoded("a\0\xE9\0\xAC\x20"s) == "aé€");
    CHECK(decoded("\xEF\xBB\xBF<?xml encoding='windows-1251'?>é") == "é");
    CHECK(decoded("\xFE\xFF\xD8\x3D\0a\0"s) == "\uFFFDa\uFFFD bad-encoding 1:1");
}

TEST_CASE("an XML declaration gives the encoding") {
    CHECK(declared("windows-1251", "\xF1\xF2\xE5\xED\xFB") == "стены");
    CHECK(declared("Shift_JIS", "\x95\xC7\\~") == "壁\\~");
    CHECK(declared("ISO-8859-1", "\xE9\x80") == "é€");
    CHECK(declared("UTF-16", "é") == "é");
    CHECK(declared("Shift_JIS", "\n\x95") == "\n\uFFFD bad-encoding 2:1");
    CHECK(declared("no-such", "é") == "é bad-encoding 1:1");
    CHECK(decoded("<?xml version='1.0'?>encoding='koi8-r' é") == "encoding='koi8-r' é");
}

TEST_CASE("a byte that is not UTF-8 is read as Windows-1252, with a warning, and harms no other") {
    CHECK(decoded("ä\nä\xE9 ä\x80\xE2\x82") == "ä\näé ä€â‚ bad-encoding 2:2");
    CHECK(to_valid_utf8("\x9F\x81") == "Ÿ\xC2\x81");
}

TEST_CASE("invalid UTF-8 is stepped over as the Unicode standard's example shows") {
    std::string_view text = "\x61\xF1\x80\x80\xE1\x80\xC2\x62\x80\x63\x80\xBF\x64\xED\xA0\x80";
    std::string seen;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        seen += character == not_a_character ? "?" : to_utf8(character);
    }
    CHECK(seen == "a???b?c??d???");
}

TEST_CASE("names fold in any script, however their accents are encoded") {
    CHECK(fold_case("СТЕНЫ.PNG") == "стены.png");
    CHECK(fold_case("Łódź") == fold_case("ŁO\u0301DZ\u0301"));
    CHECK(fold_case("é") != fold_case("e"));
    CHECK(fold_case("A\xE9") == "a\xE9");
}

TEST_CASE("an offset has a line and a column in characters, with any line ending") {
    for (const std::string ending : {"\n", "\r\n", "\r"}) {
        const SourceText source(("one" + ending).append("éx").append(ending), "a.txt");
        const Location where = source.locate(source.text().find('x'));
        CHECK(where.line == 2);
        CHECK(where.column == 2);
        CHECK(source.line(1) == "one");
        CHECK(source.line(9).empty());
    }
}

TEST_CASE("printable text has no control character and no invalid byte") {
    CHECK(printable("é\n\r\x1b\x7f\xC2\x9B\x9B\uFFFF") == R"(é\n\x0d\x1b\u007f\u009b\x9b\uffff)");
    CHECK(printable_lines("a\n\x1b") == "a\n\\x1b");
    CHECK(in_quotes("a\nb\x1b") == R"("a\nb\x1b")");
    CHECK(in_quotes(std::string(300, 'a')) == '"' + std::string(200, 'a') + "...\"");
}

TEST_CASE("a glob has stars, question marks and sets") {
    CHECK(matches_glob("**/?.tmx", "a/b/é.tmx"));
    CHECK(matches_glob("**.tmx", "a/b.tmx"));
    CHECK_FALSE(matches_glob("*.tmx", "a/b.tmx"));
    CHECK(matches_glob("[a-c][!0-9][]x][[:digit:]-]", "bx]7"));
    CHECK_FALSE(matches_glob("[^a]", "a"));
    CHECK_FALSE(matches_glob("a[!x]b", "a/b"));
    CHECK(matches_glob("\\[a]\\*[b", "[a]*[b"));
}

TEST_CASE("ignore patterns follow the rules of .gitignore") {
    CHECK(ignored({"*.tmx", "!keep.tmx"}, "maps/a.tmx"));
    CHECK_FALSE(ignored({"*.tmx", "!keep.tmx"}, "maps/keep.tmx"));
    CHECK(ignored({"!keep.tmx", "*.tmx"}, "keep.tmx"));
    CHECK(ignored({"old/", "!old/keep.tmx"}, "old/keep.tmx"));
    CHECK_FALSE(ignored({"old/*", "!old/keep.tmx"}, "old/keep.tmx"));
    CHECK(ignored({"old/"}, "a/old/b.tmx"));
    CHECK_FALSE(ignored({"old/"}, "a/old"));
    CHECK_FALSE(ignored({"/b.tmx", "a/b.tmx", "./b.tmx", "x**.tmx", "", "/"}, "x/a/b.tmx"));
    CHECK(ignored({"a/**/b.tmx"}, "a/b.tmx"));
    CHECK(ignored({"level[0-9].tmx  "}, "level3.tmx"));
    CHECK_FALSE(ignored({"#a"}, "#a"));
    CHECK(ignored({"\\#a"}, "#a"));
    CHECK(ignored({"\\!a\\[1]"}, "!a[1]"));
    CHECK(ignored({"drafts\\**"}, "./drafts/a/b.tmx"));
}

}  // namespace rastile::test
