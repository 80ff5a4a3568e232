#include "render/picture_cache.hpp"

#include <atomic>
#include <bit>
#include <new>
#include <utility>

#include "raster/image_serial.hpp"

namespace rastile {
namespace {

constexpr int cache_bucket_bits = 12;
/// A repeating picture is widened to at least this, so that few blits cover a row.
constexpr int least_repeated_width = 256;

}  // namespace

struct PictureKey {
    std::uint64_t image = 0;
    Rect source;
    PictureRecipe recipe;

    [[nodiscard]] std::size_t bucket() const {
        std::uint64_t hash = image;
        const auto mix = [&](std::uint32_t low, std::uint32_t high) {
            hash = ((hash ^ hash >> 32) + (low | std::uint64_t{high} << 32)) * 0x9E3779B97F4A7C15;
        };
        mix(source.x, source.y);
        mix(source.width << 16 ^ source.height,
            static_cast<int>(recipe.flip) << 8 | recipe.paint.opacity);
        mix(std::bit_cast<std::uint32_t>(recipe.paint.tint),
            std::bit_cast<std::uint32_t>(recipe.wash));
        if (recipe.warp) mix(recipe.warp->u_per_x, recipe.warp->v_per_x ^ recipe.warp->v);
        return hash >> (64 - cache_bucket_bits);
    }
    friend bool operator==(const PictureKey&, const PictureKey&) = default;
};

struct PictureCache::Entry {
    Block block;
    PictureKey key;
    const Entry* next = nullptr;
};

// The memory is left untouched, so the system provides only what comes to be used.
PictureCache::PictureCache(const Kernels& kernels)
    : kernels_(kernels),
      memory_(new std::byte[capacity_bytes]),
      buckets_(std::size_t{1} << cache_bucket_bits) {
    clear();
}

void PictureCache::clear() noexcept {
    static std::atomic<std::uint64_t> last_epoch = 0;
    epoch_ = ++last_epoch;
    std::ranges::fill(buckets_, nullptr);
    used_bytes_ = 0;
    frames_since_cleared_ = 0;
    ran_out_ = false;
}

/// Emptying waits until about half is stale, so its cost is in proportion to what was added. If a
/// scene needs more than all of the memory, it happens about once a second.
bool PictureCache::is_due() noexcept {
    constexpr std::size_t least_stale_bytes = std::size_t{1} << 20;
    constexpr int frames_to_wait_when_full = 60;
    // What a scene's first frame needs is all in use.
    if (live_bytes_ == 0) live_bytes_ = used_bytes_;
    frames_since_cleared_ = std::min(frames_since_cleared_ + 1, frames_to_wait_when_full);
    if (!std::exchange(was_asked_for_more_, false)) return false;
    return used_bytes_ > 2 * live_bytes_ + least_stale_bytes ||
           (ran_out_ && frames_since_cleared_ == frames_to_wait_when_full);
}

std::int64_t PictureCache::take_pixel_count() noexcept {
    return std::exchange(pixels_, 0);
}

void* PictureCache::allocate(std::size_t bytes) noexcept {
    // The first line is skipped in part, so that where the block lies never changes what fits.
    constexpr std::size_t line = 64;
    const std::size_t rounded = (bytes + line - 1) / line * line;
    if (used_bytes_ + rounded + line > capacity_bytes) {
        ran_out_ = true;
        return nullptr;
    }
    const std::size_t skipped = line - reinterpret_cast<std::uintptr_t>(memory_.get()) % line;
    return &memory_[skipped + std::exchange(used_bytes_, used_bytes_ + rounded)];
}

ImageView PictureCache::allocate_pixels(Size size) noexcept {
    if (size.area() > largest_area) return {};
    const std::size_t count = size.area() + block_padding;
    auto* const pixels = static_cast<Pixel*>(allocate(count * sizeof(Pixel)));
    if (pixels == nullptr) return {};
    std::fill_n(pixels, count, 0);
    pixels_ += size.area();
    return {pixels, size, size.width};
}

/// Takes the recipe's last step, from the picture of the steps before it, which is cached too.
std::optional<Block> PictureCache::make(const Sprite& sprite, const PictureRecipe& recipe) {
    PictureRecipe before = recipe;
    const auto derive = [&](const auto& size_of, const auto& draw) -> std::optional<Block> {
        const Block* const from = find(sprite, before);
        const ImageView to = from != nullptr ? allocate_pixels(size_of(*from)) : ImageView{};
        if (to.pixels == nullptr) return std::nullopt;
        draw(*from, to);
        return classify(to);
    };
    const auto same_size = [](const Block& from) { return Size{from.stride, from.height}; };

    if (std::exchange(before.for_crowds, false)) {
        const Block* const from = find(sprite, before);
        if (from == nullptr) return std::nullopt;
        Block block = *from;
        const std::size_t bytes = ink_mask_words(block) * sizeof(std::uint32_t);
        if (void* const memory = bytes != 0 ? allocate(bytes) : nullptr)
            add_ink_mask(block, static_cast<std::uint32_t*>(memory));
        return block;
    }
    if (const int period = std::exchange(before.repeat_period, 0); period != 0) {
        const int width = ceil_div(least_repeated_width, period) * period;
        return derive(
            [&](const Block& from) {
                return Size{width, from.height};
            },
            [&](const Block& from, ImageView to) {
                DrawCounts uncounted;
                for (Blit blit{&from, 0, 0}; blit.x < width; blit.x += period)
                    kernels_.blit(to, {}, &blit, 1, uncounted);
            });
    }
    if (before.paint != Paint{} || before.wash != transparent) {
        before.paint = {};
        before.wash = transparent;
        return derive(same_size, [&](const Block& from, ImageView to) {
            kernels_.paint(to, from.pixels, from.stride, recipe.paint);
            if (recipe.wash.a != 0) kernels_.wash(to, recipe.wash);
        });
    }
    if (const std::optional<Warp> warp = std::exchange(before.warp, std::nullopt)) {
        return derive([size = std::exchange(before.warped_size, {})](const Block&) { return size; },
                      [&](const Block& from, ImageView to) { kernels_.warp(to, from, *warp); });
    }
    const ImageView copy = allocate_pixels(flipped(sprite.size(), recipe.flip));
    if (copy.pixels == nullptr) return std::nullopt;
    copy_flipped(sprite.view(), recipe.flip, copy);
    return classify(copy);
}

const Block* PictureCache::find(const Sprite& sprite, const PictureRecipe& recipe) {
    if (sprite.empty() || sprite.size().area() > largest_area ||
        recipe.warped_size.area() > largest_area) {
        return nullptr;
    }
    const PictureKey key{ImageSerial::of(*sprite.image()), sprite.source(), recipe};
    const Entry*& first = buckets_[key.bucket()];
    for (const Entry* entry = first; entry != nullptr; entry = entry->next) {
        if (entry->key == key) return &entry->block;
    }
    was_asked_for_more_ = true;
    std::optional<Block> block = make(sprite, recipe);
    void* const memory = block ? allocate(sizeof(Entry)) : nullptr;
    if (!block || memory == nullptr) return nullptr;
    // A warp's bounds end with a spare column, which would cost a blit a further vector.
    if (recipe.warp && recipe.repeat_period == 0 && block->ink_right < block->stride)
        block->width = block->stride - 1;
    first = new (memory) Entry{*block, key, first};
    return &first->block;
}

}  // namespace rastile
