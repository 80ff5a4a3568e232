#include <rastile/runtime/map_picture.hpp>

int main() {
    rastile::MapPicture picture("golden/suite/inputs/village.tmj", {.fit_size = 128});
    const rastile::Image thumbnail = picture.image();
    return thumbnail.width() == 128 ? 0 : 1;
}
