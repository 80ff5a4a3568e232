#include "tiled/encodings.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/number.hpp"
#include "core/spelling.hpp"

namespace rastile::tiled {
namespace {

static_assert(std::endian::native == std::endian::little, "layer data is unpacked in place");

/// Stands for a count that was not taken to its end.
constexpr std::size_t too_many = SIZE_MAX;
constexpr const char* restore_data =
    "save the map again from Tiled, or restore it from version control";

constexpr std::array<std::uint8_t, 256> base64_digits = [] {
    constexpr std::string_view alphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> digits{};
    digits.fill(64);
    for (std::uint8_t i = 0; i < 64; ++i) digits[alphabet[i]] = i;
    return digits;
}();

bool is_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

[[noreturn]] void fail_on_data(const Node& node, Location where, const std::string& cause) {
    if (auto damage = node.document().source().damage()) throw Error(Diagnostics{*damage});
    throw Error("bad-data", cause, restore_data, std::move(where));
}

/// `text` ends in a zero byte.
std::size_t read_csv(const char* text, const CellData& data, std::span<Tile> tiles) {
    std::size_t count = 0;
    bool had_gap = false;
    for (const char* at = text;; ++at) {
        while (is_blank(*at)) ++at;
        if (*at == '\0') return count;
        const char* const first = at;
        std::uint64_t value = 0;
        while (*at >= '0' && *at <= '9' && value <= UINT32_MAX) value = value * 10 + (*at++ - '0');
        const bool is_gid = value <= UINT32_MAX;
        while (*at != ',' && is_blank(*at)) ++at;
        if (!is_gid || (*at != ',' && *at != '\0')) {
            const std::string_view field(first,
                                         std::min<std::size_t>(std::strcspn(first, ","), 24));
            fail_on_data(data.payload, data.where(count),
                         in_quotes(field) + " is not a gid followed by a comma");
        }
        if (at == first && !std::exchange(had_gap, true)) {
            data.payload.fault(nullptr, "bad-data", "two commas have no gid between them",
                               "write 0 for an empty cell");
        }
        if (count < tiles.size()) tiles[count] = static_cast<Tile>(value);
        ++count;
        if (*at == '\0') return count;
    }
}

std::size_t read_tile_elements(const Node& payload, std::span<Tile> tiles) {
    std::size_t count = 0;
    for (const pugi::xml_node element : payload.xml().children("tile")) {
        const auto gid = Node(payload.document(), element).gid("gid");
        if (count < tiles.size()) tiles[count] = gid;
        ++count;
    }
    if (count >= tiles.size()) return count;
    payload.fault(nullptr, "wrong-cell-count",
                  fmt::format("the data has {} of its {} cells", count, tiles.size()),
                  restore_data);
    std::ranges::fill(tiles.subspan(count), no_tile);
    return tiles.size();
}

/// Other programs write a gid with a sign, or as text.
std::vector<Tile> read_odd_gids(Json array) {
    std::vector<Tile> values;
    for (const Json item : array.require(JsonKind::array).items()) {
        const std::optional<double> quoted =
            item.is(JsonKind::string) ? parse_number(item.as_string()) : std::nullopt;
        const double value = quoted && std::abs(*quoted) <= UINT32_MAX
                                 ? *quoted
                                 : item.as_number(INT32_MIN, UINT32_MAX);
        values.push_back(static_cast<Tile>(std::llround(value)));
    }
    return values;
}

std::size_t read_array(const Node& payload, Json array, std::span<Tile> tiles) {
    std::vector<Tile> values;
    if (Diagnostics found; !attempt(found, [&] { values = array.as_uint32s(); })) {
        values = read_odd_gids(array);
        payload.fault("data", found[0].code, found[0].message, found[0].remedy);
    }
    std::copy_n(values.begin(), std::min(values.size(), tiles.size()), tiles.begin());
    return values.size();
}

}  // namespace

std::string decode_base64(std::string_view text, const Node& node) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    std::uint32_t bits = 0;
    int held = 0;
    for (const char letter : text) {
        const std::uint32_t digit = base64_digits[static_cast<unsigned char>(letter)];
        if (digit == 64) {
            if (is_blank(letter) || letter == '=') continue;
            fail_on_data(node, node.where("data"), "the data holds a character that is not base64");
        }
        bits = bits << 6 | digit;
        if (++held < 4) continue;
        for (const int shift : {16, 8, 0}) *out++ = static_cast<char>(bits >> shift);
        held = 0;
    }
    for (int left = held * 6; left >= 8; left -= 8) *out++ = static_cast<char>(bits >> (left - 8));
    bytes.resize(out - bytes.data());
    return bytes;
}

Location CellData::where(std::size_t index) const {
    if (payload.json()) {
        const Json cells = (*payload.json())["data"];
        return (cells.is(JsonKind::array) ? cells.items()[index] : cells).where();
    }
    if (format.text("encoding") == "csv") {
        const SourceText& source = payload.document().source();
        std::size_t at = source.text().find('>', payload.xml().offset_debug());
        for (std::size_t i = 0; i < index && at != std::string::npos; ++i) {
            at = source.text().find(',', at + 1);
        }
        return source.locate(source.text().find_first_not_of(" \t\r\n", at + 1));
    }
    pugi::xml_node element = payload.xml().child("tile");
    for (std::size_t i = 0; i < index && element; ++i) element = element.next_sibling("tile");
    return element ? Node(payload.document(), element).where("gid") : payload.where();
}

void CellDecoder::Free::operator()(libdeflate_decompressor* inflater) const noexcept {
    libdeflate_free_decompressor(inflater);
}

void CellDecoder::Free::operator()(ZSTD_DCtx_s* context) const noexcept {
    ZSTD_freeDCtx(context);
}

std::size_t CellDecoder::inflate(std::string_view packed, std::span<Tile> tiles, const Node& node) {
    if (!inflater_) inflater_.reset(libdeflate_alloc_decompressor());
    if (!inflater_) throw std::bad_alloc();
    // Tiled goes by the header, whichever of the two the file names.
    const auto decompress =
        packed.starts_with("\x1F\x8B") ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
    std::size_t size = 0;
    const libdeflate_result result = decompress(inflater_.get(), packed.data(), packed.size(),
                                                tiles.data(), tiles.size_bytes(), &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return too_many;
    if (result == LIBDEFLATE_SUCCESS) return size;
    fail_on_data(node, node.where("data"), "the compressed data is damaged or cut off");
}

std::size_t CellDecoder::unzstd(std::string_view packed, std::span<Tile> tiles, const Node& node) {
    if (!zstd_) zstd_.reset(ZSTD_createDCtx());
    if (!zstd_) throw std::bad_alloc();
    const std::size_t size = ZSTD_decompressDCtx(zstd_.get(), tiles.data(), tiles.size_bytes(),
                                                 packed.data(), packed.size());
    if (ZSTD_isError(size) == 0) return size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return too_many;
    fail_on_data(node, node.where("data"), "the Zstandard data is damaged or cut off");
}

std::size_t CellDecoder::unpack(std::string_view text, const CellData& data,
                                std::span<Tile> tiles) {
    const std::string packed = decode_base64(text, data.payload);
    std::size_t size = packed.size();
    if (!data.format.has("compression")) {
        std::memcpy(tiles.data(), packed.data(), std::min(size, tiles.size_bytes()));
    } else if (data.format.strict_choice("compression", {"zstd", "zlib", "gzip"}) == 0) {
        size = unzstd(packed, tiles, data.payload);
    } else {
        size = inflate(packed, tiles, data.payload);
    }
    if (size == too_many) return too_many;
    if (size % sizeof(Tile) == 0) return size / sizeof(Tile);
    data.payload.fail("data", "wrong-cell-count",
                      fmt::format("the data's {} bytes are not a whole number of cells", size),
                      restore_data);
}

std::span<Tile> CellDecoder::decode(const CellData& data) {
    const auto wanted = static_cast<std::size_t>(data.area.area());
    if (wanted >= capacity_) {
        // Left unwritten, so that data which falls short of its claim takes no memory.
        buffer_ = std::make_unique_for_overwrite<Tile[]>(wanted + 1);
        capacity_ = wanted + 1;
    }
    const std::span tiles(buffer_.get(), wanted);
    const Node& payload = data.payload;
    const bool is_base64 = data.format.strict_choice("encoding", {"csv", "base64"}) == 1;

    std::size_t count = 0;
    if (payload.json()) {
        const Json cells = (*payload.json())["data"];
        count =
            is_base64 ? unpack(cells.as_string(), data, tiles) : read_array(payload, cells, tiles);
    } else if (!data.format.has("encoding")) {
        count = read_tile_elements(payload, tiles);
    } else {
        // A comment splits the text in two; otherwise there is no need to copy it.
        const pugi::xml_node first = payload.xml().first_child();
        const std::string joined = first.next_sibling() ? payload.content() : std::string();
        const char* const text = first.next_sibling() ? joined.c_str() : first.value();
        count = is_base64 ? unpack(text, data, tiles) : read_csv(text, data, tiles);
    }
    if (count == wanted) return tiles;
    payload.fail("data", "wrong-cell-count",
                 fmt::format("the data has {} cell{}, but {} x {} makes {}",
                             count == too_many ? "too many" : std::to_string(count),
                             count == 1 ? "" : "s", data.area.width, data.area.height, wanted),
                 "correct the width and height, or restore the data from version control");
}

}  // namespace rastile::tiled
