#pragma once
#include <rastile/tilemap/map.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "tilemap/reading.hpp"
#include "validate/rules.hpp"

namespace rastile::validation {

/// Where an object's properties lead. It is valid for as long as the `Links`.
struct LinkEnd {
    const Map* map = nullptr;  ///< Null if the link is broken, or the map has errors of its own.
    const MapLayer* layer = nullptr;
    const MapObject* object = nullptr;  ///< Null if the link is broken, or names only a map.
    std::string problem;                ///< Why it is broken. Empty if it is not.
    std::string remedy;
};

/// Follows the links out of one input, and loads each map that they name once.
class Links {
public:
    Links(const World& world, Reading& reading) : world_(world), reading_(reading) {}

    /// The input whose maps are being checked.
    [[nodiscard]] const World& world() const noexcept { return world_; }
    [[nodiscard]] LinkEnd follow(const Map& from, const MapObject& object, const LinkRule& rule);

private:
    struct Target {
        const MapLayer* layer;
        const MapObject* object;
    };
    /// A map's objects by name, by id and by iid.
    using Directory = std::map<std::string, Target>;

    void find_map(const Map& from, const Property& property, LinkEnd& end);
    void find_object(const Property& property, LinkEnd& end);
    [[nodiscard]] std::optional<std::filesystem::path> find_file(const Map& from,
                                                                 const Property& property);

    const World& world_;
    Reading& reading_;
    std::map<std::string, const Map*> own_maps_;                   ///< By name and by iid.
    std::map<std::filesystem::path, std::optional<World>> files_;  ///< Empty if it has errors.
    std::map<const Map*, Directory> directories_;
};

/// Whether a property has been given a value: it is not null, empty or a reference to nothing.
[[nodiscard]] bool is_filled_in(const Property* property);

}  // namespace rastile::validation
