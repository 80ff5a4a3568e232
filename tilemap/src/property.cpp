#include <rastile/core/diagnostic.hpp>
#include <rastile/tilemap/property.hpp>

#include <fmt/core.h>

#include <array>

#include "core/spelling.hpp"

namespace rastile {
namespace {

std::string held_type(const Property& property) {
    if (const auto* text = std::get_if<std::string>(&property.value))
        return "the string " + in_quotes(*text);
    constexpr std::array in_variant_order{"null",     "a bool",   "an integer",       "a number",
                                          "a string", "a colour", "a class or a list"};
    return in_variant_order[property.value.index()];
}

/// Null if the property is missing or null.
template <class Value>
const Value* held_value(const Property* property, std::string_view wanted) {
    if (property == nullptr || property->value.index() == 0) return nullptr;
    if (const auto* value = std::get_if<Value>(&property->value)) return value;
    const std::string line =
        property->line > 0 ? fmt::format(" on line {} of its file", property->line) : "";
    throw Error("wrong-type",
                fmt::format("the property {}{} is {}, not {}", in_quotes(property->name), line,
                            held_type(*property), wanted),
                "change its type in the editor, or read it as the type that it has");
}

}  // namespace

const Property* find_property(const Properties& properties, std::string_view name) {
    for (const Property& property : properties) {
        if (property.name == name) return &property;
    }
    return nullptr;
}

bool Properties::get_bool(std::string_view name, bool fallback) const {
    const auto* value = held_value<bool>(find_property(*this, name), "a bool");
    return value != nullptr ? *value : fallback;
}

std::int64_t Properties::get_int(std::string_view name, std::int64_t fallback) const {
    const auto* value = held_value<std::int64_t>(find_property(*this, name), "an integer");
    return value != nullptr ? *value : fallback;
}

double Properties::get_number(std::string_view name, double fallback) const {
    const Property* property = find_property(*this, name);
    if (property == nullptr) return fallback;
    if (const auto* whole = std::get_if<std::int64_t>(&property->value)) {
        return static_cast<double>(*whole);
    }
    const auto* value = held_value<double>(property, "a number");
    return value != nullptr ? *value : fallback;
}

std::string Properties::get_string(std::string_view name, std::string_view fallback) const {
    const auto* value = held_value<std::string>(find_property(*this, name), "a string");
    return value != nullptr ? *value : std::string(fallback);
}

Color Properties::get_color(std::string_view name, Color fallback) const {
    const auto* value = held_value<Color>(find_property(*this, name), "a colour");
    return value != nullptr ? *value : fallback;
}

const Properties& Properties::get_members(std::string_view name) const {
    static const Properties none;
    const auto* value = held_value<Properties>(find_property(*this, name), "a class or a list");
    return value != nullptr ? *value : none;
}

}  // namespace rastile
