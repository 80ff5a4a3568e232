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
using Properties = std::vector<Property>;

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

struct Property {
    std::string name;
    PropertyKind kind = PropertyKind::null;
    std::string type;  ///< The name of its class or enum, if it has one.
    std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, Properties> value;
    int line = 0;
};

/// Null if there is none of that name.
[[nodiscard]] const Property* find_property(const Properties& properties, std::string_view name);

}  // namespace rastile
