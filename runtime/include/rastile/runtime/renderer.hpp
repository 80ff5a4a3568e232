#pragma once
#include <rastile/raster/image.hpp>
#include <rastile/raster/simd.hpp>
#include <rastile/runtime/scene.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace rastile {

/// How frames are drawn. None of these options changes a pixel.
struct RenderOptions {
    SimdLevel simd = SimdLevel::automatic;
    int threads = 0;    ///< At most this many. 0 allows one for each core.
    bool cache = true;  ///< If false, each frame is redrawn from scratch, back to front.
};

/// The map cells that were read to draw a frame, empty ones too, by the reason for reading them.
struct CellVisits {
    std::int64_t first_frame = 0;  ///< A camera saw the layer for the first time, or has no cache.
    std::int64_t scroll = 0;       ///< The cells scrolled into view.
    std::int64_t edit = 0;
    std::int64_t animation = 0;  ///< Their animation or palette cycle advanced.
    std::int64_t sampled = 0;    ///< A layer was sampled: see `Effects::matrix`.

    [[nodiscard]] std::int64_t total() const {
        return first_frame + scroll + edit + animation + sampled;
    }
};

/// Counters of the work done for one frame. The SIMD level and thread count do not affect them.
struct FrameStats {
    CellVisits cell_visits;
    std::int64_t pixels_written = 0;  ///< All that was drawn, copied or cached, with overdraw.
    std::int64_t draw_ops = 0;        ///< Fills and pictures, once for each band that they touch.
    std::int64_t text_layouts = 0;
};

/// How a frame differs from the one before: all its pixels moved by `scroll`, and then some were
/// painted. A window can do the same to its texture, and upload only those.
struct FrameChanges {
    Point scroll;
    std::span<const Rect> painted;  ///< They do not overlap.
};

/// Draws a scene into a framebuffer, repainting only what changed since the last frame. Switching
/// to another scene, buffer or renderer costs one full repaint. Use it from one thread at a time.
class Renderer {
public:
    /// Throws `unsupported-simd` if this CPU lacks the level.
    explicit Renderer(const RenderOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws `scene` into the renderer's own buffer, which `frame` returns. This is the fastest
    /// way: scrolling copies nothing, and paints only what comes into view. Once the scratch
    /// buffers have grown, a frame allocates nothing.
    ///
    /// Throws `bad-argument` or `bad-effect`, before drawing, if the scene holds an invalid value.
    FrameStats draw(Scene& scene, Size size);
    /// The pixels of the last such `draw`, with no gap between rows. Valid until the next.
    [[nodiscard]] ConstImageView frame() const noexcept;

    /// Draws into a buffer of your own, with any stride. A new one is painted whole. The one that
    /// was drawn last must still hold those pixels (see `invalidate`), and scrolling moves them.
    FrameStats draw(Scene& scene, ImageView frame);
    FrameStats draw(Scene& scene, Image& frame);

    /// Makes the next `draw` repaint everything. Call it after something else has written to the
    /// buffer. It does not cause cells to be read again.
    void invalidate() noexcept;

    /// The dirty rectangles of the last `draw`: the whole frame, if it scrolled. They do not
    /// overlap, and are valid until the next.
    [[nodiscard]] std::span<const Rect> repainted() const noexcept;
    /// The same, with a scroll told apart from what was painted.
    [[nodiscard]] FrameChanges changes() const noexcept;

    /// The level in use; never `automatic`.
    [[nodiscard]] SimdLevel simd() const noexcept;
    [[nodiscard]] int threads() const noexcept;

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace rastile
