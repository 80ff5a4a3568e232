#include "ldtk/fields.hpp"

#include <fmt/core.h>

#include "core/spelling.hpp"

namespace rastile::ldtk {
namespace {

bool is_whole(Json value) {
    constexpr double largest_exact = 9e15;
    if (!value.is(JsonKind::number)) return false;
    const double number = value.as_number();
    return number > -largest_exact && number < largest_exact &&
           static_cast<double>(static_cast<std::int64_t>(number)) == number;
}

/// Reads the values of one field.
class FieldReader {
public:
    FieldReader(std::string_view name, const Definitions& definitions, Reading& reading)
        : name_(name), definitions_(definitions), reading_(reading) {}

    Property read(std::string_view type, Json value) {
        Property property{.line = value.line()};
        if (value && !read_into(property, type, value)) {
            reading_.warning("property-type", at(value),
                             fmt::format("the field {} holds a value that is not of the type {}",
                                         in_quotes(name_), in_quotes(type)),
                             "set the field again in LDtk");
        }
        return property;
    }

private:
    /// False if the value does not suit the type.
    bool read_into(Property& property, std::string_view type, Json value) {
        const auto set = [&](PropertyKind kind, auto held) {
            property.kind = kind;
            property.value = std::move(held);
            return true;
        };
        if (type.starts_with("Array<") && type.ends_with('>')) {
            if (!value.is(JsonKind::array)) return false;
            Properties items;
            for (const Json item : value.items()) {
                items.push_back(read(type.substr(6, type.size() - 7), item));
            }
            return set(PropertyKind::list, std::move(items));
        }
        if (type == "Int") return is_whole(value) && set(PropertyKind::integer, value.as_int64());
        if (type == "Float") {
            return value.is(JsonKind::number) && set(PropertyKind::number, value.as_number());
        }
        if (type == "Bool") {
            return value.is(JsonKind::boolean) && set(PropertyKind::boolean, value.as_bool());
        }
        if (type == "EntityRef") {
            return value.is(JsonKind::object) && value["entityIid"].is(JsonKind::string) &&
                   set(PropertyKind::reference, text_of(value["entityIid"]));
        }
        if (type == "Point" || type == "Tile") {
            property.type = type;
            return value.is(JsonKind::object) && set(PropertyKind::record, read_members(value));
        }
        if (!value.is(JsonKind::string)) return false;
        if (type == "Color") {
            const std::optional<Color> color = parse_color(value.as_string());
            return color && set(PropertyKind::color, *color);
        }
        if (type == "FilePath" && !value.as_string().empty()) {
            return set(PropertyKind::file,
                       reading_.resolve_optional(definitions_.file(value)).string());
        }
        if (const std::size_t dot = type.find("Enum."); dot != std::string_view::npos) {
            property.type = type.substr(dot + 5);
            check_enum(property.type, value);
        }
        return set(PropertyKind::string, text_of(value));
    }

    Properties read_members(Json record) {
        Properties members;
        for (const Json member : record.members()) {
            members.push_back(read("Int", member));
            members.back().name = member.key();
        }
        return members;
    }

    void check_enum(std::string_view name, Json value) {
        const std::set<std::string_view>* known = definitions_.enum_values(name);
        if (known == nullptr || known->contains(value.as_string())) return;
        reading_.warning(
            "property-enum", at(value),
            fmt::format("the field {} is {}, which the enum {} lacks", in_quotes(name_),
                        in_quotes(value.as_string()), in_quotes(name)),
            suggest(value.as_string(),
                    std::vector<std::string_view>(known->begin(), known->end())));
    }

    std::string_view name_;
    const Definitions& definitions_;
    Reading& reading_;
};

}  // namespace

std::optional<Color> color_of(Json value, Reading& reading) {
    if (!value) return std::nullopt;
    const std::optional<Color> color = parse_color(value.as_string());
    if (!color) {
        reading.warning("bad-color", at(value), in_quotes(value.as_string()) + " is not a colour",
                        "write it as #RRGGBB");
    }
    return color;
}

Properties read_fields(Json owner, const Definitions& definitions, Reading& reading) {
    Properties fields;
    for (const Json field : owner["fieldInstances"].items()) {
        reading.attempt([&] {
            const std::string_view name = field["__identifier"].as_string();
            fields.push_back(FieldReader(name, definitions, reading)
                                 .read(field["__type"].as_string(), field["__value"]));
            fields.back().name = name;
        });
    }
    return fields;
}

}  // namespace rastile::ldtk
