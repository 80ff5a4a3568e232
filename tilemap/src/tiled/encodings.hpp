#pragma once
#include <rastile/tilemap/tile.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tiled/node.hpp"

struct libdeflate_decompressor;
struct ZSTD_DCtx_s;

namespace rastile::tiled {

/// Skips white space. Throws `bad-data` at `node`.
[[nodiscard]] std::string decode_base64(std::string_view text, const Node& node);

/// A rectangle of a tile layer that is yet to be decoded: all of it, or one chunk.
struct CellData {
    Node format;   ///< It has the encoding and the compression.
    Node payload;  ///< It has the cells.
    Rect area;

    /// The place of one cell in the text, as nearly as the encoding tells it.
    [[nodiscard]] Location where(std::size_t index) const;
};

/// Decodes any of Tiled's encodings, reusing its memory from one call to the next.
class CellDecoder {
public:
    /// Exactly as many tiles as the area has, valid until the next call. Never unpacks more than
    /// that. Throws `bad-data`, `bad-value` or `wrong-cell-count`.
    [[nodiscard]] std::span<Tile> decode(const CellData& data);

private:
    struct Free {
        void operator()(libdeflate_decompressor* inflater) const noexcept;
        void operator()(ZSTD_DCtx_s* context) const noexcept;
    };

    // Each gives the number of bytes or cells that it found, which can be more than fit.
    std::size_t inflate(std::string_view packed, std::span<Tile> tiles, const Node& node);
    std::size_t unzstd(std::string_view packed, std::span<Tile> tiles, const Node& node);
    std::size_t unpack(std::string_view text, const CellData& data, std::span<Tile> tiles);

    std::unique_ptr<Tile[]> buffer_;
    std::size_t capacity_ = 0;
    std::unique_ptr<libdeflate_decompressor, Free> inflater_;
    std::unique_ptr<ZSTD_DCtx_s, Free> zstd_;
};

}  // namespace rastile::tiled
