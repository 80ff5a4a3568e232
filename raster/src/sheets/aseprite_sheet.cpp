#include "sheets/aseprite_sheet.hpp"

#include <algorithm>

#include "codecs/aseprite/document.hpp"
#include "codecs/decoding.hpp"
#include "core/file_source.hpp"

namespace rastile {
namespace {

aseprite::SheetContent read_aseprite_frames(std::string_view bytes, const ImageOptions& options) {
    const aseprite::Document document = aseprite::parse(bytes, options.limits);
    aseprite::SheetContent sheet{document.size, {}, document.tags, document.slices};
    for (Image& image : aseprite::flatten(document, document.frames.size(), options.limits)) {
        const int duration_ms = document.frames[sheet.frames.size()].duration_ms;
        sheet.frames.push_back(
            {Sprite(codecs::with_color_key(std::move(image), options.color_key)), {}, duration_ms});
    }
    return sheet;
}

/// Each frame's pivot on the canvas. Frames before the first key take that key's, and those in
/// which the slice is hidden keep the one before.
std::vector<Point> frame_pivots(const aseprite::SheetContent& sheet) {
    std::map<int, Point> changes;
    for (const Slice& slice : sheet.slices) {
        for (const SliceKey& key : slice.keys) {
            if (key.pivot && key.bounds.width != 0)
                changes[key.frame] = key.bounds.origin() + *key.pivot;
        }
        if (!changes.empty()) break;
    }
    std::vector<Point> pivots(sheet.frames.size());
    for (int frame = 0; frame < std::ssize(pivots) && !changes.empty(); ++frame) {
        const auto after = changes.upper_bound(frame);
        pivots[frame] = (after == changes.begin() ? after : std::prev(after))->second;
    }
    return pivots;
}

/// `sprite` at `corner` of a clear picture, with its indices if one of them is clear.
Sprite padded_sprite(const Sprite& sprite, Point corner, Size size) {
    if (corner == Point{} && sprite.size() == size) return sprite;
    if (sprite.empty()) return Sprite(Image(size));
    const Rect area = Rect::at(corner, sprite.size()).intersected(Rect::at({}, size));
    const Point from = sprite.source().origin() + area.origin() - corner;
    const Image& whole = *sprite.image();
    const auto copy_rows = [&](const auto* source, auto* target) {
        for (std::int64_t y = 0; y < area.height; ++y) {
            std::copy_n(source + (from.y + y) * whole.width() + from.x, area.width,
                        target + (area.y + y) * size.width + area.x);
        }
    };
    if (const Indexing* indexing = whole.indexing()) {
        const std::vector<Color>& palette = indexing->palette;
        if (const auto clear = std::ranges::find(palette, 0, &Color::a); clear != palette.end()) {
            std::vector<std::uint8_t> indices(size.area(), clear - palette.begin());
            copy_rows(indexing->indices.data(), indices.data());
            return Sprite(Image(size, {std::move(indices), palette}));
        }
    }
    Image image(size);
    copy_rows(whole.view().pixels, image.view().pixels);
    return Sprite(std::move(image));
}

/// Moves the slices along with the frames, each of which moved by `common` less its own pivot.
void shift_slices(std::vector<Slice>& slices, const std::vector<Point>& pivots, Point common) {
    for (Slice& slice : slices) {
        std::vector<SliceKey> keys;
        for (int frame = 0; frame < std::ssize(pivots); ++frame) {
            const SliceKey* key = slice.at(frame);
            if (key == nullptr) continue;
            keys.push_back(
                {frame, key->bounds.moved(common - pivots[frame]), key->center, key->pivot});
        }
        slice.keys = std::move(keys);
    }
}

SpriteSheet assemble_sheet(aseprite::SheetContent sheet, const Limits& limits) {
    if (sheet.frames.empty()) return SpriteSheet({});
    const std::vector<Point> pivots = frame_pivots(sheet);
    Rect extent;  // Of all the frames, with their pivots at the origin.
    for (const Point pivot : pivots) extent = extent.united(Rect::at(-pivot, sheet.canvas));
    const std::int64_t count = std::ssize(sheet.frames);
    (void)codecs::checked_size(aseprite::format_name, extent.width, extent.height * count, limits);

    const Point pivot = -extent.origin();
    Animation frames;
    for (const aseprite::SheetFrame& frame : sheet.frames) {
        const Point corner = frame.offset + pivot - pivots[frames.size()];
        frames.push_back({padded_sprite(frame.pixels, corner, extent.size()), frame.duration_ms});
    }
    if (extent.size() != sheet.canvas) {
        std::int64_t keys = 0;
        for (const Slice& slice : sheet.slices) keys += std::ssize(slice.keys) + 1;
        codecs::check_expansion(keys * count * std::int64_t{sizeof(SliceKey)}, limits);
        shift_slices(sheet.slices, pivots, pivot);
    }
    // An export that leaves frames out, and does not number the rest, keeps its tags as they were.
    std::erase_if(sheet.tags, [&](const AnimationTag& tag) { return tag.from >= count; });
    for (AnimationTag& tag : sheet.tags) tag.to = std::min(tag.to, static_cast<int>(count - 1));
    return SpriteSheet(std::move(frames), sheet.tags, std::move(sheet.slices), pivot);
}

}  // namespace

SpriteSheet load_sprite_sheet(const std::filesystem::path& file, const ImageOptions& options) {
    std::string bytes = source_or_disk(options.files).read(file, options.limits);
    try {
        if (aseprite::has_signature(bytes)) {
            return assemble_sheet(read_aseprite_frames(bytes, options), options.limits);
        }
        if (codecs::decoder_for(bytes) != nullptr) {
            throw Error("wrong-kind",
                        "this is a plain image, which does not say where its frames are",
                        "load it with a FrameGrid, or name the JSON that was exported with it");
        }
        const JsonDocument json(SourceText(std::move(bytes), file.string()), options.limits);
        json.source().add_warning_to(options.warnings);
        return assemble_sheet(aseprite::read_export(json.root(), file, options), options.limits);
    } catch (const Error& error) {
        codecs::rethrow_in_file(error, file);
    }
}

}  // namespace rastile
