#include "world_parts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/path_pattern.hpp"
#include "core/spelling.hpp"
#include "core/utf8.hpp"
#include "runtime/spread_worlds.hpp"

namespace rastile::cli {
namespace {

/// Makes file names that every system allows, and tells apart.
class PartNames {
public:
    std::string take(std::string wanted) {
        constexpr std::size_t longest = 120;
        std::size_t length = std::min(wanted.size(), longest);
        while (length > 0 && (wanted[length] & 0xC0) == 0x80) --length;
        wanted.resize(length);
        const auto is_forbidden = [](unsigned char letter) {
            return letter < ' ' || letter == 127 ||
                   std::string_view(R"(/\:*?"<>|)").find(static_cast<char>(letter)) !=
                       std::string_view::npos;
        };
        std::ranges::replace_if(wanted, is_forbidden, '-');
        const std::string stem = lower_case(wanted.substr(0, wanted.find('.')));
        for (const char* const unfit : {"", "con", "prn", "aux", "nul", "com[0-9]", "lpt[0-9]"}) {
            if (matches_glob(unfit, stem)) wanted.insert(0, 1, '_');
        }
        std::string name = wanted;
        for (int& copy = copies_[fold_case(wanted)]; !taken_.insert(fold_case(name)).second;) {
            name = wanted + '-' + std::to_string(++copy + 1);
        }
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> copies_;
};

/// A layer's path, and how many of that path come before it in its map.
using LayerKey = std::pair<std::string, int>;

std::vector<LayerKey> layer_keys(const Map& map) {
    std::map<std::string, int> seen;
    std::vector<LayerKey> keys;
    for (const MapLayer& layer : map.layers) keys.emplace_back(layer.path(), seen[layer.path()]++);
    return keys;
}

}  // namespace

void for_each_level(const World& world, const PartVisitor& visit) {
    PartNames names;
    for (const Map& map : world.maps) {
        visit(names.take(map.world_name.empty() ? map.name : map.world_name + '-' + map.name),
              {world.file, {map}, world.properties, world.dependencies});
    }
}

void for_each_layer(const World& world, const MapContent& content, const PartVisitor& visit) {
    PartNames names;
    std::set<LayerKey> done;
    for (const Map& map : world.maps) {
        const std::vector<LayerKey> keys = layer_keys(map);
        for (std::size_t n = 0; n < keys.size(); ++n) {
            if (!shows_layer(content, map.layers[n]) || !done.insert(keys[n]).second) continue;
            World part = world;
            for (Map& one : part.maps) {
                const std::vector<LayerKey> own = layer_keys(one);
                for (std::size_t i = 0; i < own.size(); ++i) {
                    one.layers[i].visible =
                        own[i] == keys[n] && shows_layer(content, one.layers[i]);
                }
            }
            visit(names.take(keys[n].first), std::move(part));
        }
    }
}

}  // namespace rastile::cli
