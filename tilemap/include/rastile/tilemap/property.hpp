#pragma once
#include <rastile/raster/color.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rastile {

struct Property;

/// Custom properties in Tiled, or fields in LDtk, with their defaults applied.
///
/// A getter gives its fallback if there is no such property or it is null, and throws `wrong-type`
/// if it holds something else. Each costs the number of properties.
struct Properties : std::vector<Property> {
    using vector::vector;

    [[nodiscard]] bool get_bool(std::string_view name, bool fallback = false) const;
    /// An integer, or the id in a reference to a Tiled object.
    [[nodiscard]] std::int64_t get_int(std::string_view name, std::int64_t fallback = 0) const;
    /// A number or an integer.
    [[nodiscard]] double get_number(std::string_view name, double fallback = 0) const;
    /// A string, an enum's value, a file's path, or the iid in a reference to an LDtk entity.
    [[nodiscard]] std::string get_string(std::string_view name,
                                         std::string_view fallback = {}) const;
    [[nodiscard]] Color get_color(std::string_view name, Color fallback = transparent) const;
    /// The members of a record or a list, or else none. Valid for as long as these properties.
    [[nodiscard]] const Properties& get_members(std::string_view name) const;
};

enum class PropertyKind : std::uint8_t {
    null,
    boolean,
    integer,
    number,
    string,  ///< An enum's value too; `Property::type` then names the enum.
    color,
    file,       ///< A string: the path, resolved against the file that it was written in.
    reference,  ///< A Tiled object's id as an integer, or an LDtk entity's iid as a string.
    record,     ///< Named members: a Tiled class, or an LDtk point or tile.
    list,       ///< Members without names.
};

/// `value` holds the type that `kind` calls for.
struct Property {
    std::string name;
    PropertyKind kind = PropertyKind::null;
    std::string type;  ///< The name of its class or enum, if it has one.
    std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, Properties> value;
    int line = 0;  ///< In the file of its owner; 0 if it is inherited.
};

/// Null if there is none of that name. Valid until `properties` change.
[[nodiscard]] const Property* find_property(const Properties& properties, std::string_view name);

}  // namespace rastile
