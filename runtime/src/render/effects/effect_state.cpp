#include "render/effects/effect_state.hpp"

#include <tuple>
#include <utility>

#include "render/effects/clip_window.hpp"
#include "render/effects/filters.hpp"
#include "render/effects/recoloring.hpp"
#include "render/effects/scratch.hpp"

namespace rastile {
namespace {

/// Copies the effects whose changes are tracked by row, rectangle or colour. A change to any
/// other, a new one included, repaints all that the effects' owner covers.
void copy_tracked_effects(const Effects& from, Effects& to) {
    const auto tracked = [](auto& e) {
        return std::tie(e.palette, e.cycles, e.other_palettes, e.line_palette, e.line_walks,
                        e.line_scroll, e.line_opacity, e.line_background, e.column_scroll, e.mask,
                        e.window);
    };
    tracked(to) = tracked(from);
}

/// Whether the effects need more than a blit with each row moved sideways.
bool needs_more_than_shearing(const Effects& effects) {
    // Every member is named, so that a new effect does not compile until it is considered here.
    const auto& [palette, cycles, other_palettes, line_palette, outline, front_tiles, front_z,
                 matrix, line_walks, edges, line_scroll, line_opacity, column_scroll, column_width,
                 line_background, displacement, mosaic, wash, dither, mask, window, backdrop] =
        effects;
    return is_filtered(effects) || window || !line_opacity.empty() || !line_palette.empty() ||
           !column_scroll.empty();
}

auto effect_layout(const Effects& e) {
    return std::tuple(e.line_palette.size(), e.line_walks.size(), e.line_scroll.size(),
                      e.line_opacity.size(), e.line_background.size(), e.column_scroll.size(),
                      e.mask ? 1 + int{e.mask->inverted} : 0,
                      e.window ? 1 + int{e.window->inverted} : 0);
}

template <class Entry>
Entry entry_or(const std::vector<Entry>& table, int index, Entry fallback) {
    return table.empty() ? fallback : table[index];
}

/// Calls `visit(begin, end)` for each run of indices below `count` at which `differs`.
template <class Differs, class Visit>
void for_each_differing_run(int count, const Differs& differs, const Visit& visit) {
    for (int begin = 0; begin < count; ++begin) {
        int end = begin;
        while (end < count && differs(end)) ++end;
        if (end > begin) visit(begin, end);
        begin = end;
    }
}

template <class Visit>
void for_each_windowed(const Effects& effects, const Canvas& canvas, const Visit& visit) {
    if (!effects.window) return visit(canvas);
    const auto visit_part = [&](Rect part) { visit(canvas.clipped(part)); };
    for_each_shown_part(*effects.window, canvas.clip(), std::ref(visit_part));
}

/// Draws a block that is as wide as the canvas, with each column scrolled.
void blit_columns(const Canvas& canvas, const Block& block, Point corner, const Effects& effects) {
    std::array<Block, 32> columns;
    std::array<Blit, columns.size()> blits;
    std::size_t count = 0;
    const int right = corner.x + block.width;
    for (int x = corner.x, column = x / effects.column_width; x < right; ++column) {
        const int end = std::min((column + 1) * effects.column_width, right);
        Block& part = columns[count] = block;
        part.pixels += x - corner.x;
        part.width = part.ink_right = end - x;
        blits[count++] = {&part, x, corner.y + effects.column_scroll[column]};
        x = end;
        if (count == blits.size() || x == right)
            canvas.draw({blits.data(), std::exchange(count, 0)});
    }
}

}  // namespace

bool EffectState::update(const Effects& effects, EffectOwner owner, Size frame) {
    check_effects(effects, owner, frame);
    patches_.clear();
    patches_.reserve(effects.column_scroll.size() + frame.height / 2 + 8);
    bool different = frame != frame_ || effect_layout(effects) != effect_layout(effects_);
    if (!different) note_differences(effects);
    if (effects.dither &&
        (!effects_.dither || effects.dither->palette != effects_.dither->palette)) {
        tabulate_nearest_colors(effects.dither->palette, nearest_colors_);
    }
    const auto palettes = [](const Effects& e) {
        return std::tie(e.palette, e.cycles, e.other_palettes);
    };
    if (palettes(effects) != palettes(effects_)) forget_colors();
    copy_tracked_effects(effects, effects_);
    if (effects != effects_) {
        different = true;
        patches_.clear();
        effects_ = effects;
    }
    frame_ = frame;
    measure();
    return different;
}

bool EffectState::outdated(Size frame, std::int64_t time_ms) const {
    return frame != frame_ || !colored_at_ms_ ||
           cycles_advance(effects_.cycles, *colored_at_ms_, time_ms);
}

void EffectState::note_differences(const Effects& next) {
    const auto differs = [&](auto table, int index) {
        return !(next.*table).empty() && (next.*table)[index] != (effects_.*table)[index];
    };
    for_each_differing_run(
        frame_.height,
        [&](int row) {
            return differs(&Effects::line_scroll, row) || differs(&Effects::line_opacity, row) ||
                   differs(&Effects::line_palette, row) || differs(&Effects::line_walks, row) ||
                   differs(&Effects::line_background, row);
        },
        [&](int top, int bottom) {
            patches_.push_back({0, top, frame_.width, bottom - top});
        });
    for_each_differing_run(
        static_cast<int>(next.column_scroll.size()),
        [&](int column) { return differs(&Effects::column_scroll, column); },
        [&](int left, int right) {
            patches_.push_back(
                {left * next.column_width, 0, (right - left) * next.column_width, frame_.height});
        });
    for (const Effects* either : std::initializer_list<const Effects*>{&effects_, &next}) {
        if (next.mask != effects_.mask)
            patches_.push_back(Rect::at(either->mask->position, either->mask->picture.size()));
        if (next.window != effects_.window) patches_.push_back(either->window->box);
    }
}

void EffectState::measure() {
    shear_.clear();
    for (const Point shift : effects_.line_scroll) shear_.push_back(shift.x);
    const Rect shifts = shifts_in(Rect::at({}, frame_));
    only_shears_ = shifts.y == 0 && shifts.height == 1 && shifts.width <= widest_shear &&
                   !needs_more_than_shearing(effects_);
    effect_margin_ = {shifts, filter_spread(effects_)};
}

void EffectState::paint_lines(const Canvas& canvas, Point shift, const Paint& paint, bool can_shear,
                              const Content& content) const {
    const auto style_of = [&](int row) {
        return std::tuple(entry_or(effects_.line_scroll, row, {}),
                          entry_or<std::uint8_t>(effects_.line_opacity, row, 255),
                          entry_or<std::uint8_t>(effects_.line_palette, row, 0));
    };
    const Rect area = canvas.clip();
    for (int top = area.y, bottom = top; top < area.bottom(); top = bottom) {
        const auto [scroll, opacity, palette] = style_of(top);
        bool sheared = false;
        for (; bottom < area.bottom(); ++bottom) {
            const auto [next_scroll, next_opacity, next_palette] = style_of(bottom);
            const int apart = std::abs(next_scroll.x - scroll.x);
            if (next_scroll.y != scroll.y || next_opacity != opacity || next_palette != palette ||
                apart > (can_shear ? widest_shear / 2 : 0)) {
                break;
            }
            sheared |= apart != 0;
        }
        LineStyle style{shift + Point{sheared ? 0 : scroll.x, scroll.y}, paint, palette};
        style.paint.opacity = static_cast<std::uint8_t>(mul255(paint.opacity, opacity));
        if (style.paint.invisible()) continue;
        content(canvas.clipped({area.x, top, area.width, bottom - top})
                    .sheared(sheared ? shear() : nullptr),
                style);
    }
}

void EffectState::paint_columns(const Canvas& canvas, const Paint& paint, bool can_shear,
                                const Content& content) const {
    if (effects_.column_scroll.empty()) return paint_lines(canvas, {}, paint, can_shear, content);
    const Rect area = canvas.clip();
    const int width = effects_.column_width;
    for (int column = area.x / width; column * width < area.right(); ++column) {
        paint_lines(canvas.clipped({column * width, area.y, width, area.height}),
                    {0, effects_.column_scroll[column]}, paint, can_shear, content);
    }
}

Rect EffectState::shifts_in(Rect area) const {
    Rect shifts = effects_.line_scroll.empty() ? Rect{0, 0, 1, 1} : Rect{};
    for (int row = area.y; !effects_.line_scroll.empty() && row < area.bottom(); ++row)
        shifts = shifts.united(Rect::at(effects_.line_scroll[row], {1, 1}));
    if (effects_.column_scroll.empty()) return shifts;
    const auto columns = effects_.column_scroll.begin();
    const auto [highest, lowest] =
        std::minmax_element(columns + area.x / effects_.column_width,
                            columns + ceil_div(area.right(), effects_.column_width));
    return {shifts.x, shifts.y + *highest, shifts.width, shifts.height + *lowest - *highest};
}

bool EffectState::cuts_finely(Rect area) const {
    constexpr int least_direct_width = 32;
    constexpr int least_direct_height = 12;
    if (!effects_.column_scroll.empty() && effects_.column_width < least_direct_width) return true;
    // Rows that differ only in their sideways shift are mostly drawn together.
    int cuts = 0;
    for (int row = area.y + 1; row < area.bottom(); ++row) {
        const auto style_of = [&](int at) {
            return std::pair(entry_or(effects_.line_scroll, at, {}).y,
                             entry_or<std::uint8_t>(effects_.line_opacity, at, 255));
        };
        cuts += style_of(row) != style_of(row - 1) ? 1 : 0;
    }
    return cuts * least_direct_height > area.height;
}

/// Draws the content once, aside, and then each thin piece is one blit from there.
void EffectState::paint_from_copies(const Canvas& canvas, const Paint& paint, bool can_shear,
                                    const Content& content, const FlatCoverage& flat) const {
    constexpr int most_pixels = 1 << 14;
    constexpr int widest_shifts = 64;
    const Rect area = canvas.clip();
    const EffectMargin margin{shifts_in(area)};
    const Rect all = margin.sources(area);
    const int width = (most_pixels / all.height - (all.width - area.width)) & -16;
    const bool pays = width >= widest_shifts && margin.shifts.width <= widest_shifts &&
                      all.height <= 4 * area.height;
    const std::optional<Coverage> coverage = pays ? flat(all) : std::nullopt;
    // Whole rows are cheap enough to draw directly that it pays to skip their gaps.
    const bool only_moves_rows = effects_.column_scroll.empty() && effects_.line_opacity.empty();
    if (!coverage || (only_moves_rows && coverage != Coverage::opaque))
        return paint_columns(canvas, paint, can_shear, content);

    const bool only_moves_columns =
        paint.plain() && effects_.line_scroll.empty() && effects_.line_opacity.empty();
    for_each_piece(area, {width, area.height}, [&](Rect piece) {
        const Rect sources = margin.sources(piece);
        Scratch<most_pixels> scratch(sources);
        const Canvas aside = scratch.canvas(canvas);
        if (coverage != Coverage::opaque) aside.clear(0);
        content(aside, {});
        const Block copy = scratch.block(*coverage);
        if (only_moves_columns)
            return blit_columns(canvas.clipped(piece), copy, sources.origin(), effects_);
        const Picture picture = make_picture(copy, sources.origin());
        const auto draw_copy = [&](const Canvas& target, const LineStyle& line) {
            target.draw(picture, line.shift, line.paint);
        };
        paint_columns(canvas.clipped(piece), paint, false, std::ref(draw_copy));
    });
}

bool EffectState::hides(Rect area, Rect viewport, const Paint& paint,
                        const FlatCoverage& flat) const {
    if (!flat || !paint.plain() || effects_.mask || effects_.window ||
        !effects_.line_opacity.empty() || !effects_.line_palette.empty()) {
        return false;
    }
    const int spread = effect_margin_.spread;
    const Rect filtered = viewport.intersected(Rect::from_edges(
        area.x - spread, area.y - spread, area.right() + spread, area.bottom() + spread));
    return flat(effect_margin_.sources(filtered)) == Coverage::opaque;
}

void EffectState::paint(const Canvas& canvas, Rect viewport, const Paint& paint, bool can_shear,
                        const Content& content, const FlatCoverage& flat) const {
    const bool filtered = is_filtered(effects_);
    Paint inner = paint;
    if (filtered) inner.blend = BlendMode::normal;
    const auto paint_tables = [&](const Canvas& target) {
        if (target.clip().empty()) return;
        if (flat && effects_.line_palette.empty() && cuts_finely(target.clip()))
            return paint_from_copies(target, inner, can_shear, content, flat);
        paint_columns(target, inner, can_shear, content);
    };
    if (!filtered) return for_each_windowed(effects_, canvas, paint_tables);
    if (hides(canvas.clip(), viewport, paint, flat))
        return Filters{effects_, nearest_colors_.data(), viewport, std::ref(paint_tables)}.replace(
            canvas);
    for_each_windowed(effects_, canvas, [&](const Canvas& part) {
        Filters{effects_, nearest_colors_.data(), viewport, std::ref(paint_tables)}.paint(
            part, paint.blend);
    });
}

void EffectState::paint_view(const Canvas& canvas, Rect viewport,
                             const std::function<void(const Canvas&)>& content) const {
    if (effects_.window || (effects_.mask && !effects_.mask->inverted))
        canvas.clear(premultiply(effects_.backdrop));
    for_each_windowed(effects_, canvas, [&](const Canvas& part) {
        Filters{effects_, nearest_colors_.data(), viewport, content}.replace(part);
    });
}

}  // namespace rastile
