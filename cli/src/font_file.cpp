#include "font_file.hpp"

#include <rastile/raster/image_file.hpp>
#include <rastile/raster/painter.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <numeric>

#include "core/file.hpp"

namespace rastile::cli {
namespace {

struct Atlas {
    struct Place {
        int page = 0;
        Point corner;
    };

    int side = 0;
    int pages = 1;
    std::vector<Place> places;  ///< By letter.
};

/// In rows, from the tallest letter, with a pixel between them.
Atlas pack_letters(const std::vector<BakedFont::Letter>& letters, int side) {
    std::vector<std::size_t> order(letters.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return letters[a].picture.height() > letters[b].picture.height();
    });
    Atlas atlas{side, 1, std::vector<Atlas::Place>(letters.size())};
    Point pen;
    int bottom = 0;
    for (const std::size_t index : order) {
        const Size size = letters[index].picture.size();
        if (size.empty()) continue;
        if (pen.x + size.width > side) pen = {0, bottom};
        if (pen.y + size.height > side) {
            ++atlas.pages;
            pen = {};
            bottom = 0;
        }
        atlas.places[index] = {atlas.pages - 1, pen};
        pen.x += size.width + 1;
        bottom = std::max(bottom, pen.y + size.height + 1);
    }
    return atlas;
}

Atlas smallest_atlas(const std::vector<BakedFont::Letter>& letters) {
    constexpr int usual_largest = 2048;
    int longest = 0;
    for (const BakedFont::Letter& letter : letters) {
        longest = std::max({longest, letter.picture.width(), letter.picture.height()});
    }
    for (int side = 32;; side *= 2) {
        if (side <= longest) continue;
        Atlas atlas = pack_letters(letters, side);
        if (atlas.pages == 1 || side >= usual_largest) return atlas;
    }
}

/// The format has no escapes.
std::string without_quotes(std::string text) {
    std::erase_if(text, [](unsigned char byte) { return byte == '"' || byte < ' '; });
    return text;
}

}  // namespace

void save_bmfont(const std::filesystem::path& file, const BakedFont& font, bool smooth) {
    const Atlas atlas = smallest_atlas(font.letters);
    std::string text = fmt::format(
        "info face=\"{}\" size={} unicode=1 smooth={:d} aa=1 padding=0,0,0,0 spacing=1,1\n"
        "common lineHeight={} base={} scaleW={} scaleH={} pages={} packed=0 "
        "alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4\n",
        without_quotes(font.family), font.size, smooth, font.line_height, font.baseline, atlas.side,
        atlas.side, atlas.pages);

    // None is committed until all are written.
    std::list<OutputFile> outputs;
    outputs.emplace_back(file);
    for (int page = 0; page < atlas.pages; ++page) {
        Image picture(Size{atlas.side, atlas.side});
        for (std::size_t index = 0; index < font.letters.size(); ++index) {
            const Atlas::Place place = atlas.places[index];
            if (place.page == page)
                Painter(picture).copy(font.letters[index].picture, place.corner);
        }
        const std::string name =
            fmt::format("{}_{}.png", without_quotes(file.stem().string()), page);
        OutputFile& output = outputs.emplace_front(file.parent_path() / name);
        stream_png(
            picture.size(),
            [&](int top, int wanted) {
                return ConstImageView(picture.view().cropped({0, top, atlas.side, wanted}));
            },
            [&](std::string_view bytes) { output.write(bytes); },
            {.compression = Compression::small});
        text += fmt::format("page id={} file=\"{}\"\n", page, name);
    }

    text += fmt::format("chars count={}\n", font.letters.size());
    for (std::size_t index = 0; index < font.letters.size(); ++index) {
        const auto& [character, picture, offset, advance] = font.letters[index];
        const auto [page, corner] = atlas.places[index];
        text += fmt::format(
            "char id={} x={} y={} width={} height={} xoffset={} yoffset={} xadvance={} page={} "
            "chnl=15\n",
            std::uint32_t{character}, corner.x, corner.y, picture.width(), picture.height(),
            offset.x, offset.y, advance, page);
    }
    if (!font.kerning.empty()) text += fmt::format("kernings count={}\n", font.kerning.size());
    for (const auto& [first, second, amount] : font.kerning) {
        text += fmt::format("kerning first={} second={} amount={}\n", std::uint32_t{first},
                            std::uint32_t{second}, amount);
    }
    outputs.back().write(text);
    for (OutputFile& output : outputs) output.commit();
}

}  // namespace rastile::cli
