#include "shown_world.hpp"

#include <cmath>
#include <utility>

namespace rastile::run {
namespace {

Point middle_of(Rect area) {
    return {area.x + area.width / 2, area.y + area.height / 2};
}

}  // namespace

ShownWorld::ShownWorld(Scene& scene, std::shared_ptr<const World> world,
                       MapPlacementOptions options)
    : scene_(scene), world_(std::move(world)) {
    const std::vector<Map>& maps = world_->maps;
    if (maps.empty()) {
        throw Error("empty-picture", "the file holds no map", "add one in the editor",
                    {world_->file.string()});
    }
    for (const Map& map : maps) {
        if (map.world_name != maps[0].world_name || map.depth != maps[0].depth) continue;
        options.position = maps.size() > 1 ? map.position : Point{};
        options.content.background = map.editor == Editor::ldtk;
        parts_.push_back({&map, options.position, place_map(scene, map, options)});
        bounds_ = bounds_.united(map_bounds(map).moved(options.position));
    }
}

ShownWorld::~ShownWorld() {
    for (const Part& part : parts_) remove_map(scene_, part.placed);
}

Point ShownWorld::centre() const {
    const Point middle = middle_of(bounds_);
    Point nearest = middle;
    double least = HUGE_VAL;
    for (const Part& part : parts_) {
        const Rect area = map_bounds(*part.map).moved(part.position);
        if (area.contains(middle)) return middle;
        const Vec2 way = to_vec2(middle_of(area) - middle);
        if (const double distance = way.x * way.x + way.y * way.y; distance < least) {
            least = distance;
            nearest = middle_of(area);
        }
    }
    return nearest;
}

Color ShownWorld::background() const {
    const Map& map = *parts_.front().map;
    return map.editor == Editor::tiled ? map.background.value_or(black) : black;
}

}  // namespace rastile::run
