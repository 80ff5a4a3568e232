#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/spelling.hpp"
#include "tiled/properties.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::tiled {
namespace {

void mark_inherited(Property& property) {
    property.line = 0;
    if (auto* members = std::get_if<Properties>(&property.value)) {
        for (Property& member : *members) mark_inherited(member);
    }
}

}  // namespace

std::int64_t memory_of(const Property& property) {
    auto bytes =
        static_cast<std::int64_t>(sizeof property + property.name.size() + property.type.size());
    if (const auto* text = std::get_if<std::string>(&property.value)) bytes += std::ssize(*text);
    if (const auto* members = std::get_if<Properties>(&property.value)) {
        for (const Property& member : *members) bytes += memory_of(member);
    }
    return bytes;
}

void PropertyReader::open_project() {
    project_sought_ = true;
    const std::filesystem::path& named = reading_.options().project;
    const auto is_project = [](std::string_view name) { return name.ends_with(".tiled-project"); };
    const std::filesystem::path file =
        named.empty() ? find_nearest(reading_.files(), folder_, is_project) : named;
    if (file.empty()) return;
    try {
        project_ = std::make_unique<Document>(reading_.read(file));
        index_types();
        reading_.add_dependency(file);
    } catch (const Error& error) {
        types_.clear();
        // The map does not name its project, so a broken one must not stop it from loading.
        if (!named.empty()) return reading_.record(error);
        const Diagnostic& cause = error.diagnostics().front();
        reading_.warning(
            "bad-project", [&] { return cause.where; },
            "the project's classes and enums are not applied: " + cause.message, cause.remedy);
    }
}

void PropertyReader::index_types() {
    for (const Node& definition : project_->root().children("", "propertyTypes")) {
        CustomType type{definition, definition.choice("type", {"enum", "class"}) == 0};
        for (const Node& member : definition.children("", "members")) {
            type.members.emplace(member.text("name"), member);
        }
        if (const std::optional<Json>& json = definition.json()) {
            for (const Json word : (*json)["values"].items()) {
                type.enumerators.emplace(word.as_string(), type.enumerators.size());
            }
            if ((*json)["useAs"] && !type.is_enum) {
                std::set<std::string_view>& uses = type.uses.emplace();
                for (const Json use : (*json)["useAs"].items()) uses.insert(use.as_string());
            }
        }
        types_.emplace(definition.text("name"), std::move(type));
    }
}

void PropertyReader::check_project(std::unique_ptr<Document> project) {
    project_sought_ = true;
    project_ = std::move(project);
    index_types();
    for (auto& [name, type] : types_) (void)defaults_of(type);
}

PropertyReader::CustomType* PropertyReader::find_type(ClassUse use) {
    if (use.name.empty()) return nullptr;
    if (!project_sought_) open_project();
    for (auto [found, end] = types_.equal_range(use.name); found != end; ++found) {
        const auto& uses = found->second.uses;
        if (!uses || uses->contains(use.as)) return &found->second;
    }
    return nullptr;
}

const Properties& PropertyReader::defaults_of(CustomType& type) {
    static const Properties none;
    if (type.defaults) return *type.defaults;
    if (std::exchange(type.being_read, true)) {
        reading_.fault("reference-loop", type.definition.at("name"),
                       fmt::format("the class {} has itself as a member",
                                   in_quotes(type.definition.text("name"))),
                       "remove the member that leads back to it");
        return none;
    }
    Properties defaults;
    for (const Node& member : type.definition.children("", "members")) {
        reading_.attempt([&] { defaults.push_back(read_entry(member, nullptr)); });
    }
    return type.defaults.emplace(std::move(defaults));
}

void PropertyReader::inherit(Properties& own, std::span<const Property> defaults,
                             const Node& owner) {
    if (defaults.empty()) return;
    own.reserve(own.size() + defaults.size());
    std::set<std::string_view> stated;
    for (const Property& property : own) stated.insert(property.name);
    for (const Property& property : defaults) {
        if (stated.contains(property.name)) continue;
        reading_.charge_bytes(memory_of(property), owner.at());
        mark_inherited(own.emplace_back(property));
    }
}

void PropertyReader::inherit_class(Properties& own, ClassUse owner_class, const Node& owner) {
    if (CustomType* type = find_type(owner_class)) inherit(own, defaults_of(*type), owner);
}

void PropertyReader::check_enum(const Property& property, const Node& node) {
    const CustomType* type = find_type({property.type});
    if (type == nullptr || !type->is_enum) return;
    const auto report = [&](const std::string& value, std::string remedy) {
        reading_.warning("property-enum", node.at("value"),
                         fmt::format("the property {} is {}, which the enum {} does not have",
                                     in_quotes(property.name), value, in_quotes(property.type)),
                         std::move(remedy));
    };
    const bool are_flags = type->definition.flag("valuesAsFlags");
    if (const auto* number = std::get_if<std::int64_t>(&property.value)) {
        const std::int64_t count = std::ssize(type->enumerators);
        const auto end = are_flags ? std::int64_t{1} << std::min<std::int64_t>(count, 62) : count;
        if (*number >= 0 && *number < end) return;
        report(std::to_string(*number), fmt::format("give a number from 0 to {}", end - 1));
    } else if (const auto* text = std::get_if<std::string>(&property.value)) {
        for (std::string_view rest = *text; !rest.empty();) {
            const std::string_view word = are_flags ? rest.substr(0, rest.find(',')) : rest;
            rest.remove_prefix(std::min(word.size() + 1, rest.size()));
            if (type->enumerators.contains(word)) continue;
            constexpr std::size_t most_compared = 200;
            std::vector<std::string_view> known;
            for (const auto& entry : type->enumerators) {
                if (known.size() == most_compared) break;
                known.push_back(entry.first);
            }
            return report(in_quotes(word), suggest(word, known));
        }
    }
}

}  // namespace rastile::tiled
