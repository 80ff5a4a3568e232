#pragma once
#include <rastile/tilemap/map.hpp>

#include <zlib.h>

#include "support/tiled_folder.hpp"

namespace rastile::test::tiled_maps {

using Cells = std::vector<Tile>;

struct Folder : TiledFolder {
    /// The file has no extension, since content decides.
    [[nodiscard]] Map load(std::string_view text, const LoadOptions& options = {}) const {
        return load_map(write("map", text), options);
    }
    [[nodiscard]] Cells cells(std::string_view text) const {
        return load(text).layers.at(0).tiles->copy_tiles().tiles;
    }
    [[nodiscard]] MapObject object(std::string_view element) const {
        return load(tmx_with(object_layer(element))).layers.at(0).objects.at(0);
    }
    [[nodiscard]] Tileset tileset(std::string_view text) const {
        write("tiles.tsx", text);
        return load(tmx_with("")).tilesets.at(0);
    }
    /// Errors and warnings alike.
    [[nodiscard]] Diagnostics diagnose(std::string_view text, const Limits& limits = {},
                                       std::string_view name = "map.tmx") const {
        Diagnostics found;
        try {
            (void)load_world(write(name, text), {.limits = limits, .warnings = &found});
        } catch (const Error& error) {
            CHECK(error.failure() == Failure::bad_input);
            return error.diagnostics();
        }
        return found;
    }
    [[nodiscard]] std::string problems(std::string_view text, const Limits& limits = {}) const {
        return brief(diagnose(text, limits));
    }
};

inline std::string in_base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    std::uint32_t bits = 0;
    int held = 0;
    for (const unsigned char byte : bytes) {
        bits = bits << 8 | byte;
        for (held += 8; held >= 6; held -= 6) text += digits[bits >> (held - 6) & 63];
    }
    if (held > 0) text += digits[bits << (6 - held) & 63];
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

/// `compression` is Tiled's word for it. Zstandard gets one stored block, of under 256 bytes.
inline std::string packed(std::string bytes, std::string_view compression) {
    using namespace std::string_literals;
    if (compression.empty()) return bytes;
    if (compression == "zstd") {
        const auto size = static_cast<int>(bytes.size());
        return "\x28\xB5\x2F\xFD\x20"s + static_cast<char>(size) +
               static_cast<char>(size << 3 | 1) + static_cast<char>(size >> 5) + '\0' + bytes;
    }
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    std::string out(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = out.size();
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

inline std::string base64_layer(std::string_view bytes, std::string_view compression) {
    return R"(<layer><data encoding="base64" compression=")" + std::string(compression) +
           "\">\n  " + in_base64(bytes) + "\n </data></layer>";
}

}  // namespace rastile::test::tiled_maps
