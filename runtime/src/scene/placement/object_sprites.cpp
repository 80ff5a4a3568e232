#include "scene/placement/object_sprites.hpp"

#include <algorithm>
#include <cmath>

#include "raster/resampler.hpp"

namespace rastile {
namespace {

constexpr Color default_outline_color = Color::rgb(0xA0A0A4);

std::uint8_t object_opacity(const MapObject& object, const MapLayer& layer) {
    return static_cast<std::uint8_t>(
        std::clamp(snap(layer.paint.opacity * object.opacity + 0.5), 0, 255));
}

/// The top-left of the object's box, from its anchor.
Vec2 box_corner(const MapObject& object) {
    return {-object.anchor.x * object.size.x, -object.anchor.y * object.size.y};
}

Sprite stretched_sprite(const Sprite& sprite, Size size) {
    const Size from = sprite.size();
    if (from == size || from.empty()) return sprite;
    Image image(size);
    Resampler({from.width, 1.0 * size.width / from.width},
              {from.height, 1.0 * size.height / from.height})
        .fill(0, image, [&](int y) { return sprite.view().row(y); });
    return Sprite(std::move(image));
}

/// Every frame fills the object's box, and an actor has one scale, so they need one size.
std::shared_ptr<const Animation> animation_of(SheetTile tile) {
    constexpr std::int64_t most_pixels = 1 << 24;
    Animation frames;
    Rect largest;
    for (const TileFrame& frame : tile.sheet->animation(tile.index)) {
        frames.push_back({tile.sheet->sprite(frame.index), frame.duration_ms});
        largest = largest.united(Rect::at({}, frames.back().sprite.size()));
    }
    if (frames.empty()) return nullptr;
    if (largest.area() <= most_pixels / std::ssize(frames)) {
        for (AnimationFrame& frame : frames) {
            frame.sprite = stretched_sprite(frame.sprite, largest.size());
        }
    }
    return std::make_shared<const Animation>(std::move(frames));
}

/// Sets the pivot that puts the middle of the actor's picture at `middle`.
void centre_actor(Actor& actor, Vec2 middle) {
    const Size size = flipped(actor.sprite.size(), actor.flip);
    const Vec2 half{size.width / 2.0, size.height / 2.0};
    if (actor.rotation == 0 && actor.scale == Vec2{1, 1}) {
        actor.pivot = actor.position - to_vec2(nearest_pixel(middle - half));
        return;
    }
    const Vec2 arm = rotated(middle - actor.position, -actor.rotation);
    actor.pivot = half - Vec2{arm.x / actor.scale.x, arm.y / actor.scale.y};
}

/// Points around a box whose corners are quarters of an ellipse with the given radii.
std::vector<Vec2> rounded_box(Vec2 corner, Vec2 size, Vec2 radii) {
    const int steps = std::clamp(snap(std::sqrt(std::abs(radii.x) + std::abs(radii.y))), 2, 64);
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                          quarter < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= steps; ++step) {
            const Vec2 toward = direction(90.0 * quarter + 90.0 * step / steps);
            points.push_back(corner + centre + Vec2{toward.x * radii.x, toward.y * radii.y});
        }
    }
    return points;
}

/// From the object's anchor, in the units that the map stores.
std::vector<Vec2> outline_points(const MapObject& object) {
    if (object.shape == ObjectShape::polygon || object.shape == ObjectShape::polyline) {
        return object.points;
    }
    // The outline runs through the last pixels within the box.
    const Vec2 size{std::max(object.size.x - 1, 0.0), std::max(object.size.y - 1, 0.0)};
    const double radius = object.shape == ObjectShape::capsule ? std::min(size.x, size.y) / 2 : 0;
    return rounded_box(box_corner(object), size,
                       object.shape == ObjectShape::ellipse ? size * 0.5 : Vec2{radius, radius});
}

}  // namespace

Actor ObjectSprites::tile(const MapObject& object, const MapLayer& layer, Vec2 origin) {
    const SheetTile found = map_.find_tile(object.tile);
    if (found.sheet == nullptr || found.sheet->parts(found.index).empty()) return {};
    const TilePart& part = found.sheet->parts(found.index).front();
    const auto [known, is_new] = animations_.try_emplace(tile_id(object.tile));
    if (is_new) known->second = animation_of(found);

    Actor actor{.sprite = known->second ? known->second->front().sprite : part.sprite,
                .flip = tile_flip(object.tile),
                .paint = layer.paint,
                .rotation = object.rotation,
                .animation = known->second};
    const Size natural = actor.sprite.size();
    if (natural.empty() || object.size.x == 0 || object.size.y == 0) return {};
    actor.paint.opacity = object_opacity(object, layer);
    if (map_.editor == Editor::ldtk) {
        // The picture is already fitted to the entity, and hangs from the same pivot.
        const Vec2 anchor = origin + object.position;
        const Vec2 pivot{object.anchor.x * natural.width, object.anchor.y * natural.height};
        actor.position = to_vec2(nearest_pixel(anchor));
        actor.pivot = actor.position - to_vec2(nearest_pixel(anchor - pivot));
        return actor;
    }
    actor.scale = {object.size.x / natural.width, object.size.y / natural.height};
    if (map_.find_tileset(object.tile)->keeps_aspect) {
        actor.scale.x = actor.scale.y = std::min(actor.scale.x, actor.scale.y);
    }

    const Point shift = found.sheet->offset() + part.offset;
    Vec2 middle = box_corner(object) + object.size * 0.5 +
                  Vec2{shift.x * actor.scale.x, shift.y * actor.scale.y};
    if (map_.projection.orientation == Orientation::hexagonal) {
        actor.flip = tile_flip(object.tile & ~tile_flip_diagonal);
        if ((object.tile & tile_flip_diagonal) != 0) actor.rotation += 60;
        if ((object.tile & tile_turn_120) != 0) actor.rotation += 120;
    } else if (has(actor.flip, Flip::diagonal)) {
        // Tiled moves a transposed box so that its left edge stays, and down by as much.
        middle += Vec2{1, 1} * ((object.size.y - object.size.x) / 2);
        std::swap(actor.scale.x, actor.scale.y);
    }
    actor.flip = compose(part.flip, actor.flip);

    const Vec2 anchor = origin + map_.to_pixels(object.position);
    actor.position = to_vec2(nearest_pixel(anchor));
    centre_actor(actor, anchor + rotated(middle, object.rotation));
    return actor;
}

Text ObjectSprites::text(const MapObject& object, const MapLayer& layer, Vec2 origin) const {
    constexpr int largest_size = 64;
    constexpr int largest_box = 1 << 20;
    const ObjectText& stated = object.text;
    const int line = builtin_font()->line_height;
    const Point box = nearest_pixel(object.size);
    Text text{.value = stated.value,
              .color = stated.color,
              .style = {.size = std::clamp(snap((stated.pixel_size + 3.0) / line), 1, largest_size),
                        .align = stated.align,
                        .vertical_align = stated.vertical_align,
                        .box = {stated.wrap ? std::clamp(box.x, 0, largest_box) : 0,
                                std::clamp(box.y, 0, largest_box)}},
              .opacity = object_opacity(object, layer),
              .rotation = object.rotation,
              .space = Space::world};
    Vec2 corner = box_corner(object);
    if (!stated.wrap && stated.align != Align::start) {
        const double spare = object.size.x - measure_text(text.value, text.style).width;
        corner.x += stated.align == Align::center ? spare / 2 : spare;
    }
    const Vec2 anchor = origin + map_.to_pixels(object.position);
    text.position = to_vec2(nearest_pixel(anchor + rotated(corner, object.rotation)));
    return text;
}

Shape ObjectSprites::outline(const MapObject& object, const MapLayer& layer, Vec2 origin) const {
    constexpr int reach = 65535;  // Of a figure.
    const Vec2 projected = map_.to_pixels(object.position);
    const Point anchor = nearest_pixel(origin + projected);
    Shape shape{.position = to_vec2(anchor),
                .color = object.color.value_or(layer.color.value_or(default_outline_color))};
    shape.color.a = static_cast<std::uint8_t>(mul255(shape.color.a, object_opacity(object, layer)));

    const bool has_points =
        object.shape == ObjectShape::polygon || object.shape == ObjectShape::polyline;
    if (object.shape == ObjectShape::point || (!has_points && object.size == Vec2{})) {
        shape.figure = Figure::circle({}, 2, Fill::outline);
        return shape;
    }
    std::vector<Point> corners;
    for (const Vec2 point : outline_points(object)) {
        const Vec2 arm = map_.to_pixels(object.position + point) - projected;
        const Point corner =
            nearest_pixel(origin + projected + rotated(arm, object.rotation)) - anchor;
        corners.push_back(
            {std::clamp(corner.x, -reach, reach), std::clamp(corner.y, -reach, reach)});
    }
    shape.figure = object.shape == ObjectShape::polyline ? Figure::polyline(corners)
                                                         : Figure::polygon(corners, Fill::outline);
    return shape;
}

}  // namespace rastile
