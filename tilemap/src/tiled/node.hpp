#pragma once
#include <pugixml.hpp>

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/json.hpp"
#include "tilemap/reading.hpp"

namespace rastile::tiled {

class Document;

/// An XML element or a JSON object, so that one reader serves both of Tiled's syntaxes. A *field*
/// is an attribute or a member. As in Tiled, a number can be written as a string, and an empty one
/// counts as missing. Tiled makes something of almost any value, so most getters report a `fault`
/// and give what Tiled would take. The `strict` ones throw `wrong-type` or `bad-value`.
class Node {
public:
    Node(const Document& document, pugi::xml_node element)
        : document_(&document), element_(element) {}
    Node(const Document& document, Json object) : document_(&document), json_(object) {}

    [[nodiscard]] const Document& document() const noexcept { return *document_; }
    /// Null in JSON.
    [[nodiscard]] pugi::xml_node xml() const noexcept { return element_; }
    /// Empty in XML.
    [[nodiscard]] const std::optional<Json>& json() const noexcept { return json_; }
    /// For the few fields whose names differ.
    [[nodiscard]] const char* spelled(const char* in_xml, const char* in_json) const noexcept {
        return json_ ? in_json : in_xml;
    }

    [[nodiscard]] bool has(const char* field) const;
    /// Throws if it is missing.
    const Node& require(const char* field) const;
    [[nodiscard]] std::string_view text(const char* field) const;
    [[nodiscard]] double number(const char* field, double fallback = 0) const;
    [[nodiscard]] std::int64_t integer64(const char* field, std::int64_t fallback,
                                         std::int64_t lowest, std::int64_t highest) const;
    [[nodiscard]] int integer(const char* field, int fallback = 0, int lowest = -max_coordinate,
                              int highest = max_coordinate) const {
        return static_cast<int>(integer64(field, fallback, lowest, highest));
    }
    /// For a number that nothing can be drawn without.
    [[nodiscard]] int strict_integer(const char* field, int fallback = 0,
                                     int lowest = -max_coordinate,
                                     int highest = max_coordinate) const;
    /// A gid. JSON can have it as a signed number.
    [[nodiscard]] Tile gid(const char* field) const;
    [[nodiscard]] bool flag(const char* field, bool fallback = false) const;
    /// The enumerator whose value is the word's place in `words`. The first, if it is missing.
    template <class Enum = std::size_t>
    [[nodiscard]] Enum choice(const char* field, std::span<const std::string_view> words) const {
        return static_cast<Enum>(index_of(field, words, false));
    }
    template <class Enum = std::size_t>
    [[nodiscard]] Enum choice(const char* field,
                              std::initializer_list<std::string_view> words) const {
        return choice<Enum>(field, std::span(words.begin(), words.size()));
    }
    [[nodiscard]] std::size_t strict_choice(const char* field,
                                            std::initializer_list<std::string_view> words) const {
        return index_of(field, std::span(words.begin(), words.size()), true);
    }
    /// Tiled ignores a colour that it cannot read, so that is only a warning.
    [[nodiscard]] std::optional<Color> color(const char* field, Reading& reading) const;

    [[nodiscard]] std::optional<Node> child(const char* name) const;
    [[nodiscard]] std::vector<Node> children(const char* element, const char* json_array) const;
    /// The text inside an XML element.
    [[nodiscard]] std::string content() const;
    /// Warns of each XML child element that is not `known`.
    void expect_elements(std::initializer_list<std::string_view> known, Reading& reading) const;

    [[nodiscard]] int line() const noexcept;
    /// The place of a field; or of the node, if the field is null or missing.
    [[nodiscard]] Location where(const char* field = nullptr) const;
    /// Valid for as long as this handle.
    [[nodiscard]] Locator at(const char* field = nullptr) const {
        return [this, field] { return where(field); };
    }
    /// The file that a field names.
    [[nodiscard]] FileReference reference(const char* field) const;
    [[noreturn]] void fail(const char* field, std::string code, std::string message,
                           std::string remedy) const;

    /// Reports a `Reading::fault`. It throws instead if `strict`, or if there is no reading.
    void fault(const char* field, std::string code, std::string message, std::string remedy,
               bool strict = false) const;

private:
    [[nodiscard]] std::size_t index_of(const char* field, std::span<const std::string_view> words,
                                       bool strict) const;
    /// Empty if it is missing, or no number.
    [[nodiscard]] std::optional<double> any_number(const char* field, bool strict = false) const;
    [[nodiscard]] std::int64_t whole_number(const char* field, std::int64_t fallback,
                                            std::int64_t lowest, std::int64_t highest,
                                            bool strict) const;

    const Document* document_;
    pugi::xml_node element_;
    std::optional<Json> json_;
};

/// A parsed file of Tiled's, in either syntax. It is for one thread.
class Document {
public:
    /// Throws as `ParsedFile::check` does. Faults go to `reading`, which must outlive it.
    explicit Document(ParsedFile file, Reading* reading = nullptr);

    [[nodiscard]] Node root() const;
    [[nodiscard]] const SourceText& source() const { return file_.source(); }
    [[nodiscard]] const std::filesystem::path& folder() const noexcept { return folder_; }

private:
    friend class Node;

    /// Empty if there is none. An object is asked for some twenty, most of which it lacks, so the
    /// latest element's are kept at hand.
    [[nodiscard]] std::string_view attribute(pugi::xml_node element, const char* name) const;

    ParsedFile file_;
    Reading* reading_;
    mutable std::set<std::string> spelled_out_;  ///< Numbers that stand where text belongs.
    std::filesystem::path folder_;
    mutable const pugi::xml_node_struct* listed_ = nullptr;
    mutable std::vector<std::pair<const char*, const char*>> attributes_;
};

}  // namespace rastile::tiled
