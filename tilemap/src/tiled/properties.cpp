#include "tiled/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/number.hpp"
#include "core/spelling.hpp"

namespace rastile::tiled {
namespace {

/// In the order of `PropertyKind`.
constexpr std::array<std::string_view, 10> type_names{"",      "bool", "int",    "float", "string",
                                                      "color", "file", "object", "class", "list"};

std::string_view type_of_entry(const Node& entry) {
    if (entry.has("type")) return entry.text("type");
    return entry.json() ? "" : "string";
}

std::string_view custom_type_of_entry(const Node& entry) {
    return entry.text(entry.has("propertyType") ? "propertyType" : "propertytype");
}

bool is_whole(double number) {
    return std::abs(number) < 9e18 && std::trunc(number) == number;
}

std::string_view inferred_type(Json value) {
    switch (value.kind()) {
        case JsonKind::boolean: return "bool";
        case JsonKind::number: return is_whole(value.as_number()) ? "int" : "float";
        case JsonKind::array: return "list";
        case JsonKind::object: return "class";
        default: return "string";
    }
}

/// A value in JSON is put as XML would have it, so that one conversion serves both.
std::string scalar_text(const Node& node) {
    if (!node.json()) {
        return node.xml().attribute("value") ? std::string(node.text("value")) : node.content();
    }
    const Json value = *node.json();
    switch (value.kind()) {
        case JsonKind::boolean: return value.as_bool() ? "true" : "false";
        case JsonKind::number: return fmt::format("{}", value.as_number());
        case JsonKind::array: return "[...]";
        case JsonKind::object: return "{...}";
        default: return std::string(value.string_or());
    }
}

/// False if `text` is not of the property's kind.
bool convert_scalar(const std::string& text, Property& property) {
    if (property.kind == PropertyKind::boolean) {
        property.value = text == "true" || text == "1";
        return text == "true" || text == "1" || text == "false" || text == "0" || text.empty();
    }
    if (property.kind == PropertyKind::color) {
        const std::optional<Color> color = parse_color(text);
        if (color) property.value = *color;
        if (text.empty()) property.kind = PropertyKind::null;
        return color || text.empty();
    }
    const std::optional<double> number = text.empty() ? 0 : parse_number(text);
    if (!number || (property.kind != PropertyKind::number && !is_whole(*number))) return false;
    if (property.kind == PropertyKind::number) {
        property.value = *number;
    } else {
        property.value = static_cast<std::int64_t>(*number);
    }
    return true;
}

/// Of those with one name, Tiled keeps the last.
void drop_repeats(Properties& properties) {
    const auto out_of_order = [](const Property& a, const Property& b) { return a.name >= b.name; };
    if (std::adjacent_find(properties.begin(), properties.end(), out_of_order) ==
        properties.end()) {
        return;
    }
    std::map<std::string, std::size_t> places;
    Properties kept;
    for (Property& property : properties) {
        const std::size_t place = places.emplace(property.name, kept.size()).first->second;
        (place == kept.size() ? kept.emplace_back() : kept[place]) = std::move(property);
    }
    properties = std::move(kept);
}

class DepthGuard {
public:
    explicit DepthGuard(int& depth) : depth_(++depth) {}
    DepthGuard(const DepthGuard&) = delete;
    ~DepthGuard() { --depth_; }

private:
    int& depth_;
};

}  // namespace

PropertyReader::PropertyReader(Reading& reading, std::filesystem::path folder)
    : reading_(reading), folder_(std::move(folder)) {}

Properties PropertyReader::read(const Node& owner, ClassUse owner_class) {
    if (const std::optional<Json>& json = owner.json();
        json && (*json)["properties"].is(JsonKind::object)) {
        return read_keyed(owner.document(), (*json)["properties"], (*json)["propertytypes"]);
    }
    Properties properties;
    for (const Node& list : owner.json() ? std::vector{owner} : owner.children("properties", "")) {
        list.expect_elements({"property"}, reading_);
        for (const Node& entry : list.children("property", "properties")) {
            properties.push_back(read_entry(entry, find_type(owner_class)));
        }
    }
    drop_repeats(properties);
    return properties;
}

Properties PropertyReader::read_with_defaults(const Node& owner, ClassUse owner_class) {
    Properties properties = read(owner, owner_class);
    inherit_class(properties, owner_class, owner);
    return properties;
}

Properties PropertyReader::read_keyed(const Document& document, Json values, Json types) {
    std::map<std::string_view, std::string_view> stated_types;
    for (const Json type : types.members()) stated_types[type.key()] = type.as_string();
    Properties properties;
    for (const Json value : values.members()) {
        properties.push_back(
            read_value(value.key(), {{document, value}, stated_types[value.key()]}));
    }
    drop_repeats(properties);
    return properties;
}

Property PropertyReader::read_entry(const Node& entry, const CustomType* owner_class) {
    const std::string_view name = entry.text("name");
    const std::optional<Json>& json = entry.json();
    const StatedValue value{json ? Node(entry.document(), (*json)["value"]) : entry,
                            type_of_entry(entry), custom_type_of_entry(entry)};
    if (owner_class != nullptr && owner_class->members.contains(name) && !value.type.empty()) {
        const std::string_view declared = owner_class->members.at(name).text("type");
        if (declared != value.type) {
            reading_.warning(
                "property-type", entry.at("type"),
                fmt::format("the property {} has the type {}, but its class {} says {}",
                            in_quotes(name), in_quotes(value.type),
                            in_quotes(owner_class->definition.text("name")), in_quotes(declared)),
                "remove the property and set it again");
        }
    }
    Property property = read_value(name, value);
    property.line = entry.line();
    return property;
}

Property PropertyReader::read_value(std::string_view name, StatedValue value) {
    const DepthGuard guard(depth_);
    reading_.check_depth(depth_, value.node.at());
    if (const std::optional<Json>& json = value.node.json(); json && value.type.empty()) {
        value.type = inferred_type(*json);
    }
    Property property{std::string(name), PropertyKind::string, std::string(value.custom_type)};
    property.line = value.node.line();
    const auto known =
        std::find(type_names.begin() + 1, type_names.end(), value.type) - type_names.begin();
    if (known < std::ssize(type_names)) {
        property.kind = static_cast<PropertyKind>(known);
    } else {
        reading_.warning("property-type", value.node.at("type"),
                         fmt::format("the property {} has the unknown type {}", in_quotes(name),
                                     in_quotes(value.type)),
                         suggest(value.type, std::span(type_names).subspan(1)));
    }
    const std::optional<Json>& json = value.node.json();
    const bool has_its_form = !json || !*json || inferred_type(*json) == value.type;
    if (property.kind == PropertyKind::record && has_its_form) {
        property.value = read_record(value);
    } else if (property.kind == PropertyKind::list && has_its_form) {
        property.value = read_list(value.node);
    } else {
        read_scalar(value, property);
        check_enum(property, value.node);
    }
    return property;
}

Properties PropertyReader::read_record(const StatedValue& value) {
    const std::optional<Json>& json = value.node.json();
    if (!json) return read_with_defaults(value.node, {value.custom_type});
    // In JSON, only the class knows the types of the members.
    const CustomType* type = find_type({value.custom_type});
    Properties members;
    for (const Json member : json->members()) {
        StatedValue stated{{value.node.document(), member}};
        if (type != nullptr && type->members.contains(member.key())) {
            const Node& declared = type->members.at(member.key());
            stated.type = type_of_entry(declared);
            stated.custom_type = custom_type_of_entry(declared);
        }
        members.push_back(read_value(member.key(), stated));
    }
    drop_repeats(members);
    inherit_class(members, {value.custom_type}, value.node);
    return members;
}

Properties PropertyReader::read_list(const Node& node) {
    Properties items;
    const std::optional<Json>& json = node.json();
    if (!json) {
        for (const Node& item : node.children("item", ""))
            items.push_back(read_entry(item, nullptr));
        return items;
    }
    reading_.charge_bytes(std::ssize(json->items()) * std::int64_t{sizeof(Property)}, node.at());
    for (const Json item : json->items()) {
        const Node entry(node.document(), item);
        const bool is_typed = item.is(JsonKind::object) && item["type"].is(JsonKind::string);
        items.push_back(is_typed ? read_entry(entry, nullptr) : read_value({}, {entry}));
    }
    return items;
}

void PropertyReader::read_scalar(const StatedValue& value, Property& property) {
    std::string text = scalar_text(value.node);
    const Node& node = value.node;
    if (property.kind == PropertyKind::file && !text.empty() && text.find("://") == text.npos) {
        text =
            reading_.resolve_optional({text, node.document().folder(), node.at("value")}).string();
    }
    if (property.kind != PropertyKind::string && property.kind != PropertyKind::file) {
        const bool is_scalar = property.kind < PropertyKind::record;
        if (is_scalar && convert_scalar(text, property)) return;
        reading_.warning(
            "property-type", node.at("value"),
            fmt::format("the property {} has the type {}, but holds {}", in_quotes(property.name),
                        in_quotes(value.type), in_quotes(text)),
            "correct the value, or change the type");
        property.kind = PropertyKind::string;
    }
    property.value = std::move(text);
}

}  // namespace rastile::tiled
