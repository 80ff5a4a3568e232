#include <fmt/core.h>
// RapidJSON 1.1 adds to a null pointer to learn that its empty stack must grow.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <cmath>
#include <utility>

#include "core/file.hpp"
#include "core/json.hpp"
#include "core/number.hpp"
#include "core/spelling.hpp"

namespace rastile {

/// Builds a document from the events of RapidJSON's SAX parser, which names these functions.
// NOLINTBEGIN(readability-identifier-naming)
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
public:
    JsonBuilder(JsonDocument& document, const Limits& limits)
        : document_(document),
          limits_(limits),
          text_(document.source_.text()),
          stream_(text_.data(), text_.size()) {}

    void parse() {
        constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseIterativeFlag;
        const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream_, *this);
        if (!result.IsError()) return;
        std::string cause = lower_case(rapidjson::GetParseError_En(result.Code()));
        cause.pop_back();  // Its full stop.
        throw document_.source_.syntax_error(result.Offset(), "invalid JSON: " + cause);
    }

    /// Closes whatever an error left open.
    JsonNode finish() {
        while (!open_.empty()) close();
        return pending_.empty() ? JsonNode{} : pending_.back();
    }

    bool Null() { return add(start(JsonKind::null)); }
    bool Bool(bool value) { return add(start(JsonKind::boolean), value ? 1 : 0); }
    bool Int(int value) { return Int64(value); }
    bool Int64(std::int64_t value) { return add(start(JsonKind::number), value); }
    bool Uint(unsigned value) {
        if (!is_packing()) return Int64(value);
        document_.packed_.push_back(value);
        ++pending_.back().run.count;
        value_end_ = stream_.Tell();
        return check_memory();
    }
    bool Uint64(std::uint64_t value) {
        return value <= INT64_MAX ? Int64(static_cast<std::int64_t>(value))
                                  : Double(static_cast<double>(value));
    }
    bool Double(double rough) {
        // The parser's own value is not always the nearest one.
        JsonNode node = start(JsonKind::number);
        node.number =
            parse_number(text_.substr(node.offset, value_end_ - node.offset)).value_or(rough);
        return std::isfinite(node.number) && add(node);
    }
    bool String(const char* value, unsigned length, bool /*copy*/) {
        JsonNode node = start(JsonKind::string);
        node.run = run_of(document_.strings_.size(), length);
        document_.strings_.append(value, length);
        return add(node);
    }
    bool StartObject() { return open(start(JsonKind::object)); }
    bool StartArray() {
        // Layer data is nearly all of a map, so an array is packed until an item does not fit.
        JsonNode node = start(JsonKind::array);
        node.whole = true;
        node.run = run_of(document_.packed_.size(), 0);
        return open(node);
    }
    bool EndObject(unsigned /*count*/) { return close(); }
    bool EndArray(unsigned /*count*/) { return close(); }
    // NOLINTEND(readability-identifier-naming)

private:
    static JsonNode::Run run_of(std::size_t first, std::size_t count) {
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
    }

    [[nodiscard]] bool is_packing() const { return !open_.empty() && pending_[open_.back()].whole; }

    void unpack() {
        const JsonNode array = pending_.back();
        pending_.back().whole = false;
        std::size_t at = array.offset;
        for (std::size_t i = array.run.first; i < document_.packed_.size(); ++i) {
            at = document_.next_item(at);
            add({.kind = JsonKind::number, .offset = static_cast<std::uint32_t>(at)},
                document_.packed_[i]);
        }
        document_.packed_.resize(array.run.first);
    }

    /// The parser tells only where a value ends, so its start is found from the one before.
    JsonNode start(JsonKind kind) {
        if (is_packing()) unpack();
        const std::size_t offset = document_.next_value(value_end_);
        value_end_ = kind >= JsonKind::array ? offset + 1 : stream_.Tell();
        return {.kind = kind, .offset = static_cast<std::uint32_t>(offset)};
    }

    bool check_memory() {
        if (++added_ % 4096 != 0) return true;
        const std::size_t bytes =
            (document_.nodes_.size() + 2 * pending_.size()) * sizeof(JsonNode) +
            document_.packed_.size() * sizeof(std::uint32_t);
        if (std::cmp_less_equal(bytes, limits_.expanded_bytes)) return true;
        throw Error("limit-exceeded",
                    fmt::format("the file's values take more than the limit of {} bytes",
                                limits_.expanded_bytes),
                    "raise the limit with --max-bytes", document_.source_.locate(value_end_));
    }

    bool add(JsonNode node) {
        pending_.push_back(node);
        return check_memory();
    }

    bool add(JsonNode node, std::int64_t integer) {
        node.whole = true;
        node.integer = integer;
        return add(node);
    }

    bool open(JsonNode node) {
        if (std::ssize(open_) >= limits_.nesting) {
            throw Error(
                "limit-exceeded",
                fmt::format("values are nested deeper than the limit of {}", limits_.nesting),
                "raise the limit with --max-nesting", document_.source_.locate(node.offset));
        }
        open_.push_back(pending_.size());
        return add(node);
    }

    bool close() {
        const std::size_t first = open_.back() + 1;
        open_.pop_back();
        JsonNode& container = pending_[first - 1];
        if (container.whole) return true;
        std::vector<JsonNode>& nodes = document_.nodes_;
        const std::size_t count = pending_.size() - first;
        container.run =
            run_of(nodes.size(), container.kind == JsonKind::object ? count / 2 : count);
        nodes.insert(nodes.end(), pending_.end() - static_cast<std::ptrdiff_t>(count),
                     pending_.end());
        pending_.resize(first);
        return true;
    }

    JsonDocument& document_;
    const Limits& limits_;
    std::string_view text_;
    rapidjson::MemoryStream stream_;
    std::size_t value_end_ = 0;
    std::size_t added_ = 0;
    std::vector<JsonNode> pending_;  ///< The open containers, each followed by its children so far.
    std::vector<std::size_t> open_;
};

std::size_t JsonDocument::next_value(std::size_t at) const noexcept {
    const std::string& text = source_.text();
    for (;; ++at) {
        const char letter = text[at];
        if (letter == '/') {
            at = text[at + 1] == '*' ? text.find("*/", at + 2) + 1 : text.find('\n', at);
        } else if (letter != ' ' && letter != ',' && letter != ':' && letter != '\n' &&
                   letter != '\t' && letter != '\r' && letter != ']' && letter != '}') {
            return at;
        }
    }
}

std::size_t JsonDocument::next_item(std::size_t at) const noexcept {
    const std::string& text = source_.text();
    return next_value(text[at] == '[' ? at + 1 : text.find_first_not_of("0123456789", at));
}

JsonDocument::JsonDocument(SourceText source, const Limits& limits, Diagnostics* errors)
    : source_(std::move(source)) {
    JsonBuilder builder(*this, limits);
    if (errors != nullptr) {
        attempt(*errors, [&] { builder.parse(); });
    } else {
        builder.parse();
    }
    root_ = builder.finish();
}

JsonDocument::JsonDocument(const std::filesystem::path& file, const Limits& limits)
    : JsonDocument(SourceText(read_file(file, limits), file.string()), limits) {}

}  // namespace rastile
