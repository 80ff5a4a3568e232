#include "pictures/fingerprint.hpp"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <charconv>

#include "core/file.hpp"
#include "core/json.hpp"

namespace rastile::golden {
namespace {

static_assert(std::endian::native == std::endian::little, "hashes are of the bytes B, G, R, A");

/// The square blocks of a picture. These numbers are part of the file format.
struct BlockGrid {
    explicit BlockGrid(Size picture) {
        // So many fit in 2 KB, even with Windows' line ends.
        constexpr int most_blocks = 80;
        constexpr int step = 16;
        do {
            side += step;
            count = {ceil_div(picture.width, side), ceil_div(picture.height, side)};
        } while (count.area() > most_blocks);
    }

    int side = 0;
    Size count;
};

std::string fingerprint_text(const Fingerprint& fingerprint) {
    std::string text =
        fmt::format("{{\n\"version\": 1,\n\"width\": {},\n\"height\": {},\n\"blocks\": [\n",
                    fingerprint.size.width, fingerprint.size.height);
    // Git merges changes to two lines only if an unchanged one stands between them.
    for (const std::uint64_t& hash : fingerprint.blocks) {
        text +=
            fmt::format("\n\"{:016x}\"{}\n", hash, &hash == &fingerprint.blocks.back() ? "" : ",");
    }
    return text + "]\n}\n";
}

std::uint64_t read_block_hash(Json json) {
    const std::string_view text = json.as_string();
    std::uint64_t hash = 0;
    const char* const end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(text.data(), end, hash, 16).ptr != end) {
        json.fail("bad-value", "a hash is 16 hexadecimal digits", "record the baseline again");
    }
    return hash;
}

}  // namespace

std::string text_digest(std::string_view text) {
    return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

std::string Fingerprint::digest() const {
    return text_digest(fingerprint_text(*this));
}

Fingerprint fingerprint_of(const Picture& picture) {
    const BlockGrid grid(picture.size);
    Fingerprint fingerprint{picture.size};
    std::vector<XXH3_state_t> states(grid.count.width);
    RowCursor rows(picture);
    for (int top = 0; top < picture.size.height; top += grid.side) {
        // Its number seeds each block, so that no two lines are alike and mislead a merge.
        std::uint64_t number = fingerprint.blocks.size();
        for (XXH3_state_t& state : states) XXH3_64bits_reset_withSeed(&state, number++);
        for (int y = top; y < std::min(top + grid.side, picture.size.height); ++y) {
            std::span<const Pixel> row = rows(y);
            for (XXH3_state_t& state : states) {
                const auto part = row.first(std::min<std::size_t>(grid.side, row.size()));
                XXH3_64bits_update(&state, part.data(), part.size_bytes());
                row = row.subspan(part.size());
            }
        }
        for (const XXH3_state_t& state : states)
            fingerprint.blocks.push_back(XXH3_64bits_digest(&state));
    }
    return fingerprint;
}

std::vector<Rect> differing_blocks(const Fingerprint& expected, const Fingerprint& actual) {
    const Rect whole = Rect::at({}, actual.size);
    if (expected.size != actual.size) return {whole};
    const auto [side, count] = BlockGrid(actual.size);
    std::vector<Rect> blocks;
    for (int n = 0; n < count.area(); ++n) {
        if (expected.blocks[n] == actual.blocks[n]) continue;
        blocks.push_back(
            whole.intersected({n % count.width * side, n / count.width * side, side, side}));
    }
    return blocks;
}

void save_fingerprint(const std::filesystem::path& file, const Fingerprint& fingerprint) {
    write_file(file, fingerprint_text(fingerprint));
}

Fingerprint load_fingerprint(const std::filesystem::path& file) {
    const JsonDocument document(file);
    const Json root = document.root();
    if (root["version"].as_int() != 1) {
        root["version"].fail("unsupported-version", "this rastile reads hashes of version 1",
                             "install a newer rastile");
    }
    root.allow_keys({"version", "width", "height", "blocks"});
    Fingerprint fingerprint{
        {root["width"].as_int(1, max_coordinate), root["height"].as_int(1, max_coordinate)}};
    for (const Json block : root["blocks"].items(BlockGrid(fingerprint.size).count.area())) {
        fingerprint.blocks.push_back(read_block_hash(block));
    }
    return fingerprint;
}

}  // namespace rastile::golden
