#pragma once
#include <rastile/runtime/map_picture.hpp>

#include "command.hpp"

namespace rastile::cli {

/// The flags that say what a picture shows and how large it is. tmxrasterizer's keep their names.
void declare_picture(Command& command, PictureOptions& options);

}  // namespace rastile::cli
