#pragma once
#include "fox.hpp"

namespace foxlight {

/// Such as `1:07`.
[[nodiscard]] std::string clock_text(int ticks);

/// Adds a text with a shadow, aligned within the width of the frame.
TextId add_caption(Stage& stage, std::string value, Vec2 position, Align align = Align::center);
void add_panel(Stage& stage, Rect area);

/// Hearts, coins, gems and the time, along the top of the screen.
class Hud {
public:
    Hud(Coast& coast, const Score& score);

    void show(const Score& score, int hearts);

private:
    ActorId add_icon(const char* tag, double x);

    Coast& coast_;
    std::vector<ActorId> hearts_;
    std::vector<ActorId> gems_;
    TextId coins_;
    TextId clock_;
};

}  // namespace foxlight
