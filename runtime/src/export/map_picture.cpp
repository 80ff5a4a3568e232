#include <rastile/runtime/map_picture.hpp>

#include <algorithm>
#include <utility>

#include "export/sources.hpp"
#include "export/sparse_scaling.hpp"
#include "tilemap/file_kind.hpp"
#include "tilemap/reading.hpp"

namespace rastile {
namespace {

std::unique_ptr<PictureSource> open_source(const std::filesystem::path& file,
                                           const PictureOptions& options) {
    const ParsedFile parsed = parse_file(file, options.load);
    if (parsed.kind() == FileKind::scene) return film_source(parsed, options);
    return world_source(read_world_to_draw(parsed, options), options);
}

void fill_scaled(PictureSource& source, int top, ImageView target) {
    if (source.framing.is_sparse) return fill_sparse(source, top, target);
    const Rect needed = source.resampler.source_of(Rect::at({0, top}, target.size));
    source.resampler.fill(top, target,
                          [&](int y) { return source.rows(y, needed.bottom() - y).pixels; });
}

}  // namespace

World read_world_to_draw(const ParsedFile& file, const PictureOptions& options) {
    return read_world(
        file, options.load,
        {.layer = [&](const MapLayer& layer) { return shows_layer(options.content, layer); },
         .entities = options.content.entities,
         .decoding = Showing::Decoding::tiles,
         .threads = options.render.threads});
}

MapPicture::MapPicture(std::unique_ptr<PictureSource> source) : source_(std::move(source)) {}
MapPicture::MapPicture(const std::filesystem::path& file, const PictureOptions& options)
    : MapPicture(open_source(file, options)) {}
MapPicture::MapPicture(World world, const PictureOptions& options)
    : MapPicture(world_source(std::move(world), options)) {}
MapPicture::MapPicture(MapPicture&& other) noexcept = default;
MapPicture& MapPicture::operator=(MapPicture&& other) noexcept = default;
MapPicture::~MapPicture() = default;

Size MapPicture::size() const noexcept {
    return source_->framing.size;
}

Rect MapPicture::area() const noexcept {
    return source_->framing.area;
}

int MapPicture::frames() const noexcept {
    return source_->frames();
}

std::span<const std::filesystem::path> MapPicture::dependencies() const noexcept {
    return source_->dependencies();
}

void MapPicture::seek(int frame, const FrameListener& played) {
    source_->seek(frame, played);
}

ConstImageView MapPicture::rows(int top, int wanted) {
    const auto [width, height] = size();
    if (top < 0 || top >= height || wanted < 1) {
        throw Error("bad-argument", "the picture has no such rows",
                    "ask for at least one row, from a top within its height");
    }
    if (!source_->framing.scaled()) return source_->rows(top, wanted);
    constexpr int most_pixels = 1 << 21;
    const int count = std::min({wanted, height - top, std::max(1, most_pixels / width)});
    if (scaled_.height() < count) scaled_ = Image({width, count});
    const ImageView target = scaled_.view().cropped({0, 0, width, count});
    fill_scaled(*source_, top, target);
    return target;
}

Image MapPicture::image() {
    Image whole(size());
    if (source_->framing.scaled()) {
        fill_scaled(*source_, 0, whole);
    } else {
        source_->draw({}, whole);
    }
    return whole;
}

}  // namespace rastile
