#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/sprite_sheet.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "core/spelling.hpp"

namespace rastile {
namespace {

/// Passes are written out in full, so a few bytes of tags could otherwise ask for any amount.
constexpr std::int64_t most_tagged_frames = 1 << 22;

Animation play_tag(const Animation& frames, const AnimationTag& tag) {
    const bool bounces = tag.direction >= PlayDirection::ping_pong && tag.from < tag.to;
    bool backward = tag.direction == PlayDirection::reverse ||
                    tag.direction == PlayDirection::ping_pong_reverse;
    const int passes = tag.repeat > 0 ? tag.repeat : bounces ? 2 : 1;
    Animation played;
    for (int pass = 0; pass < passes; ++pass, backward = backward != bounces) {
        // The frame at a turn shows once.
        for (int i = bounces && pass > 0 ? 1 : 0; i <= tag.to - tag.from; ++i) {
            played.push_back(frames[backward ? tag.to - i : tag.from + i]);
        }
    }
    if (tag.repeat > 0) {
        played.push_back({played.back().sprite, 0});
    } else if (bounces) {
        played.pop_back();
    }
    return played;
}

}  // namespace

const SliceKey* Slice::at(int frame) const noexcept {
    const SliceKey* latest = nullptr;
    for (const SliceKey& key : keys) {
        if (key.frame <= frame && (latest == nullptr || key.frame >= latest->frame)) latest = &key;
    }
    return latest;
}

SpriteSheet::SpriteSheet(Animation frames, const std::vector<AnimationTag>& tags,
                         std::vector<Slice> slices, Point pivot)
    : frames_(std::make_shared<const Animation>(std::move(frames))),
      slices_(std::move(slices)),
      pivot_(pivot) {
    if (frames_->empty()) throw Error("bad-animation", "the sheet has no frames", "add one");
    std::int64_t tagged_frames = 0;
    for (const AnimationTag& tag : tags) {
        if (tag.from < 0 || tag.from > tag.to || tag.to >= std::ssize(*frames_) || tag.repeat < 0) {
            throw Error(
                "bad-animation",
                fmt::format("the tag {} plays frames {} to {}, with repeat {}", in_quotes(tag.name),
                            tag.from, tag.to, tag.repeat),
                fmt::format("name frames from 0 to {}, the lower first, and a repeat of 0 or more",
                            frames_->size() - 1));
        }
        tagged_frames += std::int64_t{tag.to - tag.from + 1} * std::max(tag.repeat, 2);
        if (tagged_frames > most_tagged_frames) {
            throw Error("limit-exceeded",
                        fmt::format("the tags play more than {} frames", most_tagged_frames),
                        "let long animations loop instead of repeating");
        }
        animations_.try_emplace(tag.name,
                                std::make_shared<const Animation>(play_tag(*frames_, tag)));
    }
}

const std::shared_ptr<const Animation>& SpriteSheet::animation(std::string_view name) const {
    if (const auto found = animations_.find(name); found != animations_.end()) return found->second;
    std::vector<std::string_view> names;
    for (const auto& [known, frames] : animations_) names.emplace_back(known);
    throw Error(
        "unknown-animation", "the sheet has no animation named " + in_quotes(name),
        names.empty() ? "tag its frames, or play them all with frames()" : suggest(name, names));
}

bool SpriteSheet::has_animation(std::string_view name) const noexcept {
    return animations_.contains(name);
}

Vec2 SpriteSheet::pivot(Flip flip) const noexcept {
    return to_vec2(flipped(Rect::at(pivot_, {}), size(), flip).origin());
}

const Slice* SpriteSheet::find_slice(std::string_view name) const noexcept {
    const auto found = std::ranges::find(slices_, name, &Slice::name);
    return found == slices_.end() ? nullptr : &*found;
}

SpriteSheet cut_sprite_sheet(const std::shared_ptr<const Image>& image, const FrameGrid& grid) {
    const Rect bounds = Sprite(image).source();
    if (grid.frame.empty() || grid.spacing < 0 || grid.spacing > max_coordinate ||
        !bounds.contains(Rect::at({grid.margin, grid.margin}, grid.frame))) {
        throw Error("bad-argument",
                    fmt::format("frames of {} x {}, with margin {} and spacing {}, do not fit an "
                                "image of {} x {}",
                                grid.frame.width, grid.frame.height, grid.margin, grid.spacing,
                                bounds.width, bounds.height),
                    "give the size of one frame, and a margin and spacing of 0 or more");
    }
    const auto [width, height] = grid.frame;
    Animation frames;
    for (int y = grid.margin; y + height <= bounds.height; y += height + grid.spacing) {
        for (int x = grid.margin; x + width <= bounds.width; x += width + grid.spacing) {
            frames.push_back({Sprite(image, {x, y, width, height}), grid.duration_ms});
        }
    }
    return SpriteSheet(std::move(frames), grid.tags, {}, grid.pivot);
}

SpriteSheet load_sprite_sheet(const std::filesystem::path& file, const FrameGrid& grid,
                              const ImageOptions& options) {
    return cut_sprite_sheet(std::make_shared<const Image>(load_image(file, options)), grid);
}

}  // namespace rastile
