#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <iterator>
#include <utility>

#include "core/file.hpp"
#include "core/json.hpp"

namespace rastile {
namespace {

/// Lets the builder see, and move, the place at which nlohmann's lexer is reading.
struct SharedCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    const char** place;

    char operator*() const { return **place; }
    SharedCursor& operator++() {
        ++*place;
        return *this;
    }
    bool operator==(const SharedCursor& other) const { return *place == *other.place; }
};

const char* past_json_space(const char* at) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
    return at;
}

/// nlohmann's explanation, without its error number, position and echo of the input.
std::string json_error_cause(std::string_view what) {
    auto start = what.find(" - ");
    start = start != std::string_view::npos ? start + 3 : what.find("] ") + 2;
    std::string cause(what.substr(start));
    if (const auto echo = cause.find("; last read"); echo != std::string::npos) {
        const auto expected = cause.rfind("; expected");
        cause.erase(echo, expected > echo ? expected - echo : std::string::npos);
    }
    constexpr std::size_t longest = 160;
    return "invalid JSON: " + cause.substr(0, longest);
}

}  // namespace

/// Takes the events of nlohmann's SAX parser. Besides keeping lines, this is quicker than its own
/// tree: 9 ms against 23 for an LDtk project of 550 kB, and 20 against 240 for 1.3 million cells.
class JsonBuilder {
public:
    JsonBuilder(JsonDocument& document, const Limits& limits)
        : document_(document),
          limits_(limits),
          text_(document.source_.text()),
          cursor_(text_.data()) {}

    JsonNode parse() {
        const char* end = text_.data() + text_.size();
        nlohmann::json::sax_parse(SharedCursor{&cursor_}, SharedCursor{&end}, this,
                                  nlohmann::json::input_format_t::json, true, true);
        return pending_.back();
    }

    bool null() { return add(start(JsonKind::null)); }
    bool boolean(bool value) {
        JsonNode node = start(JsonKind::boolean);
        node.integer = value ? 1 : 0;
        return add(node);
    }
    bool number_integer(std::int64_t value) {
        JsonNode node = start(JsonKind::number);
        node.whole = true;
        node.integer = value;
        return add(node);
    }
    bool number_unsigned(std::uint64_t value) {
        return value <= INT64_MAX ? number_integer(static_cast<std::int64_t>(value))
                                  : number_float(static_cast<double>(value), {});
    }
    bool number_float(double value, const std::string& /*spelling*/) {
        JsonNode node = start(JsonKind::number);
        node.number = value;
        return add(node);
    }
    bool string(const std::string& value) {
        JsonNode node = start(JsonKind::string);
        node.run = run_of(document_.strings_.size(), value.size());
        document_.strings_ += value;
        return add(node);
    }
    bool key(const std::string& value) { return string(value); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

    bool start_object(std::size_t /*size*/) { return open(start(JsonKind::object)); }
    bool start_array(std::size_t /*size*/) {
        JsonNode node = start(JsonKind::array);
        const std::size_t first = document_.packed_.size();
        node.whole = pack_integers();
        if (!node.whole) document_.packed_.resize(first);
        node.run = run_of(first, document_.packed_.size() - first);
        return open(node);
    }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const std::exception& error) const {
        const std::string cause = json_error_cause(error.what());
        const bool cut_off =
            read() == text_.size() && (cause.find("end of input;") != cause.npos ||
                                       cause.find("missing closing") != cause.npos);
        throw document_.source_.syntax_error(cut_off ? read() : next_token(), cause);
    }

private:
    static JsonNode::Run run_of(std::size_t first, std::size_t count) {
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
    }

    [[nodiscard]] std::size_t read() const { return cursor_ - text_.data(); }

    /// The lexer tells only where a token ends, so its start is found from the one before.
    [[nodiscard]] std::size_t next_token() const {
        std::size_t at = token_end_;
        for (;;) {
            at = past_json_space(text_.data() + at) - text_.data();
            if (text_[at] == ',' || text_[at] == ':') {
                ++at;
            } else if (text_[at] == '/' && text_[at + 1] == '/') {
                at = std::min(text_.find_first_of("\r\n", at), text_.size());
            } else if (text_[at] == '/' && text_[at + 1] == '*') {
                at = std::min(text_.find("*/", at + 2), text_.size() - 2) + 2;
            } else {
                return at;
            }
        }
    }

    JsonNode start(JsonKind kind) {
        JsonNode node{.kind = kind, .offset = static_cast<std::uint32_t>(next_token())};
        // The lexer reads one character past a number.
        token_end_ = read() - (kind == JsonKind::number && read() < text_.size() ? 1 : 0);
        return node;
    }

    /// Reads an array of nothing but plain 32-bit integers, and moves the lexer to its bracket.
    /// Layer data is nearly all of a map, and this is ten times as fast as the lexer.
    bool pack_integers() {
        for (const char* at = cursor_;; ++at) {
            const char* const first = at = past_json_space(at);
            std::uint64_t value = 0;
            while (*at >= '0' && *at <= '9' && value <= UINT32_MAX)
                value = value * 10 + (*at++ - '0');
            if (at == first || value > UINT32_MAX || (*first == '0' && at - first > 1))
                return false;
            document_.packed_.push_back(static_cast<std::uint32_t>(value));
            if (document_.packed_.size() % 4096 == 0) check_memory();
            at = past_json_space(at);
            if (*at == ',') continue;
            if (*at == ']') cursor_ = at;
            return *at == ']';
        }
    }

    void check_memory() const {
        const std::size_t bytes =
            (document_.nodes_.size() + 2 * pending_.size()) * sizeof(JsonNode) +
            document_.packed_.size() * sizeof(std::uint32_t);
        if (std::cmp_less_equal(bytes, limits_.expanded_bytes)) return;
        throw Error("limit-exceeded",
                    fmt::format("the file's values take more than the limit of {} bytes",
                                limits_.expanded_bytes),
                    "raise the limit with --max-bytes", document_.source_.locate(token_end_));
    }

    bool add(JsonNode node) {
        pending_.push_back(node);
        if (++added_ % 4096 == 0) check_memory();
        return true;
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
        token_end_ = read();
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
    const std::string& text_;
    const char* cursor_;
    std::size_t token_end_ = 0;
    std::size_t added_ = 0;
    std::vector<JsonNode> pending_;  ///< The open containers, each followed by its children so far.
    std::vector<std::size_t> open_;
};

JsonDocument::JsonDocument(SourceText source, const Limits& limits) : source_(std::move(source)) {
    root_ = JsonBuilder(*this, limits).parse();
}

JsonDocument::JsonDocument(const std::filesystem::path& file, const Limits& limits)
    : JsonDocument(SourceText(read_file(file, limits), file.string()), limits) {}

}  // namespace rastile
