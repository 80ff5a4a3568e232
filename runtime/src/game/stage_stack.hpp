#pragma once
#include <rastile/runtime/game/stage.hpp>

#include <memory>
#include <vector>

namespace rastile {

/// A game's stages, and the fades between them. A fade and the picture behind a see-through stage
/// are things in its scene, so the renderer draws and counts them as it does all else.
class StageStack {
public:
    /// From the top, since a stage may refer to those beneath it.
    void clear();

    /// Asks for some stages to go, and then for `next`, unless it is null, to come. It
    /// happens after the first `place` of the requests that wait.
    void request(std::size_t place, std::size_t removed, std::unique_ptr<Stage> next, Fade fade);
    [[nodiscard]] std::size_t waiting() const noexcept { return requests_.size(); }
    /// Runs one tick. Returns the scene to draw, or null if no stage is left. The stage may change
    /// `frame` meanwhile.
    [[nodiscard]] Scene* tick(const Size& frame);
    /// Has the pictures behind see-through stages drawn afresh in the next tick.
    void forget_backdrops() noexcept { backdrops_stale_ = true; }

    [[nodiscard]] Stage* top() const noexcept {
        return entries_.empty() ? nullptr : entries_.back().stage.get();
    }
    /// From the bottom, and then those that wait for a fade to end.
    [[nodiscard]] std::vector<Stage*> all() const;

private:
    struct StackEntry {
        std::unique_ptr<Stage> stage;
        std::int64_t ticks = 0;
        ShapeId fade_overlay;
        ActorId backdrop;
    };
    struct Request {
        std::size_t removed = 0;
        std::unique_ptr<Stage> next;
    };

    void apply_requests();
    void draw_backdrops(Size frame);
    void show_fade(StackEntry& entry, Size frame) const;

    std::vector<StackEntry> entries_;
    std::vector<Request> requests_;
    Fade fade_;
    int darkness_ = 0;  ///< From 0 to `fade_.ticks`.
    bool backdrops_stale_ = false;
};

}  // namespace rastile
