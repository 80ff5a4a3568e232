#include "picture_flags.hpp"

#include <array>
#include <charconv>

#include "core/spelling.hpp"
#include "runtime/background_word.hpp"

namespace rastile::cli {
namespace {

Rect parse_region(const std::string& text) {
    std::array<int, 4> numbers{};
    const char* next = text.c_str();
    const char* const end = next + text.size();
    for (int& number : numbers) {
        const auto [after, error] = std::from_chars(next, end, number);
        const bool last = &number == &numbers.back();
        if (error != std::errc() || (last ? after != end : *after != ',')) {
            throw Error("bad-argument", in_quotes(text) + " is not a region",
                        "write X,Y,WIDTH,HEIGHT in pixels, such as --region 0,0,320,180", {},
                        Failure::cannot_run);
        }
        next = after + 1;
    }
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

}  // namespace

void PictureFlags::declare(Command& command) {
    command.option("--level", options_.load.level, "Only this LDtk level, or this map of a world")
        .option("-s,--scale", options_.scale, 1e-6, 1e6, "Scale the picture (1)")
        .option("-t,--tilesize", options_.tile_size, 1, max_coordinate,
                "Scale a cell to this many pixels; overrides --scale")
        .option("--size", options_.fit_size, 1, max_coordinate,
                "Shrink the picture to fit a square of this side; overrides both")
        .flag("--no-smoothing", no_smoothing_, "Take the nearest pixel even when scaling down")
        .flag("-a,--anti-aliasing", anti_aliasing_, "Mix the pixels at edges when scaling up too")
        .option("--region", region_, "Only X,Y,WIDTH,HEIGHT of the picture, before scaling")
        .option("--background", background_, "#RRGGBB, #AARRGGBB, transparent, or map for its own")
        .option("--advance-animations", options_.time_ms, 0, std::int64_t{1} << 50,
                "Show tile animations this many milliseconds in")
        .option("--frame-duration", options_.frame_duration_ms, 0, INT32_MAX,
                "Milliseconds from one frame of a map to the next (100)");
    declare_content(command);
    drawing_.declare(command);
    declare_limits(command, options_.load.limits);
}

void PictureFlags::declare_content(Command& command) {
    MapContent& content = options_.content;
    command.flag("--ignore-visibility", content.ignore_visibility, "Draw hidden layers too")
        .option("--show-layer", content.layers.show, "Draw only this layer, or GROUP/; repeatable")
        .option("--hide-layer", content.layers.hide, "Leave out this layer, or GROUP/; repeatable")
        .option("--show-object", content.objects.show, "Draw only objects of this name; repeatable")
        .option("--hide-object", content.objects.hide, "Leave out objects of this name; repeatable")
        .flag("--hide-tile-layers", hide_tile_layers_, "Leave out all tile layers")
        .flag("--hide-object-layers", hide_object_layers_, "Leave out all object layers")
        .flag("--hide-image-layers", hide_image_layers_, "Leave out all image layers")
        .flag("--show-text", content.texts, "Draw text objects, in the built-in font")
        .flag("--show-shapes", content.shapes, "Outline rectangles, ellipses, polygons and points")
        .flag("--show-entities", content.entities, "Draw LDtk entities")
        .flag("--show-int-grid", content.int_grid, "Draw LDtk IntGrid values in their colours")
        .flag("--show-collision", show_collision_, "Draw exposed faces, colliders and contacts")
        .option("--solid", collision_.solid, "Draw this layer of a map as solid; repeatable")
        .option("--trigger", collision_.trigger, "Draw this layer as a trigger; repeatable");
}

PictureOptions PictureFlags::options() const {
    PictureOptions options = options_;
    options.render = drawing_.options();
    options.content.tile_layers = !hide_tile_layers_;
    options.content.object_layers = !hide_object_layers_;
    options.content.image_layers = !hide_image_layers_;
    if (show_collision_ || !collision_.solid.empty() || !collision_.trigger.empty()) {
        options.collision = collision_;
    }
    if (anti_aliasing_) options.smoothing = Smoothing::always;
    if (no_smoothing_) options.smoothing = Smoothing::never;
    if (!region_.empty()) options.region = parse_region(region_);
    if (!background_.empty() && !set_background(options, background_)) {
        throw Error("bad-argument", in_quotes(background_) + " is not a background",
                    "write '#RRGGBB' or '#AARRGGBB' in quotes, or transparent, or map", {},
                    Failure::cannot_run);
    }
    return options;
}

}  // namespace rastile::cli
