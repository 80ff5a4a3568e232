#pragma once
#include <rastile/runtime/renderer.hpp>

#include <memory>
#include <optional>

#include "render/picture_cache.hpp"
#include "render/views.hpp"
#include "scene/scene_state.hpp"

namespace rastile {

/// What a drawable depends on, besides its entry.
struct FrameContext {
    std::int64_t time_ms = 0;
    Size frame;
    const Kernels& kernels;
    std::uint64_t rewinds = 0;  ///< See `SceneClock`.
};

/// Many small pictures that are drawn as one thing. Each is culled and binned on its own.
struct Swarm {
    std::span<const Blit> blits;  ///< Relative to the thing's position, in the order of drawing.
    BlendMode blend = BlendMode::normal;
    int capacity = 0;  ///< The most blits that it may come to have.
};

/// Where a thing is, as far as ordering, culling and damage need to know.
struct Footprint {
    Point position;
    Rect bounds;  ///< Relative to `position`. Empty if it has nothing to draw.
    /// Holds `bounds` as they will be in any frame of its animation. If empty, they stay as they
    /// are.
    Rect animated_bounds;
    Anchoring anchoring;
    double z = 0;
    std::optional<int> feet;
    /// Set if drawing it is no more than laying this block on `bounds`.
    const Block* plain_block = nullptr;
    /// It can change with no edit to the scene: see `Drawable::outdated`.
    bool animated = false;
    /// Set if it has effects.
    const EffectState* effect_state = nullptr;
    /// Its effects are tied to the frame's rows or pixels, so they neither scroll nor zoom with it.
    bool has_frame_effects = false;
    /// The parts of `bounds` that the last refresh found changed, if the rest looks the same.
    std::span<const Rect> changed_parts;
    /// Set if drawing it is no more than laying these. Then `changed_parts` also holds any change
    /// of `bounds`.
    const Swarm* swarm = nullptr;
    /// It is a layer whose rows are sorted among other things, and drawn one by one.
    bool sorts_rows = false;

    [[nodiscard]] EffectMargin effect_margin() const {
        return effect_state != nullptr ? effect_state->effect_margin() : EffectMargin{};
    }
};

/// What the renderer keeps in order to draw one entry of a scene.
class Drawable : public Attachment {
public:
    /// Updates the cached values from the entry. Returns true if it looks different in a way that
    /// its footprint does not show.
    virtual bool refresh(const Entry& entry, const FrameContext& context, FrameStats& stats) = 0;

    /// Gets its pictures ready to paint. It must follow each refresh, and each change of the
    /// cache's epoch. With no cache, they are tinted, scaled and so on as they are drawn.
    virtual void prepare(PictureCache* /*cache*/) {}

    /// Whether it needs a refresh though its entry was not touched.
    [[nodiscard]] virtual bool outdated(const FrameContext& /*context*/) const { return false; }

    /// Draws it with its position at `anchor`. Several threads may call this at once.
    virtual void paint(const Canvas& canvas, Point anchor, const View& view) const = 0;

    /// As of the last refresh.
    [[nodiscard]] const Footprint& footprint() const { return footprint_; }

    /// The drawable of the same entry's `EntryPart::front`, if it has one.
    std::unique_ptr<Attachment> front_part;

protected:
    Footprint footprint_;
};

/// An entry is drawn as one item, and a layer with front tiles as two.
enum class EntryPart : std::uint8_t { main, front };
inline constexpr EntryPart entry_parts[] = {EntryPart::main, EntryPart::front};

[[nodiscard]] bool has_part(const Entry& entry, EntryPart part);
/// One that suits the entry, to be refreshed before use.
[[nodiscard]] std::unique_ptr<Drawable> make_drawable(const Entry& entry, EntryPart part);

}  // namespace rastile
