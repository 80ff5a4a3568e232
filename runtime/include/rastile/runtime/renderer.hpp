#pragma once
#include <rastile/raster/image.hpp>
#include <rastile/raster/simd.hpp>
#include <rastile/runtime/scene.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace rastile {

/// None of these changes a pixel.
struct RenderOptions {
    SimdLevel simd = SimdLevel::automatic;
    int threads = 0;    ///< At most this many. 0 allows one for each core.
    bool cache = true;  ///< If false, each frame is drawn from nothing, back to front.
};

/// The map cells that were read to draw a frame, empty ones too, by the reason for reading them.
struct CellVisits {
    std::int64_t first_frame = 0;  ///< A camera saw the layer for the first time, or has no cache.
    std::int64_t scroll = 0;       ///< They came into view.
    std::int64_t edit = 0;
    std::int64_t animation = 0;  ///< Their animation or their palette turned.
    std::int64_t sampled = 0;    ///< A row of a sampled layer crossed them: `Effects::matrix`.

    [[nodiscard]] std::int64_t total() const {
        return first_frame + scroll + edit + animation + sampled;
    }
};

/// The work of one frame. It does not depend on the SIMD level or the thread count.
struct FrameStats {
    CellVisits cell_visits;
    std::int64_t pixels_written = 0;  ///< The area of all that was drawn, overdraw included.
    std::int64_t draw_ops = 0;        ///< Fills and pictures, once for each band that they touch.
    std::int64_t text_layouts = 0;
};

/// Draws scenes into framebuffers, repainting only what differs from the frame before. That holds
/// while one renderer draws one scene into one buffer; a change of any costs a whole frame. It
/// belongs to one thread at a time.
class Renderer {
public:
    /// Throws `unsupported-simd` if this CPU lacks the level.
    explicit Renderer(const RenderOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Brings `frame` up to date with `scene`. The frame can be any buffer, with any stride. If it
    /// is the one that this renderer last drew, it must still hold those pixels: see `invalidate`.
    /// Once the scratch buffers have grown, a frame allocates nothing.
    ///
    /// Throws `bad-argument` or `bad-effect`, before it draws, if something in the scene has an
    /// impossible value.
    FrameStats draw(Scene& scene, ImageView frame);

    /// Has the next frame repainted whole, because something else wrote to the buffer. No cell is
    /// read again.
    void invalidate() noexcept;

    /// The areas that the last `draw` repainted, which do not overlap. Valid until the next one.
    [[nodiscard]] std::span<const Rect> repainted() const noexcept;

    /// The level in use; never `automatic`.
    [[nodiscard]] SimdLevel simd() const noexcept;
    [[nodiscard]] int threads() const noexcept;

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace rastile
