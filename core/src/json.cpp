#include "core/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/spelling.hpp"

namespace rastile {
namespace {

std::string_view json_kind_name(JsonKind kind) {
    constexpr std::array<std::string_view, 7> names{
        "missing", "null", "true or false", "a number", "a string", "an array", "an object"};
    return names[static_cast<std::size_t>(kind)];
}

}  // namespace

Json Json::child(std::size_t index) const noexcept {
    const JsonDocument& document = *document_;
    if (is(JsonKind::object)) {
        const JsonNode* const pair = &document.nodes_[node_.run.first + 2 * index];
        const std::string_view key(document.strings_.data() + pair->run.first, pair->run.count);
        return {document, pair[1], key};
    }
    if (!node_.whole) return {document, document.nodes_[node_.run.first + index], key_};
    Json item(document, {.kind = JsonKind::number, .whole = true, .offset = node_.offset}, key_);
    item.node_.integer = document.packed_[node_.run.first + index];
    item.packed_index_ = static_cast<std::uint32_t>(index + 1);
    return item;
}

Json Json::operator[](std::string_view key) const {
    for (std::size_t index = members().size(); index-- > 0;) {
        if (const Json member = child(index); member.key_ == key) return member;
    }
    return {*document_, {.offset = node_.offset}, key};
}

Json Json::require(JsonKind wanted) const {
    if (!is(wanted)) fail_kind(json_kind_name(wanted));
    return *this;
}

Json::Range Json::items() const {
    return {*this, *this ? require(JsonKind::array).node_.run.count : 0};
}

Json::Range Json::members() const {
    return {*this, *this ? require(JsonKind::object).node_.run.count : 0};
}

Json::Range Json::items(std::size_t count) const {
    const Range all = require(JsonKind::array).items();
    if (all.size() == count) return all;
    fail("bad-value", fmt::format("{} has {} items, not {}", subject(), all.size(), count),
         fmt::format("give exactly {}", count));
}

bool Json::as_bool() const {
    return require(JsonKind::boolean).node_.integer != 0;
}

int Json::as_int(int lowest, int highest) const {
    return static_cast<int>(as_int64(lowest, highest));
}

std::int64_t Json::as_int64(std::int64_t lowest, std::int64_t highest) const {
    if (!is(JsonKind::number)) fail_kind("a whole number");
    if (node_.whole ||
        (std::abs(node_.number) < 9e18 && std::trunc(node_.number) == node_.number)) {
        const auto value = node_.whole ? node_.integer : static_cast<std::int64_t>(node_.number);
        if (value >= lowest && value <= highest) return value;
    }
    const auto stated =
        node_.whole ? std::to_string(node_.integer) : fmt::format("{}", node_.number);
    fail("bad-value", fmt::format("{} cannot be {}", subject(), stated),
         fmt::format("give a whole number from {} to {}", lowest, highest));
}

double Json::as_number(double lowest, double highest) const {
    require(JsonKind::number);
    const double value = node_.whole ? static_cast<double>(node_.integer) : node_.number;
    if (value >= lowest && value <= highest) return value;
    fail("bad-value", fmt::format("{} cannot be {}", subject(), value),
         fmt::format("give a number from {} to {}", lowest, highest));
}

std::string_view Json::as_string() const {
    require(JsonKind::string);
    return {document_->strings_.data() + node_.run.first, node_.run.count};
}

std::size_t Json::as_choice(std::span<const std::string_view> choices) const {
    const std::string_view word = as_string();
    const auto found = std::find(choices.begin(), choices.end(), word);
    if (found != choices.end()) return found - choices.begin();
    fail("bad-value", fmt::format("{} cannot be {}", subject(), in_quotes(word)),
         suggest(word, choices));
}

Vec2 Json::as_vec2() const {
    const Range pair = items(2);
    return {pair[0].as_number(-max_coordinate, max_coordinate),
            pair[1].as_number(-max_coordinate, max_coordinate)};
}

Point Json::as_point() const {
    const Range pair = items(2);
    return {pair[0].as_int(-max_coordinate, max_coordinate),
            pair[1].as_int(-max_coordinate, max_coordinate)};
}

Rect Json::as_rect() const {
    const Range four = items(4);
    return {four[0].as_int(-max_coordinate, max_coordinate),
            four[1].as_int(-max_coordinate, max_coordinate), four[2].as_int(0, max_coordinate),
            four[3].as_int(0, max_coordinate)};
}

std::vector<std::uint32_t> Json::as_uint32s() const {
    const Range all = require(JsonKind::array).items();
    if (node_.whole) {
        const std::uint32_t* const first = document_->packed_.data() + node_.run.first;
        return {first, first + all.size()};
    }
    std::vector<std::uint32_t> values;
    for (const Json item : all) {
        values.push_back(static_cast<std::uint32_t>(item.as_int64(0, UINT32_MAX)));
    }
    return values;
}

void Json::allow_keys(std::span<const std::string_view> known) const {
    constexpr std::size_t most_reported = 50;
    Diagnostics unknown;
    for (const Json member : members()) {
        if (std::find(known.begin(), known.end(), member.key_) != known.end()) continue;
        unknown.push_back({Severity::error, "unknown-key", member.where(),
                           "unknown key " + in_quotes(member.key_), suggest(member.key_, known)});
        if (unknown.size() == most_reported) break;
    }
    if (!unknown.empty()) throw Error(std::move(unknown));
}

std::size_t Json::offset() const noexcept {
    if (packed_index_ == 0) return node_.offset;
    std::size_t at = node_.offset;
    for (std::uint32_t i = 0; i < packed_index_; ++i) at = document_->next_item(at);
    return at;
}

int Json::line() const noexcept {
    return document_->source_.line_at(node_.offset);
}

Location Json::where() const {
    return document_->source_.locate(offset());
}

std::string Json::subject() const {
    return key_.empty() ? "the value" : in_quotes(key_);
}

void Json::fail(std::string code, std::string message, std::string remedy) const {
    throw Error(std::move(code), std::move(message), std::move(remedy), where());
}

void Json::fail_kind(std::string_view wanted) const {
    if (is(JsonKind::absent)) {
        fail("missing-key", subject() + " is missing", fmt::format("add it, as {}", wanted));
    }
    fail("wrong-type",
         fmt::format("{} is {} where {} belongs", subject(), json_kind_name(kind()), wanted),
         fmt::format("write it as {}", wanted));
}

}  // namespace rastile
