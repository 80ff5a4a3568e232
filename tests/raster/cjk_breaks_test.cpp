#include <rastile/raster/text_layout.hpp>

#include <catch2/catch.hpp>

namespace rastile::test {
namespace {

/// Whether the second of two characters goes to the next line, when a line holds only three.
bool breaks_between(const std::string& first, const std::string& second) {
    TextStyle style{.box = {12, 0}, .cjk_breaks = true};
    const int with_break = measure_text("a " + first + second, style).width;
    return with_break == measure_text("a " + first, style).width;
}

TEST_CASE("CJK breaks do not depend on the version of Unicode") {
    CHECK(breaks_between("a", "「"));
    CHECK(breaks_between("a", "ー"));
    CHECK(breaks_between("ｱ", "ｲ"));
    CHECK(breaks_between("語", "　"));
    CHECK_FALSE(breaks_between("。", "…"));
    CHECK_FALSE(breaks_between("￥", "１"));
    CHECK_FALSE(breaks_between("ﬁ", "n"));
}

TEST_CASE("a flag or a noncharacter can stand beside CJK text") {
    for (const char* odd : {"\U0001F1EF", "\uFFFC", "\uFFFF"}) {
        CHECK(breaks_between("語", odd));
        CHECK(breaks_between(odd, "語"));
    }
}

}  // namespace
}  // namespace rastile::test
