#include "codecs/aseprite/blending.hpp"
#include "codecs/aseprite/document.hpp"
#include "codecs/byte_reader.hpp"
#include "codecs/deflate/inflate.hpp"

#include <rastile/raster/painter.hpp>

#include <algorithm>
#include <tuple>

namespace rastile::aseprite {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// The part of a cel that is on the canvas, in the file's colour mode.
struct CelPixels {
    Rect area;
    Bytes bytes;
};

/// A layer's turn in a frame: a cel, or a group that is blended as one.
struct Turn {
    int layer = 0;
    const Cel* cel = nullptr;

    [[nodiscard]] auto rank(const Document& document) const {
        const int shift = cel != nullptr ? cel->z_shift : 0;
        return std::tuple(document.layers[layer].order + shift, shift);
    }
};

class Flattener {
public:
    Flattener(const Document& document, const Limits& limits)
        : document_(document), limits_(limits), pixel_bytes_(static_cast<int>(document.mode)) {}

    Image flatten(const Frame& frame) {
        list_turns(frame);
        palette_ = frame.palette;
        const auto is_backed = [&](const Turn& turn) { return layer_of(turn).background; };
        if (std::ranges::none_of(turns_[-1], is_backed)) {
            palette_.resize(std::max<std::size_t>(palette_.size(), document_.clear_index + 1));
            palette_[document_.clear_index].a = 0;
        }
        if (can_keep_indices()) return merge_indices();
        const auto is_normal = [&](const Turn& turn) {
            return layer_of(turn).blend == Blend::normal;
        };
        const auto are_normal = [&](const auto& group) {
            return std::ranges::all_of(group.second, is_normal);
        };
        if (std::ranges::all_of(turns_, are_normal)) return merge_normally(-1);
        return merge_straight(-1).premultiplied();
    }

private:
    [[nodiscard]] const Layer& layer_of(const Turn& turn) const {
        return document_.layers[turn.layer];
    }

    void list_turns(const Frame& frame) {
        turns_.clear();
        for (const auto& [layer, cel] : frame.cels) {
            if (!document_.layers[layer].shown || cel.size.empty()) continue;
            for (Turn turn{layer, &cel};;) {
                const int group = document_.blends_groups ? layer_of(turn).parent : -1;
                std::vector<Turn>& list = turns_[group];
                list.push_back(turn);
                if (group < 0 || list.size() > 1) break;
                turn = {group};
            }
        }
        for (auto& [group, list] : turns_)
            std::ranges::stable_sort(list, {},
                                     [&](const Turn& turn) { return turn.rank(document_); });
    }

    /// A small file can show one large cel any number of times.
    void charge(std::int64_t bytes) { codecs::check_expansion(bytes_used_ += bytes, limits_); }

    Bytes unpack(std::string_view data, bool packed, std::int64_t length) {
        if (length / (packed ? codecs::greatest_deflate_ratio : 1) > std::ssize(data)) {
            codecs::fail_as_cut_off(format_name);
        }
        charge(length);
        if (!packed) return {data.begin(), data.begin() + length};
        Bytes bytes(length);
        if (codecs::inflate_zlib(data, bytes) != bytes.size()) {
            codecs::fail_to_decode(format_name, "its compressed data is damaged");
        }
        return bytes;
    }

    /// `source(point)` gives the bytes of a pixel of the cel, or null where it is clear.
    template <class Source>
    CelPixels gather(Rect whole, const Source& source) {
        const Rect area = whole.intersected(Rect::at({}, document_.size));
        const bool indexed = document_.mode == ColorMode::indexed;
        Bytes bytes(area.area() * pixel_bytes_, indexed ? document_.clear_index : 0);
        std::uint8_t* out = bytes.data();
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x, out += pixel_bytes_) {
                const std::uint8_t* pixel = source(Point{x, y} - whole.origin());
                if (pixel != nullptr) std::copy_n(pixel, pixel_bytes_, out);
            }
        }
        return {area, std::move(bytes)};
    }

    CelPixels tilemap_pixels(const Cel& cel, std::uint32_t tileset) {
        const auto found = document_.tilesets.find(tileset);
        if (found == document_.tilesets.end() || found->second.data.empty()) {
            codecs::fail_to_decode(format_name, "a tilemap's tiles are not in the file");
        }
        const Tiles& tiles = found->second;
        const Size tile = tiles.tile;
        (void)codecs::checked_size(format_name, tile.width, tile.height * tiles.count, limits_);
        Bytes& art = unpacked_tiles_[tileset];
        if (art.empty()) art = unpack(tiles.data, true, tile.area() * tiles.count * pixel_bytes_);
        const Size size =
            codecs::checked_size(format_name, std::int64_t{cel.size.width} * tile.width,
                                 std::int64_t{cel.size.height} * tile.height, limits_);
        charge(size.area() * pixel_bytes_);
        const TileBits bits = cel.tiles;
        const Bytes cells = unpack(cel.data, true, cel.size.area() * bits.bytes);

        return gather(Rect::at(cel.position, size), [&](Point at) -> const std::uint8_t* {
            const std::int64_t place =
                std::int64_t{at.y / tile.height} * cel.size.width + at.x / tile.width;
            std::uint32_t cell = 0;
            for (int i = 0; i < bits.bytes; ++i) {
                cell |= std::uint32_t{cells[place * bits.bytes + i]} << 8 * i;
            }
            at = {at.x % tile.width, at.y % tile.height};
            if ((cell & bits.flip_x) != 0) at.x = tile.width - 1 - at.x;
            if ((cell & bits.flip_y) != 0) at.y = tile.height - 1 - at.y;
            if ((cell & bits.flip_diagonal) != 0) std::swap(at.x, at.y);
            const std::int64_t index = cell & bits.index;
            if (index >= tiles.count || !Rect::at({}, tile).contains(at)) return nullptr;
            return &art[((index * tile.height + at.y) * tile.width + at.x) * pixel_bytes_];
        });
    }

    CelPixels pixels_of(const Turn& turn) {
        const Cel& cel = *turn.cel;
        if (cel.tiles.bytes > 0) return tilemap_pixels(cel, layer_of(turn).tileset);
        const Bytes bytes = unpack(cel.data, cel.packed, cel.size.area() * pixel_bytes_);
        return gather(Rect::at(cel.position, cel.size), [&](Point at) {
            return &bytes[(std::int64_t{at.y} * cel.size.width + at.x) * pixel_bytes_];
        });
    }

    bool can_keep_indices() {
        const auto covers = [&](const Turn& turn) {
            const Layer& layer = layer_of(turn);
            return turn.cel != nullptr && turn.cel->opacity == 255 && layer.opacity == 255 &&
                   layer.blend == Blend::normal;
        };
        bool solid = true;
        for (std::size_t index = 0; index < palette_.size(); ++index) {
            solid = solid && (palette_[index].a == 255 || index == document_.clear_index);
        }
        return document_.mode == ColorMode::indexed && std::ranges::all_of(turns_[-1], covers) &&
               (solid || turns_[-1].size() <= 1);
    }

    Image merge_indices() {
        Bytes indices(document_.size.area(), document_.clear_index);
        for (const Turn& turn : turns_[-1]) {
            const auto [area, bytes] = pixels_of(turn);
            const std::uint8_t* index = bytes.data();
            for (std::int64_t y = area.y; y < area.bottom(); ++y) {
                for (int x = area.x; x < area.right(); ++x, ++index) {
                    if (*index != document_.clear_index)
                        indices[y * document_.size.width + x] = *index;
                }
            }
        }
        return codecs::indexed_image(document_.size, {std::move(indices), palette_}, transparent);
    }

    [[nodiscard]] Color color_of(const std::uint8_t* pixel, const Layer& layer) const {
        if (document_.mode == ColorMode::rgba) return {pixel[0], pixel[1], pixel[2], pixel[3]};
        if (document_.mode == ColorMode::grey) return {pixel[0], pixel[0], pixel[0], pixel[1]};
        const bool clear = *pixel == document_.clear_index && !layer.background;
        return clear || *pixel >= palette_.size() ? transparent : palette_[*pixel];
    }

    [[nodiscard]] std::uint8_t opacity_of(const Turn& turn) const {
        return static_cast<std::uint8_t>(
            mul255(layer_of(turn).opacity, turn.cel != nullptr ? turn.cel->opacity : 255));
    }

    /// A cel's colours, and their corner on the canvas.
    std::pair<codecs::StraightImage, Point> colors_of(const Turn& turn) {
        const auto [area, bytes] = pixels_of(turn);
        std::vector<Color> colors(area.area());
        for (std::size_t i = 0; i < colors.size(); ++i) {
            colors[i] = color_of(&bytes[i * pixel_bytes_], layer_of(turn));
        }
        return {{area.size(), std::move(colors)}, area.origin()};
    }

    /// With no blend mode, layers are drawn as any other picture is.
    Image merge_normally(int group) {
        if (group >= 0) charge(document_.size.area() * 4);
        Image canvas(document_.size);
        for (const Turn& turn : turns_[group]) {
            const Paint paint{.opacity = opacity_of(turn)};
            if (turn.cel == nullptr) {
                Painter(canvas).draw(Sprite(merge_normally(turn.layer)), {}, Flip::none, paint);
            } else if (const auto [cel, corner] = colors_of(turn); !cel.size.empty()) {
                Painter(canvas).draw(Sprite(cel.premultiplied()), corner, Flip::none, paint);
            }
        }
        return canvas;
    }

    /// A blend mode needs the colours under translucent pixels, which premultiplying would blur.
    codecs::StraightImage merge_straight(int group) {
        const Size size = document_.size;
        if (group >= 0) charge(size.area() * 4);
        std::vector<Color> canvas(size.area(), transparent);
        for (const Turn& turn : turns_[group]) {
            const auto [front, corner] = turn.cel != nullptr
                                             ? colors_of(turn)
                                             : std::pair(merge_straight(turn.layer), Point{});
            auto color = front.colors.begin();
            for (std::int64_t y = corner.y; y < corner.y + front.size.height; ++y) {
                for (int x = corner.x; x < corner.x + front.size.width; ++x) {
                    Color& back = canvas[y * size.width + x];
                    back = blend_pixel(back, *color++, opacity_of(turn), layer_of(turn).blend);
                }
            }
        }
        return {size, std::move(canvas)};
    }

    const Document& document_;
    const Limits& limits_;
    int pixel_bytes_;
    std::int64_t bytes_used_ = 0;
    std::map<std::uint32_t, Bytes> unpacked_tiles_;
    std::vector<Color> palette_;
    std::map<int, std::vector<Turn>> turns_;  ///< From the back, by group; -1 is the canvas.
};

}  // namespace

std::vector<Image> flatten(const Document& document, std::size_t count, const Limits& limits) {
    (void)codecs::checked_size(format_name, document.size.width,
                               document.size.height * static_cast<std::int64_t>(count), limits);
    Flattener flattener(document, limits);
    std::vector<Image> images;
    for (std::size_t i = 0; i < count; ++i) images.push_back(flattener.flatten(document.frames[i]));
    return images;
}

}  // namespace rastile::aseprite
