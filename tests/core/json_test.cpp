#include "core/json.hpp"

#include "core/spelling.hpp"
#include "support/support.hpp"

namespace rastile::test {
namespace {

JsonDocument parse_json(std::string text, const Limits& limits = {}) {
    return JsonDocument(SourceText(std::move(text), "a.json"), limits);
}

template <class Action>
std::string code_and_place(const Action& action) {
    Diagnostics found;
    if (attempt(found, [&] { (void)action(); })) return "no error";
    const Location& where = found[0].where;
    return found[0].code + ' ' + std::to_string(where.line) + ':' + std::to_string(where.column);
}

std::string parse_outcome(const std::string& text) {
    return code_and_place([&] { return parse_json(text).root().kind(); });
}

}  // namespace

TEST_CASE("text is decoded from UTF-8, UTF-16 and Latin-1") {
    using namespace std::string_literals;
    const std::string wanted = "a\xC3\xA9\xE2\x82\xAC";
    CHECK(decode_text(wanted) == wanted);
    CHECK(decode_text("\xEF\xBB\xBF" + wanted) == wanted);
    CHECK(decode_text("a\xE9\x80") == wanted);
    CHECK(decode_text("\xFF\xFE"
                      "a\0\xE9\0\xAC\x20"s) == wanted);
    CHECK(decode_text("\xFE\xFF\0a\0\xE9\x20\xAC"s) == wanted);
    CHECK(decode_text("a\0\xE9\0\xAC\x20"s) == wanted);
    CHECK(decode_text("\xFE\xFF\xD8\x3D\xDE\x00"s) == "\xF0\x9F\x98\x80");
    CHECK(decode_text("\x9F") == "\xC5\xB8");
}

TEST_CASE("an offset has a line and a column in characters, with any line ending") {
    for (const std::string ending : {"\n", "\r\n", "\r"}) {
        const SourceText source(("one" + ending).append("\xC3\xA9x").append(ending), "a.txt");
        const Location where = source.locate(source.text().find('x'));
        CHECK(where.line == 2);
        CHECK(where.column == 2);
        CHECK(source.line(1) == "one");
        CHECK(source.line(9).empty());
    }
}

TEST_CASE("JSON values keep their order, their type and their place") {
    const JsonDocument document = parse_json(R"({ // a comment
  "z": [1, 2,
        4294967295], /* another */ "a": [-1, 2.5],
  "s": "x\ny", "t": true, "n": null, "z2": [1, 2.0]})");
    const Json root = document.root();
    CHECK(root.members()[0].key() == "z");
    CHECK(root["z"].as_uint32s() == std::vector<std::uint32_t>{1, 2, 4294967295});
    CHECK(root["z2"].as_uint32s() == std::vector<std::uint32_t>{1, 2});
    CHECK(root["a"].as_vec2() == Vec2{-1, 2.5});
    CHECK(root["s"].as_string() == "x\ny");
    CHECK(root["t"].as_bool());
    CHECK(root["n"].int_or(7) == 7);
    CHECK(root["none"]["deeper"].items().empty());
    CHECK(code_and_place([&] { return root["z"].items()[2].as_int(); }) == "bad-value 3:9");
    CHECK(code_and_place([&] { return root["a"].as_point(); }) == "bad-value 3:46");
    CHECK(code_and_place([&] { return root["s"].as_int(); }) == "wrong-type 4:8");
    CHECK(code_and_place([&] { return root["none"].as_int(); }) == "missing-key 1:1");
}

TEST_CASE("an unknown JSON key is named with its likely spelling") {
    const JsonDocument document = parse_json(R"({"szie": 1, "frames": 2, "other": 3})");
    Diagnostics found;
    attempt(found, [&] { document.root().allow_keys({"size", "frames"}); });
    REQUIRE(found.size() == 2);
    CHECK(found[0].code == "unknown-key");
    CHECK(found[0].remedy == R"(did you mean "size"?)");
    CHECK(found[1].remedy == R"(use one of "size", "frames")");
    CHECK(in_quotes("a\nb\x1b") == R"("a\nb\x1b")");
}

TEST_CASE("broken JSON is explained") {
    CHECK(parse_outcome("{\n\"a\": [1, 2,]}") == "syntax-error 2:12");
    CHECK(parse_outcome("[01]") == "syntax-error 1:3");
    CHECK(parse_outcome("{\"a\": [1, 2\n") == "syntax-error 1:12");
    CHECK(parse_outcome("[1e999]") == "syntax-error 1:2");
    CHECK(parse_outcome(" \n") == "empty-file 1:1");
    CHECK(parse_outcome("{\n<<<<<<< HEAD\n}") == "merge-conflict 2:1");
    CHECK(parse_outcome("version https://git-lfs.github.com/spec/v1\n") == "lfs-pointer 1:1");
    CHECK(parse_outcome(std::string(100000, '[')) == "limit-exceeded 1:201");
}

TEST_CASE("the memory of a JSON tree counts against the limit on bytes") {
    std::string text = "[";
    for (int i = 0; i < 10000; ++i) text += "{},";
    CHECK(error_code([&] {
              return parse_json(text + "{}]", {.expanded_bytes = 50000}).root().kind();
          }) == "limit-exceeded");
}

}  // namespace rastile::test
