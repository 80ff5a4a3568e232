#pragma once
#include <rastile/tilemap/property.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "tiled/node.hpp"

namespace rastile::tiled {

/// Roughly what a copy of it takes, in bytes.
[[nodiscard]] std::int64_t memory_of(const Property& property);

/// A property's value as it is written: XML has text or child elements, and JSON any value.
struct StatedValue {
    Node node;                     ///< The element, or the JSON value itself.
    std::string_view type;         ///< Such as `int`. Empty if it is to be inferred.
    std::string_view custom_type;  ///< The name of a class or an enum.
};

/// A class or an enum, as something names it. A project says what each class can be used as, and
/// two can share a name.
struct ClassUse {
    std::string_view name;
    std::string_view as = "property";  ///< A word of the project's `useAs`.
};

/// Reads custom properties, with the classes and enums of the project.
class PropertyReader {
public:
    /// The project is sought from `folder`, once a class or an enum is first named.
    PropertyReader(Reading& reading, std::filesystem::path folder);

    /// What `owner` itself states.
    [[nodiscard]] Properties read(const Node& owner, ClassUse owner_class = {});
    /// The same, with the defaults of its class.
    [[nodiscard]] Properties read_with_defaults(const Node& owner, ClassUse owner_class);
    /// The form of JSON before Tiled 1.2: an object of values, and one of their types.
    [[nodiscard]] Properties read_keyed(const Document& document, Json values, Json types);

    /// Adds each of `defaults` that `own` lacks. `owner` is where a limit is reported.
    void inherit(Properties& own, std::span<const Property> defaults, const Node& owner);
    void inherit_class(Properties& own, ClassUse owner_class, const Node& owner);

    /// Takes `project` as the project, and reports all that is wrong with its types.
    void check_project(std::unique_ptr<Document> project);

private:
    struct CustomType {
        Node definition;
        bool is_enum = false;
        bool being_read = false;
        std::optional<Properties> defaults;
        std::map<std::string_view, Node> members;
        std::map<std::string_view, std::size_t> enumerators;
        std::optional<std::set<std::string_view>> uses;  ///< Any, if the project does not say.
    };

    void open_project();
    void index_types();
    [[nodiscard]] CustomType* find_type(ClassUse use);
    [[nodiscard]] const Properties& defaults_of(CustomType& type);

    [[nodiscard]] Property read_entry(const Node& entry, const CustomType* owner_class);
    [[nodiscard]] Property read_value(std::string_view name, StatedValue value);
    [[nodiscard]] Properties read_record(const StatedValue& value);
    [[nodiscard]] Properties read_list(const Node& node);
    void read_scalar(const StatedValue& value, Property& property);
    void check_enum(const Property& property, const Node& node);

    Reading& reading_;
    std::filesystem::path folder_;
    bool project_sought_ = false;
    std::unique_ptr<Document> project_;
    std::multimap<std::string_view, CustomType> types_;
    int depth_ = 0;
};

}  // namespace rastile::tiled
