#include "render/live_block.hpp"

#include <utility>

#include "render/effects/effect_state.hpp"

namespace rastile {
namespace {

/// The pixels of `shape` that may show a part of its block.
Rect pixels_showing(Rect part, const Picture& shape, Transform transform) {
    if (!shape.warp) return part.moved(shape.bounds.origin());
    // A texel and a pixel to spare cover all rounding.
    part = inflated(part, 1);
    transform.pivot = transform.pivot - to_vec2(part.origin());
    const Block block{
        .width = part.width, .height = part.height, .coverage = Coverage::translucent};
    const Rect bounds = make_picture(block, transform).bounds;
    return bounds.empty() ? shape.bounds : shape.bounds.intersected(inflated(bounds, 1));
}

}  // namespace

LiveBlock::LiveBlock(std::shared_ptr<const LivePicture> picture)
    : picture_(std::move(picture)), revision_(picture_->revision_) {
    const auto [width, height] = picture_->size();
    block_ = {.pixels = picture_->view().pixels,
              .stride = width,
              .width = width,
              .height = height,
              .ink_bottom = height,
              .ink_right = width,
              .coverage = picture_->size().empty() ? Coverage::empty : Coverage::translucent};
    // At worst, every other square starts a run.
    changes_.reserve(picture_->rows_.size() * ceil_div(picture_->columns_, 2));
}

std::span<const Rect> LiveBlock::take_changes(const Picture& shape, const Transform& transform) {
    constexpr int square = LivePicture::square;
    const std::uint64_t seen = std::exchange(revision_, picture_->revision_);
    const auto is_new = [seen](std::uint64_t revision) { return revision > seen; };
    changes_.clear();
    for (int row = 0; seen != revision_ && row < std::ssize(picture_->rows_); ++row) {
        if (!is_new(picture_->rows_[row])) continue;
        const auto first = picture_->squares_.begin() + std::ptrdiff_t{row} * picture_->columns_;
        const auto last = first + picture_->columns_;
        for (auto run = std::find_if(first, last, is_new); run != last;) {
            const auto end = std::find_if_not(run, last, is_new);
            const Rect part{static_cast<int>(run - first) * square, row * square,
                            static_cast<int>(end - run) * square, square};
            changes_.push_back(
                pixels_showing(part.intersected(picture_->view().bounds()), shape, transform));
            run = std::find_if(end, last, is_new);
        }
    }
    return changes_;
}

const Sprite& LiveBlock::snapshot() {
    if (snapshot_.empty() || snapshot_revision_ != picture_->revision_) {
        snapshot_ = Sprite(Image(picture_->view()));
        snapshot_revision_ = picture_->revision_;
    }
    return snapshot_;
}

}  // namespace rastile
