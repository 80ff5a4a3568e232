#include "codecs/aseprite/document.hpp"
#include "codecs/byte_reader.hpp"

#include <fmt/core.h>

namespace rastile::aseprite {
namespace {
using codecs::ByteReader;

enum class ChunkType : std::uint16_t {
    old_palette = 0x0004,
    six_bit_palette = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
    slice = 0x2022,
    tileset = 0x2023,
};

[[noreturn]] void fail_to_parse(std::string_view cause) {
    codecs::fail_to_decode(format_name, cause);
}

std::string read_name(ByteReader& chunk) {
    return std::string(chunk.take(chunk.u16()));
}

int read_coordinate(ByteReader& chunk) {
    constexpr int furthest = 1 << 20;
    return std::clamp(chunk.i32(), -furthest, furthest);
}

Rect read_rect(ByteReader& chunk) {
    return {read_coordinate(chunk), read_coordinate(chunk), read_coordinate(chunk),
            read_coordinate(chunk)};
}

/// A frame and a chunk each start with their whole length.
ByteReader read_sized(ByteReader& outer) {
    const std::uint32_t length = outer.u32();
    if (length < 6) fail_to_parse("a frame or a chunk has an impossible length");
    return outer.section(length - 4);
}

class FileParser {
public:
    explicit FileParser(const Limits& limits) : limits_(limits) {}

    Document parse(std::string_view bytes) {
        ByteReader file(bytes, format_name);
        ByteReader header = file.section(128);
        header.skip(6);
        const int frame_count = header.u16();
        if (frame_count == 0) fail_to_parse("it has no frames");
        const int width = header.u16();
        document_.size = codecs::checked_size(format_name, width, header.u16(), limits_);
        const int bits = header.u16();
        if (bits != 8 && bits != 16 && bits != 32) {
            fail_to_parse(fmt::format("it claims {} bits a pixel", bits));
        }
        document_.mode = static_cast<ColorMode>(bits / 8);
        const std::uint32_t flags = header.u32();
        has_layer_opacity_ = (flags & 1) != 0;
        document_.blends_groups = (flags & 2) != 0;
        const int usual_duration_ms = header.u16();
        header.skip(8);
        document_.clear_index = header.u8();

        for (int i = 0; i < frame_count; ++i) read_frame(read_sized(file), usual_duration_ms);
        return std::move(document_);
    }

private:
    Frame& frame() { return document_.frames.back(); }

    void read_frame(ByteReader data, int usual_duration_ms) {
        if (data.u16() != 0xF1FA) fail_to_parse("a frame does not start as frames do");
        const std::uint32_t short_count = data.u16();
        const int duration_ms = data.u16();
        data.skip(2);
        const std::uint32_t long_count = data.u32();
        document_.frames.push_back(
            {duration_ms > 0 ? duration_ms : usual_duration_ms,
             document_.frames.empty() ? std::vector<Color>() : frame().palette});
        for (std::uint32_t left = long_count > 0 ? long_count : short_count; left > 0; --left) {
            ByteReader chunk = read_sized(data);
            switch (static_cast<ChunkType>(chunk.u16())) {
                case ChunkType::old_palette: read_old_palette(chunk, 255); break;
                case ChunkType::six_bit_palette: read_old_palette(chunk, 63); break;
                case ChunkType::layer: read_layer(chunk); break;
                case ChunkType::cel: read_cel(chunk); break;
                case ChunkType::tags: read_tags(chunk); break;
                case ChunkType::palette: read_palette(chunk); break;
                case ChunkType::slice: read_slice(chunk); break;
                case ChunkType::tileset: read_tileset(chunk); break;
            }
        }
    }

    void set_color(std::uint64_t index, Color color) {
        if (index > 255) return;
        if (index >= frame().palette.size()) frame().palette.resize(index + 1);
        frame().palette[index] = color;
    }

    void read_old_palette(ByteReader& chunk, int brightest) {
        if (has_new_palette_) return;
        const auto channel = [&] {
            return static_cast<std::uint8_t>(chunk.u8() * 255 / brightest);
        };
        std::uint64_t index = 0;
        for (int packets = chunk.u16(); packets > 0; --packets) {
            index += chunk.u8();
            const int count = chunk.u8();
            for (int left = count == 0 ? 256 : count; left > 0; --left) {
                set_color(index++, {channel(), channel(), channel()});
            }
        }
    }

    void read_palette(ByteReader& chunk) {
        has_new_palette_ = true;
        chunk.skip(4);
        const std::uint64_t first = chunk.u32();
        const std::uint64_t last = chunk.u32();
        chunk.skip(8);
        for (std::uint64_t index = first; index <= last; ++index) {
            const bool named = (chunk.u16() & 1) != 0;
            set_color(index, {chunk.u8(), chunk.u8(), chunk.u8(), chunk.u8()});
            if (named) read_name(chunk);
        }
    }

    void read_layer(ByteReader& chunk) {
        enum Flags : std::uint8_t { visible = 1, background = 8, reference = 64 };
        enum Type : std::uint8_t { pixels, group, tilemap };
        const int flags = chunk.u16();
        const int type = chunk.u16();
        const std::size_t depth = chunk.u16();
        chunk.skip(4);
        const int blend = chunk.u16();
        const std::uint8_t opacity = chunk.u8();
        chunk.skip(3);
        read_name(chunk);
        if (blend > static_cast<int>(Blend::divide)) fail_to_parse("a blend mode is unknown");
        if (depth > open_groups_.size()) fail_to_parse("a layer is in a group that is not there");
        if (depth > 200) fail_to_parse("its groups are nested too deeply");

        open_groups_.resize(depth);
        Layer layer{.parent = depth > 0 ? open_groups_.back() : -1,
                    .shown = (flags & (visible | reference)) == visible,
                    .group = type == group,
                    .background = (flags & background) != 0,
                    .tileset = type == tilemap ? chunk.u32() : 0};
        if (depth > 0) layer.shown = layer.shown && document_.layers[layer.parent].shown;
        if (!layer.background && (!layer.group || document_.blends_groups)) {
            layer.blend = static_cast<Blend>(blend);
            if (has_layer_opacity_) layer.opacity = opacity;
        }
        if (document_.mode == ColorMode::grey && mixes_channels(layer.blend))
            layer.blend = Blend::normal;
        // A z-index counts neither the layers in a hidden group nor, if groups are blended as one,
        // those of any other group.
        if (depth == 0 || document_.layers[layer.parent].shown) {
            layer.order = layers_in_[document_.blends_groups ? layer.parent : -1]++;
        }
        if (layer.group) open_groups_.push_back(static_cast<int>(document_.layers.size()));
        document_.layers.push_back(layer);
    }

    void read_cel(ByteReader& chunk) {
        enum Type : std::uint8_t { raw, linked, packed, tilemap };
        const int layer = chunk.u16();
        if (layer >= std::ssize(document_.layers)) fail_to_parse("a cel has no layer");
        Cel cel{.position = {chunk.i16(), chunk.i16()}, .opacity = chunk.u8()};
        const int type = chunk.u16();
        cel.z_shift = chunk.i16();
        chunk.skip(5);
        if (type > tilemap) fail_to_parse("a cel is of an unknown kind");
        if (type == linked) {
            const std::size_t source = chunk.u16();
            if (source >= document_.frames.size() ||
                !document_.frames[source].cels.contains(layer)) {
                fail_to_parse("a cel is linked to one that is not there");
            }
            const Cel& original = document_.frames[source].cels[layer];
            cel = {cel.position,    original.size,  cel.opacity,  cel.z_shift,
                   original.packed, original.tiles, original.data};
        } else {
            cel.size = {chunk.u16(), chunk.u16()};
            cel.packed = type != raw;
            if (type == tilemap) {
                cel.tiles = {chunk.u16() / 8, chunk.u32(), chunk.u32(), chunk.u32(), chunk.u32()};
                chunk.skip(10);
                if (cel.tiles.bytes < 1 || cel.tiles.bytes > 4) {
                    fail_to_parse("a tilemap's cells have an unknown size");
                }
            }
            cel.data = chunk.rest();
        }
        frame().cels[layer] = cel;
    }

    void read_tileset(ByteReader& chunk) {
        enum Flags : std::uint8_t { names_a_file = 1, holds_tiles = 2 };
        Tiles& tiles = document_.tilesets[chunk.u32()];
        const std::uint32_t flags = chunk.u32();
        tiles.count = chunk.u32();
        tiles.tile = {chunk.u16(), chunk.u16()};
        chunk.skip(16);
        read_name(chunk);
        if ((flags & names_a_file) != 0) chunk.skip(8);
        if ((flags & holds_tiles) != 0) tiles.data = chunk.take(chunk.u32());
    }

    void read_tags(ByteReader& chunk) {
        int left = chunk.u16();
        chunk.skip(8);
        for (; left > 0; --left) {
            AnimationTag tag{.from = chunk.u16(),
                             .to = chunk.u16(),
                             .direction = static_cast<PlayDirection>(chunk.u8() & 3),
                             .repeat = chunk.u16()};
            chunk.skip(10);
            tag.name = read_name(chunk);
            document_.tags.push_back(std::move(tag));
        }
    }

    void read_slice(ByteReader& chunk) {
        enum Flags : std::uint8_t { has_center = 1, has_pivot = 2 };
        std::uint32_t left = chunk.u32();
        const std::uint32_t flags = chunk.u32();
        chunk.skip(4);
        Slice& slice = document_.slices.emplace_back(Slice{read_name(chunk)});
        for (; left > 0; --left) {
            SliceKey key{read_coordinate(chunk), read_rect(chunk)};
            if ((flags & has_center) != 0) key.center = read_rect(chunk);
            if ((flags & has_pivot) != 0) {
                key.pivot = Point{read_coordinate(chunk), read_coordinate(chunk)};
            }
            slice.keys.push_back(key);
        }
    }

    const Limits& limits_;
    Document document_;
    std::vector<int> open_groups_;  ///< Outermost first.
    std::map<int, int> layers_in_;  ///< How many each group has so far; -1 is the file.
    bool has_layer_opacity_ = false;
    bool has_new_palette_ = false;
};

}  // namespace

bool has_signature(std::string_view bytes) noexcept {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5";
}

Document parse(std::string_view bytes, const Limits& limits) {
    return FileParser(limits).parse(bytes);
}

}  // namespace rastile::aseprite
