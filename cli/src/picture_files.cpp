#include "picture_files.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>

#include "core/file.hpp"
#include "core/spelling.hpp"
#include "raster/image_writers.hpp"
#include "refusals.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::cli {
namespace {

struct ImageExtension {
    std::string_view text;
    std::optional<PictureFormat> format;  ///< Empty if it is not written.
};

const ImageExtension* image_extension_of(const std::filesystem::path& file) {
    static constexpr std::array<ImageExtension, 9> known{{{".png", PictureFormat::png},
                                                          {".jpg", PictureFormat::jpeg},
                                                          {".jpeg", PictureFormat::jpeg},
                                                          {".webp", PictureFormat::webp},
                                                          {".gif", PictureFormat::gif},
                                                          {".bmp"},
                                                          {".tga"},
                                                          {".tif"},
                                                          {".tiff"}}};
    const auto found =
        std::ranges::find(known, lower_case(file.extension().string()), &ImageExtension::text);
    return found != known.end() ? &*found : nullptr;
}

void write_to_stdout(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size()) return;
    throw Error("unwritable-file", "cannot write to standard output",
                "check what it is redirected to", {}, Failure::cannot_run);
}

}  // namespace

bool is_named_as_image(const std::filesystem::path& file) {
    return image_extension_of(file) != nullptr;
}

PictureFormat format_of_output(const std::filesystem::path& file) {
    const ImageExtension* const extension = image_extension_of(file);
    if (extension != nullptr && extension->format) return *extension->format;
    if (extension != nullptr || lower_case(file.extension().string()) == ".json" ||
        kind_by_name(file) != FileKind::other) {
        refuse("rastile writes only PNG, JPEG, WebP and GIF", "name a .png file", file);
    }
    return PictureFormat::png;
}

void write_picture(MapPicture& picture, const std::filesystem::path& file,
                   const PngOptions& options, const std::function<void(double)>& advanced) {
    const RowSource rows = [&](int top, int wanted) {
        advanced(1.0 * top / picture.size().height);
        return picture.rows(top, wanted);
    };
    if (file == "-") return stream_png(picture.size(), rows, write_to_stdout, options);
    OutputFile output(file);
    const ByteSink sink = [&](std::string_view bytes) { output.write(bytes); };
    switch (format_of_output(file)) {
        case PictureFormat::jpeg: stream_jpeg(picture.size(), rows, sink); break;
        case PictureFormat::webp:
            stream_webp(picture.size(), rows, sink, options.compression);
            break;
        default: stream_png(picture.size(), rows, sink, options); break;
    }
    output.commit();
}

}  // namespace rastile::cli
