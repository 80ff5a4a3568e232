#pragma once
#include <memory>
#include <vector>

#include "raster/kernels.hpp"

namespace rastile {

/// What to do to a sprite, in this order, so that a plain blit can draw the result.
struct PictureRecipe {
    Flip flip = Flip::none;
    std::optional<Warp> warp;
    Size warped_size;
    Paint paint;  ///< Its tint and opacity. Blending is left to the blit.
    Color wash = transparent;
    int repeat_period = 0;    ///< If set, it is repeated sideways at this distance, to be wide.
    bool for_crowds = false;  ///< Add the ink mask that `Kernels::crowd` reads.

    /// For drawing `picture`, which is of the flipped sprite, with `paint`.
    [[nodiscard]] static PictureRecipe of(const Picture& picture, Flip flip, Paint paint) {
        paint.blend = BlendMode::normal;
        return {flip, picture.warp, picture.warp ? picture.bounds.size() : Size{}, paint};
    }
    friend bool operator==(const PictureRecipe&, const PictureRecipe&) = default;
};

/// Pictures that are prepared once and then blitted plainly, found by value: all that ask for the
/// same thing share it.
///
/// Its memory is one block that is filled from the front, so it is bounded and never allocates.
/// Nothing is freed singly. When enough has piled up it is emptied, and what is still in view is
/// prepared again.
class PictureCache {
public:
    static constexpr std::size_t capacity_bytes = std::size_t{16} << 20;
    /// Larger pictures gain little, and would push the others out.
    static constexpr std::int64_t largest_area = std::int64_t{256} * 256;

    explicit PictureCache(const Kernels& kernels);

    /// Null if the result is too large, or the cache is full. It lasts until `epoch` changes.
    [[nodiscard]] const Block* find(const Sprite& sprite, const PictureRecipe& recipe);

    /// Never 0, and no two caches share one.
    [[nodiscard]] std::uint64_t epoch() const noexcept { return epoch_; }

    /// Ends a frame. If the cache is due to be emptied, does so and calls `prepare_again`.
    template <class Prepare>
    void end_frame(const Prepare& prepare_again) {
        if (!is_due()) return;
        clear();
        prepare_again();
        live_bytes_ = used_bytes_;
        was_asked_for_more_ = false;
    }

    /// The pixels that it has stored since the last call.
    [[nodiscard]] std::int64_t take_pixel_count() noexcept;

private:
    struct Entry;

    [[nodiscard]] bool is_due() noexcept;
    void clear() noexcept;
    [[nodiscard]] void* allocate(std::size_t bytes) noexcept;
    /// Transparent pixels; or an empty view, if there is no room.
    [[nodiscard]] ImageView allocate_pixels(Size size) noexcept;
    [[nodiscard]] std::optional<Block> make(const Sprite& sprite, const PictureRecipe& recipe);

    const Kernels& kernels_;
    std::unique_ptr<std::byte[]> memory_;
    std::vector<const Entry*> buckets_;
    std::size_t used_bytes_ = 0;
    std::size_t live_bytes_ = 0;  ///< What was needed again after it was last emptied.
    std::int64_t pixels_ = 0;
    std::uint64_t epoch_ = 0;
    int frames_since_cleared_ = 0;
    bool was_asked_for_more_ = false;  ///< In this frame.
    bool ran_out_ = false;
};

}  // namespace rastile
