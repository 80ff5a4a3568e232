#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/geometry.hpp>
#include <rastile/core/limits.hpp>

#include <climits>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/attempt.hpp"
#include "core/text_decoding.hpp"

namespace rastile {

class JsonDocument;

/// `absent` is what a missing key gives.
enum class JsonKind : std::uint8_t { absent, null, boolean, number, string, array, object };

/// How a document stores a value. Only `Json` and the parser look inside.
struct JsonNode {
    JsonKind kind = JsonKind::absent;
    bool whole = false;        ///< A number kept as an integer, or an array packed as 32-bit ones.
    std::uint32_t offset = 0;  ///< In the text.
    struct Run {
        std::uint32_t first;
        std::uint32_t count;
    };
    union {
        std::int64_t integer = 0;
        double number;
        Run run;
    };
};

/// A value in a `JsonDocument`, which must outlive it. It is a small handle: pass it by value.
///
/// The `as_` calls throw an `Error` that has the file, line and key: `missing-key`, `wrong-type`,
/// or `bad-value` when out of range. The `_or` calls give their fallback for a missing key or a
/// null, and otherwise do the same. To go on after an error, see `attempt`.
class Json {
public:
    class Range;

    [[nodiscard]] JsonKind kind() const noexcept { return node_.kind; }
    [[nodiscard]] bool is(JsonKind wanted) const noexcept { return kind() == wanted; }
    /// False for a missing key and for null.
    explicit operator bool() const noexcept { return kind() > JsonKind::null; }
    /// Its key in its object. An array's item has the array's key.
    [[nodiscard]] std::string_view key() const noexcept { return key_; }

    /// A member; of repeated keys, the last. Absent if there is none, or if this is itself absent
    /// or null; then it keeps a view of `key`. Throws `wrong-type` on anything else but an object.
    /// Costs the number of members.
    [[nodiscard]] Json operator[](std::string_view key) const;
    /// An array's items, or an object's members, in file order. Empty if this is absent or null.
    [[nodiscard]] Range items() const;
    [[nodiscard]] Range members() const;
    /// The items of an array that must be there, and have exactly `count` of them.
    [[nodiscard]] Range items(std::size_t count) const;
    /// Throws unless it is there and of that kind.
    Json require(JsonKind wanted) const;

    [[nodiscard]] bool as_bool() const;
    /// 3.0 counts as whole.
    [[nodiscard]] int as_int(int lowest = INT_MIN, int highest = INT_MAX) const;
    [[nodiscard]] std::int64_t as_int64(std::int64_t lowest = INT64_MIN,
                                        std::int64_t highest = INT64_MAX) const;
    [[nodiscard]] double as_number(double lowest = -1e300, double highest = 1e300) const;
    [[nodiscard]] std::string_view as_string() const;
    /// Which of `choices` the string is.
    [[nodiscard]] std::size_t as_choice(std::span<const std::string_view> choices) const;
    [[nodiscard]] std::size_t as_choice(std::initializer_list<std::string_view> choices) const {
        return as_choice(std::span(choices.begin(), choices.size()));
    }
    /// `[x, y]` and `[x, y, width, height]`, within `max_coordinate`; sizes are not negative.
    [[nodiscard]] Vec2 as_vec2() const;
    [[nodiscard]] Point as_point() const;
    [[nodiscard]] Rect as_rect() const;
    /// An array of whole numbers from 0 to 2^32 - 1, at the cost of a copy.
    [[nodiscard]] std::vector<std::uint32_t> as_uint32s() const;

    [[nodiscard]] bool bool_or(bool fallback) const { return *this ? as_bool() : fallback; }
    [[nodiscard]] int int_or(int fallback, int lowest = INT_MIN, int highest = INT_MAX) const {
        return *this ? as_int(lowest, highest) : fallback;
    }
    [[nodiscard]] double number_or(double fallback, double lowest = -1e300,
                                   double highest = 1e300) const {
        return *this ? as_number(lowest, highest) : fallback;
    }
    [[nodiscard]] std::string_view string_or(std::string_view fallback = {}) const {
        return *this ? as_string() : fallback;
    }

    /// Throws one `unknown-key` for each member that is not `known`, with the likely spelling.
    void allow_keys(std::span<const std::string_view> known) const;
    void allow_keys(std::initializer_list<std::string_view> known) const {
        allow_keys(std::span(known.begin(), known.size()));
    }

    /// Of a missing key, these give the object that lacks it. `line` is cheap; `where` is meant for
    /// errors, and can cost the length of the line or array.
    [[nodiscard]] int line() const noexcept;
    [[nodiscard]] Location where() const;
    [[noreturn]] void fail(std::string code, std::string message, std::string remedy) const;

private:
    friend class JsonDocument;

    Json(const JsonDocument& document, JsonNode node, std::string_view key)
        : document_(&document), node_(node), key_(key) {}

    [[nodiscard]] Json child(std::size_t index) const noexcept;
    [[nodiscard]] std::size_t offset() const noexcept;
    [[nodiscard]] std::string subject() const;
    [[noreturn]] void fail_kind(std::string_view wanted) const;

    const JsonDocument* document_;
    JsonNode node_;
    std::string_view key_;
    std::uint32_t packed_index_ = 0;  ///< From 1, for an item of a packed array.
};

class Json::Range {
public:
    class Iterator {
    public:
        Iterator(const Json& parent, std::size_t index) : parent_(&parent), index_(index) {}
        Json operator*() const noexcept { return parent_->child(index_); }
        void operator++() noexcept { ++index_; }
        bool operator==(const Iterator&) const = default;

    private:
        const Json* parent_;
        std::size_t index_;
    };

    Range(Json parent, std::size_t size) : parent_(parent), size_(size) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    /// `index` must be below `size()`.
    [[nodiscard]] Json operator[](std::size_t index) const noexcept { return parent_.child(index); }
    [[nodiscard]] Iterator begin() const noexcept { return {parent_, 0}; }
    [[nodiscard]] Iterator end() const noexcept { return {parent_, size_}; }

private:
    Json parent_;
    std::size_t size_;
};

/// A parsed, read-only JSON file. Comments are allowed. RapidJSON's parser reads it, but its tree
/// is not used, since that cannot say on which line a value stands. A value takes 16 bytes, and one
/// in an array of unsigned integers takes 4.
class JsonDocument {
public:
    /// Throws `syntax-error`, `empty-file`, `lfs-pointer`, `merge-conflict` or `limit-exceeded`.
    /// If `errors` is set, the error goes there instead, and the document holds what came before
    /// it.
    explicit JsonDocument(SourceText source, const Limits& limits = {},
                          Diagnostics* errors = nullptr);
    /// Reads a file from the disk first, which throws as `read_file` does.
    explicit JsonDocument(const std::filesystem::path& file, const Limits& limits = {});
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    [[nodiscard]] Json root() const noexcept { return {*this, root_, {}}; }
    [[nodiscard]] const SourceText& source() const noexcept { return source_; }

private:
    friend class Json;
    friend class JsonBuilder;

    /// Where the next key or value starts, from an offset between two of them.
    [[nodiscard]] std::size_t next_value(std::size_t at) const noexcept;
    /// The same in a packed array, from the start of the array or of an item.
    [[nodiscard]] std::size_t next_item(std::size_t at) const noexcept;

    SourceText source_;
    JsonNode root_;
    /// Siblings are adjacent; an object's keys and values alternate.
    std::vector<JsonNode> nodes_;
    std::vector<std::uint32_t> packed_;
    std::string strings_;
};

}  // namespace rastile
