#include "window/overlay.hpp"

#include <rastile/raster/figure.hpp>
#include <rastile/raster/painter.hpp>
#include <rastile/runtime/collision_overlay.hpp>

#include <fmt/core.h>

namespace rastile {
namespace {

std::string counters_text(const FrameStats& stats) {
    const CellVisits& visits = stats.cell_visits;
    std::string text = fmt::format("cell visits {}", visits.total());
    for (const auto& [count, reason] : {std::pair{visits.first_frame, "first frame"},
                                        {visits.scroll, "scroll"},
                                        {visits.edit, "edit"},
                                        {visits.animation, "animation"},
                                        {visits.sampled, "sampled"}}) {
        if (count > 0) text += fmt::format(" ({} {})", count, reason);
    }
    return text + fmt::format("\npixels written {}\ndraw ops {}\ntext layouts {}",
                              stats.pixels_written, stats.draw_ops, stats.text_layouts);
}

}  // namespace

ConstImageView Overlay::compose(ConstImageView frame, const Content& content,
                                std::vector<Rect>& changed) {
    Drawn wanted{.notice = std::string(content.notice), .collision = content.collision};
    if (content.stats != nullptr) {
        wanted.corner = counters_text(*content.stats);
        wanted.outlines.assign(content.repainted.begin(), content.repainted.end());
    }
    if (content.paused) {
        wanted.corner += wanted.corner.empty() ? "" : "\n";
        wanted.corner += "Paused: F5 goes on, F6 steps";
    }
    if (wanted != drawn_ || wanted.collision != nullptr) {
        drawn_ = std::move(wanted);
        changed.assign(1, frame.bounds());
    }
    if (drawn_ == Drawn{}) return frame;
    if (!changed.empty()) draw(frame);
    return picture_;
}

void Overlay::draw(ConstImageView frame) {
    if (picture_.size() != frame.size) picture_ = Image(frame.size);
    const Painter painter(picture_);
    painter.copy(frame, {});
    if (drawn_.collision != nullptr) CollisionOverlay(*drawn_.collision).draw_views(picture_);
    for (const Rect area : drawn_.outlines) {
        const Figure outline = Figure::rectangle(area, Fill::outline);
        for (const Rect side : outline.parts()) painter.fill(side, Color::rgb(0xFF30C0));
    }
    draw_label(drawn_.corner, Align::start, Color::rgb(0x000000, 200));
    draw_label(drawn_.notice, Align::end, Color::rgb(0x501020, 235));
}

void Overlay::draw_label(std::string_view text, Align edge, Color backing) {
    if (text.empty()) return;
    constexpr int margin = 3;
    const TextStyle style{.box = {std::max(picture_.width() - 2 * margin, 1), 0}};
    const Size ink = measure_text(text, style);
    const Size size{ink.width + 2 * margin, ink.height + 2 * margin};
    const Point corner{0, edge == Align::end ? std::max(picture_.height() - size.height, 0) : 0};

    const Painter painter(picture_);
    painter.fill(Rect::at(corner, size), backing);
    lay_out_text(text, style, layout_);
    for (const PlacedGlyph& glyph : layout_.glyphs) {
        painter.draw(*glyph.sprite, corner + Point{margin, margin} + glyph.position);
    }
}

}  // namespace rastile
