#include <rastile/tilemap/map.hpp>

#include <iostream>

int main() {
    using namespace rastile;
    int locked_doors = 0;

    const Map map = load_map("examples/docs/maps/cellar.tmx");
    for (const MapObject* door : map.objects_of_class("door")) {
        if (!door->properties.get_bool("locked")) continue;
        const MapObject* lever = map.find_object(door->properties.get_int("opened_by"));
        if (lever == nullptr) continue;
        const Vec2 place = map.to_pixels(lever->position);
        std::cout << door->name << " opens from " << place.x << ", " << place.y << '\n';
        ++locked_doors;
    }

    try {
        Diagnostics warnings;
        const World world = load_world("no such.world", {.warnings = &warnings});
    } catch (const Error& error) {
        for (const Diagnostic& found : error.diagnostics()) std::cout << to_string(found) << '\n';
    }
    return locked_doors == 1 ? 0 : 1;
}
