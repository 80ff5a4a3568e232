#include "core/json.hpp"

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

TEST_CASE("JSON items keep their place, whether or not their array is all small integers") {
    const JsonDocument document = parse_json("[[7, /* 1,2 */ 8], [1,\r 22, // ,\r[], -3, [4]], 5]");
    const Json::Range outer = document.root().items();
    const auto place = [](Json item) { return Point{item.where().column, item.where().line}; };
    CHECK(place(outer[0].items()[1]) == Point{16, 1});
    CHECK(outer[1].items()[1].as_int() == 22);
    CHECK(place(outer[1].items()[1]) == Point{2, 2});
    CHECK(place(outer[1].items()[3]) == Point{5, 3});
    CHECK(outer[1].items()[4].as_uint32s() == std::vector<std::uint32_t>{4});
    CHECK(place(outer[2]) == Point{15, 3});
}

TEST_CASE("a JSON number is the nearest double") {
    const JsonDocument document = parse_json("[0.9868011474609375, 1.0000000000000001e23, 1e-999]");
    CHECK(document.root().items()[0].as_number() == 0.9868011474609375);
    CHECK(document.root().items()[1].as_number() == 1.0000000000000001e23);
    CHECK(document.root().items()[2].as_number() == 0);
}

TEST_CASE("broken JSON can give what came before the error") {
    Diagnostics errors;
    const JsonDocument document({R"({"a": 1, "b": [2, {"c": 3, "d")", "a.json"}, {}, &errors);
    REQUIRE(errors.size() == 1);
    CHECK(errors[0].code == "syntax-error");
    CHECK(document.root()["b"].items()[1]["c"].as_int() == 3);
}

TEST_CASE("an unknown JSON key is named with its likely spelling") {
    const JsonDocument document = parse_json(R"({"szie": 1, "frames": 2, "other": 3})");
    Diagnostics found;
    attempt(found, [&] { document.root().allow_keys({"size", "frames"}); });
    REQUIRE(found.size() == 2);
    CHECK(found[0].code == "unknown-key");
    CHECK(found[0].remedy == R"(did you mean "size"?)");
    CHECK(found[1].remedy == R"(use one of "size", "frames")");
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
