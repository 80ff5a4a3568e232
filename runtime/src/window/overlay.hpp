#pragma once
#include <rastile/raster/text_layout.hpp>
#include <rastile/runtime/renderer.hpp>

#include <span>
#include <string>
#include <vector>

namespace rastile {

class CollisionWorld;

/// What a window shows over the game. It is drawn on a copy, so that no hash, screenshot or counter
/// ever sees it.
class Overlay {
public:
    struct Content {
        const FrameStats* stats = nullptr;  ///< If set, these and `repainted` are shown.
        std::span<const Rect> repainted;
        CollisionWorld* collision = nullptr;  ///< If set, what collides in it is shown.
        bool paused = false;
        std::string_view notice;
    };

    /// Returns what to show, which is valid until the next call. `changed` is where `frame` differs
    /// from the last one, and becomes where the result does.
    [[nodiscard]] ConstImageView compose(ConstImageView frame, const Content& content,
                                         std::vector<Rect>& changed);

    [[nodiscard]] bool is_shown() const { return drawn_ != Drawn{}; }

private:
    struct Drawn {
        std::string corner;
        std::string notice;
        std::vector<Rect> outlines;
        CollisionWorld* collision = nullptr;

        friend bool operator==(const Drawn&, const Drawn&) = default;
    };

    void draw(ConstImageView frame);
    void draw_label(std::string_view text, Align edge, Color backing);

    Drawn drawn_;
    Image picture_;
    TextLayout layout_;
};

}  // namespace rastile
