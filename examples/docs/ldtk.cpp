#include <rastile/tilemap/map.hpp>

#include <iostream>

using namespace rastile;

int main() {
    const World world = load_world("examples/adventure/assets/rainbell.ldtk");
    const Map& village = *world.find_map("Fernhollow");
    for (const MapObject* door : village.objects_of_class("Door")) {
        const auto [level, other_side] = world.find_entity(door->properties.get_string("to"));
        std::cout << "the door at x = " << door->box().x << " leads to " << level->name << '\n';
    }
    return village.objects_of_class("Door").empty() ? 1 : 0;
}
