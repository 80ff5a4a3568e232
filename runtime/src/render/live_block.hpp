#pragma once
#include <rastile/runtime/live_picture.hpp>

#include <memory>
#include <span>
#include <vector>

#include "raster/picture.hpp"

namespace rastile {

/// An actor's `LivePicture`, drawn straight from its pixels, and what has changed in it.
class LiveBlock {
public:
    explicit LiveBlock(std::shared_ptr<const LivePicture> picture);

    [[nodiscard]] const LivePicture* picture() const { return picture_.get(); }
    [[nodiscard]] const Block& block() const { return block_; }
    [[nodiscard]] bool outdated() const { return picture_->revision_ != revision_; }

    /// Where the changes since the last call are, once the picture is transformed into `shape`.
    /// Valid until the next call.
    std::span<const Rect> take_changes(const Picture& shape, const Transform& transform);
    /// A copy of the pixels as they are now, for what needs a sprite: a flip, or effects.
    [[nodiscard]] const Sprite& snapshot();

private:
    std::shared_ptr<const LivePicture> picture_;
    Block block_;
    std::uint64_t revision_;
    std::vector<Rect> changes_;
    Sprite snapshot_;
    std::uint64_t snapshot_revision_ = 0;
};

}  // namespace rastile
