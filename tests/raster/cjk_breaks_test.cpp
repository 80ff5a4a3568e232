#include <rastile/raster/text_layout.hpp>

#include <catch2/catch.hpp>

namespace rastile::test {
namespace {

/// Whether "a " and two characters wrap between those two, in lines of three characters.
bool breaks_between(const std::string& first, const std::string& second) {
    const auto font = grid_font(std::make_shared<const Image>(Size{4, 6}, 0xFFFFFFFF), {4, 6}, "?");
    return measure_text("a " + first + second, {.font = font, .box = {12, 0}, .cjk_breaks = true})
               .width == 12;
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
