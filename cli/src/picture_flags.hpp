#pragma once
#include <rastile/runtime/map_picture.hpp>

#include "common_options.hpp"

namespace rastile::cli {

/// The flags that say what a picture shows and how large it is. tmxrasterizer's keep their names.
class PictureFlags {
public:
    void declare(Command& command);
    /// Throws `bad-argument`.
    [[nodiscard]] PictureOptions options() const;

private:
    void declare_content(Command& command);

    PictureOptions options_;
    DrawingFlags drawing_;
    CollisionRules collision_;
    std::string region_;
    std::string background_;
    bool show_collision_ = false;
    bool no_smoothing_ = false;
    bool anti_aliasing_ = false;
    bool hide_tile_layers_ = false;
    bool hide_object_layers_ = false;
    bool hide_image_layers_ = false;
};

}  // namespace rastile::cli
