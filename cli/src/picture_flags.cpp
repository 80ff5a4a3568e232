#include "picture_flags.hpp"

#include "common_options.hpp"
#include "core/integers.hpp"
#include "refusals.hpp"
#include "runtime/background_word.hpp"

namespace rastile::cli {
namespace {

void declare_size(Command& command, PictureOptions& options) {
    const auto set_region = [&options](const std::string& text) {
        const auto numbers = parse_integers<4>(text, ',');
        if (!numbers)
            refuse_value("--region", text, "write X,Y,W,H in pixels, such as 0,0,320,180");
        const auto [x, y, width, height] = *numbers;
        options.region = Rect{x, y, width, height};
    };
    const auto smooth = [&options](Smoothing when) {
        return [&options, when] { options.smoothing = when; };
    };
    // Flags take effect in the order of their declarations, so --no-smoothing wins.
    command.group("Size")
        .real("-s,--scale F", options.scale, 1e-6, 1e6, "Scale the picture (default: 1)")
        .integer("-t,--tilesize N", options.tile_size, 1, max_coordinate,
                 "Scale so that a tile is N pixels; overrides --scale")
        .integer("--size N", options.fit_size, 1, max_coordinate,
                 "Shrink the picture to fit N x N; overrides -s and -t")
        .option("--region X,Y,W,H", set_region, "Crop to this rectangle, in pixels before scaling")
        .flag("-a,--anti-aliasing", smooth(Smoothing::always),
              "Smooth the picture when scaling up, as well as down")
        .flag("--no-smoothing", smooth(Smoothing::never),
              "Use nearest-neighbour scaling, even when scaling down");
}

void declare_content(Command& command, PictureOptions& options) {
    const auto read_background = [&options](const std::string& text) {
        if (set_background(options, text)) return;
        refuse_value("--background", text,
                     "write '#RRGGBB' or '#AARRGGBB' in quotes, or transparent, or map");
    };
    MapContent& content = options.content;
    declare_level(command.group("Content of maps"), options.load);
    command
        .option("--background COLOR", read_background,
                "The background: #RRGGBB, #AARRGGBB, transparent or map")
        .flag("--ignore-visibility", content.ignore_visibility, "Draw hidden layers too")
        .list("--show-layer NAME", content.layers.show, "Draw only this layer or group; repeatable")
        .list("--hide-layer NAME", content.layers.hide, "Leave out this layer or group; repeatable")
        .list("--show-object NAME", content.objects.show,
              "Draw only objects of this name; repeatable")
        .list("--hide-object NAME", content.objects.hide,
              "Leave out objects of this name; repeatable")
        .flag("--hide-tile-layers", content.tile_layers, "Leave out all tile layers", false)
        .flag("--hide-object-layers", content.object_layers, "Leave out all object layers", false)
        .flag("--hide-image-layers", content.image_layers, "Leave out all image layers", false)
        .flag("--show-text", content.texts, "Draw text objects, in the built-in font")
        .flag("--show-shapes", content.shapes, "Outline rectangles, ellipses, polygons and points")
        .flag("--show-entities", content.entities, "Draw LDtk entities")
        .flag("--show-int-grid", content.int_grid, "Draw LDtk IntGrid values in their colours")
        .flag("--rerun-rules", options.load.rerun_rules,
              "Make LDtk's auto-layer tiles afresh from its rules");
}

void declare_collision(Command& command, std::optional<CollisionRules>& rules) {
    const auto show = [&rules]() -> CollisionRules& { return rules ? *rules : rules.emplace(); };
    const auto add_to = [show](std::vector<std::string> CollisionRules::*names) {
        return [show, names](const std::string& name) { (show().*names).push_back(name); };
    };
    command.group("Collision")
        .flag("--show-collision", show, "Draw the edges of solid tiles, colliders and contacts")
        .list("--solid NAME", add_to(&CollisionRules::solid),
              "Treat this layer or tile class as solid; repeatable")
        .list("--one-way NAME", add_to(&CollisionRules::one_way),
              "Treat this layer or tile class as a one-way platform")
        .list("--trigger NAME", add_to(&CollisionRules::trigger),
              "Treat this layer or tile class as a trigger");
}

}  // namespace

void declare_picture(Command& command, PictureOptions& options) {
    declare_size(command, options);
    declare_content(command, options);
    declare_collision(command, options.collision);
    declare_drawing(command, options.render);
    declare_limits(command, options.load.limits);
}

}  // namespace rastile::cli
