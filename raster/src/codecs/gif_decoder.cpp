#include "codecs/byte_reader.hpp"

#include <gif_lib.h>

#include <memory>
#include <vector>

namespace rastile::codecs {
namespace {

struct CloseGif {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
};

int feed_gif(GifFileType* gif, GifByteType* out, int wanted) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t count = rest.copy(reinterpret_cast<char*>(out), wanted);
    rest.remove_prefix(count);
    return static_cast<int>(count);
}

[[noreturn]] void fail_in_gif(int error) {
    if (error == D_GIF_ERR_READ_FAILED) fail_as_cut_off("GIF");
    const char* text = GifErrorString(error);
    fail_to_decode("GIF", text != nullptr ? text : "it is damaged");
}

void check_gif(const GifFileType& gif, int result) {
    if (result == GIF_ERROR) fail_in_gif(gif.Error);
}

/// Reads up to the first picture's pixels. Gives its transparent index, or -1.
int seek_first_gif_picture(GifFileType& gif) {
    GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
    while (true) {
        GifRecordType record{};
        check_gif(gif, DGifGetRecordType(&gif, &record));
        if (record == IMAGE_DESC_RECORD_TYPE) break;
        if (record != EXTENSION_RECORD_TYPE) fail_to_decode("GIF", "it holds no picture");
        int code = 0;
        GifByteType* block = nullptr;
        check_gif(gif, DGifGetExtension(&gif, &code, &block));
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) {
            DGifExtensionToGCB(block[0], block + 1, &control);
        }
        // A control block is for the next thing that is drawn, which can be text.
        if (code == PLAINTEXT_EXT_FUNC_CODE) control.TransparentColor = NO_TRANSPARENT_COLOR;
        while (block != nullptr) check_gif(gif, DGifGetExtensionNext(&gif, &block));
    }
    check_gif(gif, DGifGetImageDesc(&gif));
    return control.TransparentColor;
}

std::vector<Color> gif_palette(const GifFileType& gif, int clear_index) {
    const ColorMapObject* map = gif.Image.ColorMap != nullptr ? gif.Image.ColorMap : gif.SColorMap;
    // The format allows a file with no colours, and advises starting with black and white.
    std::vector<Color> palette{black, white};
    if (map != nullptr) palette.resize(map->ColorCount);
    for (std::size_t i = 0; map != nullptr && i < palette.size(); ++i) {
        palette[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue};
    }
    if (clear_index >= std::ssize(palette)) palette.resize(clear_index + 1);
    if (clear_index >= 0) palette[clear_index].a = 0;
    return palette;
}

}  // namespace

Image decode_gif(std::string_view bytes, const Limits& limits) {
    int error = 0;
    const std::unique_ptr<GifFileType, CloseGif> gif(DGifOpen(&bytes, feed_gif, &error));
    if (!gif) fail_in_gif(error);
    const int clear_index = seek_first_gif_picture(*gif);
    const GifImageDesc& picture = gif->Image;
    const Rect area{picture.Left, picture.Top, picture.Width, picture.Height};
    const Size size = checked_size("GIF", std::max(gif->SWidth, area.right()),
                                   std::max(gif->SHeight, area.bottom()), limits);

    Indexing indexing{std::vector<std::uint8_t>(size.area(), std::max(clear_index, 0)),
                      gif_palette(*gif, clear_index)};
    const auto read_rows = [&](int first, int step) {
        for (std::int64_t y = area.y + first; !area.empty() && y < area.bottom(); y += step) {
            std::uint8_t* row = &indexing.indices[y * size.width + area.x];
            check_gif(*gif, DGifGetLine(gif.get(), row, area.width));
        }
    };
    read_rows(0, picture.Interlace ? 8 : 1);
    if (picture.Interlace) {
        for (const int step : {8, 4, 2}) read_rows(step / 2, step);
    }
    Image image = indexed_image(size, std::move(indexing));
    if (area.size() == size || clear_index >= 0) return image;

    // What the picture leaves uncovered is clear, and no index says so.
    Image framed(size);
    for (int y = area.y; !area.empty() && y < area.bottom(); ++y) {
        std::copy_n(&image.at(area.x, y), area.width, &framed.at(area.x, y));
    }
    return framed;
}

}  // namespace rastile::codecs
