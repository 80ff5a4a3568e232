#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/file_source.hpp"
#include "core/integers.hpp"
#include "core/spelling.hpp"
#include "sheets/aseprite_sheet.hpp"

namespace rastile::aseprite {
namespace {

constexpr int furthest_pixel = 1 << 20;

int exported_int(Json value) {
    return value.as_int(-furthest_pixel, furthest_pixel);
}

Point exported_point(Json value) {
    return {exported_int(value["x"]), exported_int(value["y"])};
}

Size exported_size(Json value) {
    return {value["w"].as_int(0, furthest_pixel), value["h"].as_int(0, furthest_pixel)};
}

Rect exported_rect(Json value) {
    return Rect::at(exported_point(value), exported_size(value));
}

/// Aseprite writes it in quotes.
int exported_repeat(Json value) {
    if (!value.is(JsonKind::string)) return value.int_or(0, 0);
    const std::string_view text = value.as_string();
    if (const auto count = parse_integer<int>(text); count && *count >= 0) return *count;
    value.fail("bad-value", in_quotes(text) + " is not a number of repeats", "write 0 or more");
}

std::shared_ptr<const Image> exported_image(Json meta, const std::filesystem::path& file,
                                            const ImageOptions& options) {
    std::string name(meta["image"].string_or());
    std::ranges::replace(name, '\\', '/');
    // Old versions wrote the path on the artist's machine, and some exports name no image.
    const std::filesystem::path folder = file.parent_path();
    std::filesystem::path image = folder / name;
    const FileSource& files = source_or_disk(options.files);
    if (!files.is_file(image)) image = folder / image.filename();
    if (name.empty()) image = std::filesystem::path(file).replace_extension(".png");
    if (!files.is_file(image)) {
        meta["image"].fail("missing-file", "the image " + in_quotes(image.string()) + " is missing",
                           "keep the sheet's image beside its JSON");
    }
    return std::make_shared<const Image>(load_image(image, options));
}

void add_exported_frame(SheetContent& sheet, Json entry,
                        const std::shared_ptr<const Image>& image) {
    const Rect source = exported_rect(entry["frame"]);
    if (!image->bounds().contains(source)) {
        entry["frame"].fail("bad-animation",
                            fmt::format("the frame reaches outside the image of {} x {} pixels",
                                        image->width(), image->height()),
                            "export the image and the JSON again, together");
    }
    if (entry["rotated"].bool_or(false)) {
        entry["rotated"].fail("bad-value", "the frame is stored rotated",
                              "pack the sheet without rotation");
    }
    const Json trimmed = entry["spriteSourceSize"];
    const Size whole = entry["sourceSize"] ? exported_size(entry["sourceSize"]) : source.size();
    sheet.canvas = {std::max(sheet.canvas.width, whole.width),
                    std::max(sheet.canvas.height, whole.height)};
    sheet.frames.push_back({Sprite(image, source), trimmed ? exported_point(trimmed) : Point{},
                            entry["duration"].int_or(100, 0)});
}

AnimationTag exported_tag(Json tag) {
    const Json direction = tag["direction"];
    return {std::string(tag["name"].as_string()), tag["from"].as_int(0), tag["to"].as_int(0),
            direction ? static_cast<PlayDirection>(direction.as_choice(
                            {"forward", "reverse", "pingpong", "pingpong_reverse"}))
                      : PlayDirection::forward,
            exported_repeat(tag["repeat"])};
}

Slice exported_slice(Json entry) {
    Slice slice{std::string(entry["name"].as_string())};
    for (const Json stated : entry["keys"].items()) {
        SliceKey key{stated["frame"].int_or(0), exported_rect(stated["bounds"])};
        if (stated["center"]) key.center = exported_rect(stated["center"]);
        if (stated["pivot"]) key.pivot = exported_point(stated["pivot"]);
        slice.keys.push_back(key);
    }
    return slice;
}

/// The number that ends a name such as `hero 12.aseprite`.
std::optional<int> number_in_name(std::string_view name) {
    name = name.substr(0, name.rfind('.'));
    return parse_integer<int>(name.substr(name.find_last_not_of("0123456789") + 1));
}

/// The number that each exported frame has in the sprite, which tags and slices go by. Empty if
/// nothing shows that frames were left out.
std::vector<int> numbers_in_sprite(Json frames, const Json::Range& entries,
                                   const std::vector<AnimationTag>& tags) {
    const auto count = static_cast<int>(entries.size());
    std::vector<int> numbers;
    for (const Json entry : entries) {
        const std::optional<int> number = number_in_name(
            frames.is(JsonKind::object) ? entry.key() : entry["filename"].string_or());
        if (!number || (!numbers.empty() && *number <= numbers.back())) break;
        numbers.push_back(*number);
    }
    const bool is_numbered = count > 0 && std::ssize(numbers) == count;
    const bool is_gapless = is_numbered && numbers.back() - numbers.front() == count - 1;
    const bool tags_fit =
        std::ranges::all_of(tags, [&](const AnimationTag& tag) { return tag.to < count; });
    // Names can count from 1, or from anywhere, so only a gap or a tag past the end is proof.
    if (is_numbered && (!is_gapless || (!tags_fit && numbers.front() > 0))) return numbers;
    if (tags.size() != 1 || tags_fit || tags[0].to - tags[0].from != count - 1) return {};
    numbers.resize(count);
    std::iota(numbers.begin(), numbers.end(), tags[0].from);
    return numbers;
}

/// Drops the tags that have no exported frame.
void renumber(SheetContent& sheet, const std::vector<int>& numbers) {
    const auto exported_before = [&](std::int64_t frame) {
        return static_cast<int>(std::lower_bound(numbers.begin(), numbers.end(), frame) -
                                numbers.begin());
    };
    for (AnimationTag& tag : sheet.tags) {
        tag.from = exported_before(tag.from);
        tag.to = exported_before(tag.to + std::int64_t{1}) - 1;
    }
    std::erase_if(sheet.tags, [](const AnimationTag& tag) { return tag.to < tag.from; });
    for (Slice& slice : sheet.slices) {
        for (SliceKey& key : slice.keys) key.frame = exported_before(key.frame);
    }
}

}  // namespace

SheetContent read_export(Json root, const std::filesystem::path& file,
                         const ImageOptions& options) {
    const Json frames = root["frames"];
    const Json meta = root["meta"];
    const Json::Range entries =
        frames.is(JsonKind::object) ? frames.members() : frames.require(JsonKind::array).items();
    const std::shared_ptr<const Image> image = exported_image(meta, file, options);
    SheetContent sheet;
    for (const Json entry : entries) add_exported_frame(sheet, entry, image);
    for (const Json tag : meta["frameTags"].items()) sheet.tags.push_back(exported_tag(tag));
    for (const Json slice : meta["slices"].items()) sheet.slices.push_back(exported_slice(slice));
    const std::vector<int> numbers = numbers_in_sprite(frames, entries, sheet.tags);
    if (!numbers.empty()) renumber(sheet, numbers);
    return sheet;
}

}  // namespace rastile::aseprite
