#pragma once
#include <rastile/raster/color.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rastile {

struct Property;

/// Tiled's custom properties or LDtk's fields, with their defaults applied.
///
/// A getter returns `fallback` if the property is missing or null, and throws `wrong-type` if it
/// has another type. Each does a linear search.
struct Properties : std::vector<Property> {
    using vector::vector;

    [[nodiscard]] bool get_bool(std::string_view name, bool fallback = false) const;
    /// Reads an integer, or the id in a Tiled object reference.
    [[nodiscard]] std::int64_t get_int(std::string_view name, std::int64_t fallback = 0) const;
    /// Reads a float or an integer.
    [[nodiscard]] double get_number(std::string_view name, double fallback = 0) const;
    /// Reads a string, an enum value, a file path, or the iid in an LDtk entity reference.
    [[nodiscard]] std::string get_string(std::string_view name,
                                         std::string_view fallback = {}) const;
    [[nodiscard]] Color get_color(std::string_view name, Color fallback = transparent) const;
    /// The members of a record or a list; otherwise empty. Valid as long as these properties exist.
    [[nodiscard]] const Properties& get_members(std::string_view name) const;
};

enum class PropertyKind : std::uint8_t {
    null,
    boolean,
    integer,
    number,
    string,  ///< Also used for an enum value; `Property::type` then names the enum.
    color,
    file,       ///< A path as a string, resolved relative to the file that contains it.
    reference,  ///< A Tiled object's id as an integer, or an LDtk entity's iid as a string.
    record,     ///< Named members: a Tiled class, or an LDtk point or tile.
    list,       ///< Members without names.
};

/// One custom property. `kind` says which type `value` holds.
struct Property {
    std::string name;
    PropertyKind kind = PropertyKind::null;
    std::string type;  ///< The name of its class or enum, if it has one.
    std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, Properties> value;
    int line = 0;  ///< Its line in its owner's file; 0 if it is inherited.
};

/// Finds a property by name, or returns null. Valid until `properties` is modified.
[[nodiscard]] const Property* find_property(const Properties& properties, std::string_view name);

}  // namespace rastile
