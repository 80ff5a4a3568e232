#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/sprite.hpp>

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <utility>

#include "raster/block.hpp"

namespace rastile {

void copy_flipped(ConstImageView source, Flip flip, ImageView target) noexcept {
    const auto target_of = [&](int x, int y) {
        const Rect place = flipped({x, y, 1, 1}, source.size, flip);
        return std::ptrdiff_t{place.y} * target.stride + place.x;
    };
    const std::ptrdiff_t step = target_of(1, 0) - target_of(0, 0);
    for (int y = 0; y < source.size.height; ++y) {
        Pixel* const to = target.pixels + target_of(0, y);
        if (step == 1) {
            std::copy_n(source.row(y), source.size.width, to);
        } else {
            for (int x = 0; x < source.size.width; ++x) to[x * step] = source.at(x, y);
        }
    }
}

struct PreparedSprite : Block {
    Image storage;
    std::vector<InkStrip> strip_storage;

    PreparedSprite(ConstImageView source, Flip flip) {
        if (flip != Flip::none || source.size.area() <= largest_copied_area) {
            const Size size = flipped(source.size, flip);
            // Further rows hold the padding.
            storage = Image({size.width, size.height + ceil_div(block_padding, size.width)});
            copy_flipped(source, flip, storage);
            source = std::as_const(storage).view().cropped(Rect::at({}, size));
        }
        Block::operator=(classify(source));
        strip_storage = ink_strips_of(*this);
        if (!strip_storage.empty()) strips = strip_storage.data();
    }
};

Block classify(ConstImageView view) {
    Block block{view.pixels, static_cast<int>(view.stride), view.size.width, view.size.height};
    Pixel common = ~Pixel{0};
    Pixel min_visible =
        ~Pixel{0};  // Minus one, so that a transparent pixel wraps round and is ignored.
    for (int y = 0; y < block.height; ++y) {
        Pixel ink = 0;
        for (const Pixel pixel : std::span(view.row(y), block.width)) {
            ink |= pixel;
            common &= pixel;
            min_visible = std::min(min_visible, pixel - 1);
        }
        if (ink == 0) continue;
        if (block.ink_bottom == 0) {
            block.ink_top = y;
            block.ink_left = block.width;
        }
        block.ink_bottom = y + 1;
        int left = 0;
        while (left < block.ink_left && view.at(left, y) == 0) ++left;
        int right = block.width;
        while (right > block.ink_right && view.at(right - 1, y) == 0) --right;
        block.ink_left = left;
        block.ink_right = right;
    }
    const bool partial = min_visible < 0xFF000000 - 1;
    block.coverage = block.ink_bottom == 0 ? Coverage::empty
                     : common >> 24 == 255 ? Coverage::opaque
                     : partial             ? Coverage::translucent
                                           : Coverage::cutout;
    return block;
}

struct Sprite::Data {
    std::shared_ptr<const Image> image;
    Rect source;
    std::array<std::atomic<const PreparedSprite*>, 8> forms{};

    ~Data() {
        for (const auto& form : forms) delete form.load();
    }
};

Sprite::Sprite(const std::shared_ptr<const Image>& image)
    : Sprite(image, image ? image->bounds() : Rect{}) {}

Sprite::Sprite(Image image) : Sprite(std::make_shared<const Image>(std::move(image))) {}

Sprite::Sprite(std::shared_ptr<const Image> image, Rect source) {
    if (!image) throw Error("bad-argument", "a sprite's image is null", "load the image first");
    if (source.width < 0 || source.height < 0 || !image->bounds().contains(source)) {
        throw Error(
            "bad-argument",
            fmt::format("the rectangle [{}, {}, {}, {}] is not inside the {} x {} image", source.x,
                        source.y, source.width, source.height, image->width(), image->height()),
            "give [x, y, width, height] within the image");
    }
    if (source.empty()) return;
    data_ = std::make_shared<Data>();
    data_->image = std::move(image);
    data_->source = source;
}

Rect Sprite::source() const noexcept {
    return data_ ? data_->source : Rect{};
}

std::shared_ptr<const Image> Sprite::image() const noexcept {
    return data_ ? data_->image : nullptr;
}

ConstImageView Sprite::view() const noexcept {
    return data_ ? data_->image->view().cropped(data_->source) : ConstImageView{};
}

bool operator==(const Sprite& a, const Sprite& b) noexcept {
    return a.data_ == b.data_ || (a.data_ && b.data_ && a.data_->image == b.data_->image &&
                                  a.data_->source == b.data_->source);
}

const Block& prepared(const Sprite& sprite, Flip flip) {
    static constexpr Block nothing;
    if (sprite.empty()) return nothing;
    auto& slot = sprite.data_->forms[static_cast<int>(flip) & 7];
    const PreparedSprite* form = slot.load(std::memory_order_acquire);
    if (form == nullptr) {
        // Threads may race to make it. The first to finish wins, and the others' are dropped.
        auto made = std::make_unique<const PreparedSprite>(sprite.view(), flip);
        if (slot.compare_exchange_strong(form, made.get())) form = made.release();
    }
    return *form;
}

}  // namespace rastile
