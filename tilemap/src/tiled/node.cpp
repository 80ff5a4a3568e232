#include "tiled/node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/number.hpp"
#include "core/spelling.hpp"

namespace rastile::tiled {
namespace {

bool is_character_data(pugi::xml_node node) {
    return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

}  // namespace

bool Node::has(const char* field) const {
    if (!json_) return !document_->attribute(element_, field).empty();
    const Json value = (*json_)[field];
    return value && !(value.is(JsonKind::string) && value.as_string().empty());
}

const Node& Node::require(const char* field) const {
    if (has(field)) return *this;
    fail(field, "missing-key", in_quotes(field) + " is missing",
         "add it, or save the file again from Tiled");
}

std::string_view Node::text(const char* field) const {
    if (!json_) return document_->attribute(element_, field);
    const Json value = (*json_)[field];
    if (!value || value.is(JsonKind::string)) return value.string_or();
    fault(field, "wrong-type", in_quotes(field) + " is not text", "put it in double quotes");
    if (value.is(JsonKind::boolean)) return value.as_bool() ? "true" : "false";
    if (!value.is(JsonKind::number)) return {};
    return *document_->spelled_out_.insert(fmt::format("{}", value.as_number())).first;
}

std::optional<double> Node::any_number(const char* field, bool strict) const {
    if (json_) {
        const Json value = (*json_)[field];
        if (value.is(JsonKind::number)) return value.as_number();
        if (value && !value.is(JsonKind::string)) {
            fault(field, "wrong-type", in_quotes(field) + " is not a number", "write digits",
                  strict);
            if (!value.is(JsonKind::boolean)) return std::nullopt;
            return value.as_bool() ? 1 : 0;
        }
    }
    const std::string_view written = text(field);
    if (written.empty()) return std::nullopt;
    if (const std::optional<double> value = parse_number(written)) return value;
    fault(field, "wrong-type",
          fmt::format("{} is {}, which is not a number", in_quotes(field), in_quotes(written)),
          "write digits, with a full stop before any fraction", strict);
    return std::nullopt;
}

double Node::number(const char* field, double fallback) const {
    const double value = any_number(field).value_or(fallback);
    if (std::abs(value) <= max_coordinate) return value;
    fault(field, "bad-value", fmt::format("{} cannot be {}", in_quotes(field), value),
          fmt::format("give a number from {} to {}", -max_coordinate, max_coordinate));
    return std::clamp<double>(value, -max_coordinate, max_coordinate);
}

std::int64_t Node::whole_number(const char* field, std::int64_t fallback, std::int64_t lowest,
                                std::int64_t highest, bool strict) const {
    const std::optional<double> stated = any_number(field, strict);
    if (!stated) return fallback;
    const double value = *stated;
    const bool fits = value >= static_cast<double>(lowest) && value <= static_cast<double>(highest);
    if (fits && std::trunc(value) == value) return static_cast<std::int64_t>(value);
    fault(field, "bad-value", fmt::format("{} cannot be {}", in_quotes(field), value),
          fmt::format("give a whole number from {} to {}", lowest, highest), strict);
    // Tiled rounds a fraction in JSON, and takes one in XML for no number at all.
    return fits && json_ ? std::llround(value) : fallback;
}

std::int64_t Node::integer64(const char* field, std::int64_t fallback, std::int64_t lowest,
                             std::int64_t highest) const {
    return whole_number(field, fallback, lowest, highest, false);
}

int Node::strict_integer(const char* field, int fallback, int lowest, int highest) const {
    return static_cast<int>(whole_number(field, fallback, lowest, highest, true));
}

Tile Node::gid(const char* field) const {
    const std::int64_t value = integer64(field, 0, json_ ? INT32_MIN : 0, UINT32_MAX);
    if (value < 0) {
        fault(field, "bad-value", fmt::format("the gid {} is written with a sign", value),
              fmt::format("write it as {}", static_cast<Tile>(value)));
    }
    return static_cast<Tile>(value);
}

bool Node::flag(const char* field, bool fallback) const {
    if (!has(field)) return fallback;
    if (json_ && (*json_)[field].is(JsonKind::boolean)) return (*json_)[field].as_bool();
    if (!json_ || (*json_)[field].is(JsonKind::string)) {
        if (text(field) == "true" || text(field) == "false") return text(field) == "true";
    }
    return any_number(field).value_or(fallback ? 1 : 0) != 0.0;
}

std::size_t Node::index_of(const char* field, std::span<const std::string_view> words,
                           bool strict) const {
    if (!has(field)) return 0;
    const std::string_view word = text(field);
    const auto found = std::find(words.begin(), words.end(), word);
    if (found != words.end()) return found - words.begin();
    fault(field, "bad-value", fmt::format("{} cannot be {}", in_quotes(field), in_quotes(word)),
          suggest(word, words), strict);
    return 0;
}

std::optional<Color> Node::color(const char* field, Reading& reading) const {
    if (!has(field)) return std::nullopt;
    std::string written(text(field));
    const bool is_key = std::string_view(field).starts_with("trans");
    if (is_key && !written.starts_with('#')) written.insert(0, 1, '#');
    if (written.size() == 4) {
        written = {written[0], written[1], written[1], written[2],
                   written[2], written[3], written[3]};
    }
    const std::optional<Color> value = parse_color(written);
    if (!value) {
        reading.warning("bad-color", at(field),
                        fmt::format("{} is {}, which is not a colour and is ignored",
                                    in_quotes(field), in_quotes(text(field))),
                        "write #RRGGBB or #AARRGGBB");
    }
    return value;
}

std::optional<Node> Node::child(const char* name) const {
    if (json_) {
        const Json value = (*json_)[name];
        if (value) return Node(*document_, value.require(JsonKind::object));
    } else if (const pugi::xml_node element = element_.child(name)) {
        return Node(*document_, element);
    }
    return std::nullopt;
}

std::vector<Node> Node::children(const char* element, const char* json_array) const {
    std::vector<Node> nodes;
    if (json_) {
        for (const Json item : (*json_)[json_array].items()) {
            nodes.emplace_back(*document_, item.require(JsonKind::object));
        }
    }
    for (pugi::xml_node item = element_.child(element); item; item = item.next_sibling(element)) {
        nodes.emplace_back(*document_, item);
    }
    return nodes;
}

std::string Node::content() const {
    std::string joined;
    for (const pugi::xml_node part : element_) {
        if (is_character_data(part)) joined += part.value();
    }
    return joined;
}

void Node::expect_elements(std::initializer_list<std::string_view> known, Reading& reading) const {
    for (pugi::xml_node part = element_.first_child(); part; part = part.next_sibling()) {
        const Node node(*document_, part);
        if (is_character_data(part)) {
            // Half of a resolved conflict is well-formed XML.
            const std::string_view stray = part.value();
            if (stray.find("=======") == stray.npos && stray.find(">>>>>>>") == stray.npos)
                continue;
            if (auto damage = document_->source().damage()) throw Error(Diagnostics{*damage});
        } else if (std::find(known.begin(), known.end(), std::string_view(part.name())) ==
                   known.end()) {
            reading.warning(
                "unknown-element", node.at(),
                fmt::format("the element {} is not one that belongs in {}, and is ignored",
                            in_quotes(part.name()), in_quotes(element_.name())),
                suggest(part.name(), known));
        }
    }
}

int Node::line() const noexcept {
    return json_ ? json_->line() : document_->source().line_at(element_.offset_debug());
}

Location Node::where(const char* field) const {
    if (json_) {
        return (field != nullptr && json_->is(JsonKind::object) ? (*json_)[field] : *json_).where();
    }
    // Names stay where they are in the parser's copy of the text.
    const pugi::xml_attribute attribute = element_.attribute(field != nullptr ? field : "");
    const std::ptrdiff_t along = attribute ? attribute.name() - element_.name() : -1;
    return document_->source().locate(element_.offset_debug() + along);
}

FileReference Node::reference(const char* field) const {
    return {text(field), document_->folder(), at(field)};
}

void Node::fail(const char* field, std::string code, std::string message,
                std::string remedy) const {
    throw Error(std::move(code), std::move(message), std::move(remedy), where(field));
}

void Node::fault(const char* field, std::string code, std::string message, std::string remedy,
                 bool strict) const {
    Reading* const reading = document_->reading_;
    if (strict || reading == nullptr)
        fail(field, std::move(code), std::move(message), std::move(remedy));
    reading->fault(std::move(code), at(field), std::move(message), std::move(remedy));
}

Document::Document(ParsedFile file, Reading* reading)
    : file_(std::move(file)),
      reading_(reading),
      folder_(std::filesystem::path(source().file()).parent_path()) {
    const std::size_t start = source().text().find_first_not_of(" \t\r\n");
    if (start != std::string::npos && source().text().find_first_of("<{/") != start)
        throw source().syntax_error(start, "this is neither XML nor a JSON object");
    file_.check();
    if (file_.xml() == nullptr) file_.json().require(JsonKind::object);
}

std::string_view Document::attribute(pugi::xml_node element, const char* name) const {
    if (element.internal_object() != listed_) {
        listed_ = element.internal_object();
        attributes_.clear();
        for (pugi::xml_attribute one = element.first_attribute(); one; one = one.next_attribute()) {
            attributes_.emplace_back(one.name(), one.value());
        }
    }
    for (const auto& [key, value] : attributes_) {
        if (*key == *name && std::strcmp(key, name) == 0) return value;
    }
    return "";
}

Node Document::root() const {
    return file_.xml() != nullptr ? Node(*this, file_.xml()->document_element())
                                  : Node(*this, file_.json());
}

}  // namespace rastile::tiled
