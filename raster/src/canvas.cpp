#include "raster/canvas.hpp"

#include <array>

namespace rastile {
namespace {

/// Source pixels that are not in a row of their own are collected on the stack, this many at a
/// time.
constexpr int span_length = 256;
using SpanBuffer = std::array<Pixel, span_length>;

/// Calls `visit` with pieces of `pixels` that are narrow enough for a `SpanBuffer`.
template <class Visit>
void for_each_narrow_piece(Rect pixels, const Visit& visit) {
    for (int x = pixels.x; x < pixels.right(); x += span_length) {
        visit(Rect{x, pixels.y, std::min(span_length, pixels.right() - x), pixels.height});
    }
}

/// Narrows the steps from `first` up to `end` to those at which a walk is from 0 up to `limit`.
void keep_within_texels(std::int64_t start, std::int64_t step, std::int64_t limit,
                        std::int64_t& first, std::int64_t& end) {
    const std::int64_t last = limit - 1;
    if (step == 0) {
        if (start < 0 || start > last) end = first;
        return;
    }
    if (step < 0) {
        start = last - start;
        step = -step;
    }
    first = std::max(first, ceil_div(-start, step));
    end = std::min(end, floor_div(last - start, step) + 1);
}

}  // namespace

ShiftRange shift_range(const int* shifts, Rect rows) noexcept {
    if (shifts == nullptr || rows.empty()) return {};
    const auto [least, greatest] = std::minmax_element(shifts + rows.y, shifts + rows.bottom());
    return {*least, *greatest};
}

Rect Canvas::area() const {
    if (zoom_ != nullptr) return zoom_->to_plane(clip_);
    const auto [leftmost, rightmost] = shift_range(shifts_, clip_);
    return Rect::from_edges(clip_.x - rightmost, clip_.y, clip_.right() - leftmost, clip_.bottom());
}

template <class Draw>
void Canvas::for_each_sheared_row(Rect area, const Draw& draw) const {
    for (int y = std::max(area.y, clip_.y); y < std::min(area.bottom(), clip_.bottom()); ++y) {
        draw(clipped({clip_.x, y, clip_.width, 1}).sheared(nullptr), Point{shifts_[y], 0});
    }
}

void Canvas::count(Rect pixels) const {
    counts_->pixels += pixels.area();
    ++counts_->ops;
}

void Canvas::clear(Pixel pixel) const {
    if (clip_.empty()) return;
    count(clip_);
    kernels_->fill(view_of(clip_), pixel);
}

void Canvas::fill(Rect area, Color color, BlendMode blend) const {
    const Rect pixels = pixels_of(area);
    if (pixels.empty() || color.a == 0) return;
    if (color.a == 255 && blend == BlendMode::normal)
        return clipped(pixels).clear(premultiply(color));
    count(pixels);
    SpanBuffer source;
    std::fill_n(source.begin(), std::min(pixels.width, span_length), premultiply(color));
    for_each_narrow_piece(pixels, [&](Rect piece) {
        kernels_->paint(view_of(piece), source.data(), 0, {.blend = blend});
    });
}

void Canvas::draw_cells(CellRun run, Point corner) const {
    count(clip_);
    run.start = clip_.origin() - corner;
    run.shifts = shifts_ != nullptr ? shifts_ + clip_.y : nullptr;
    kernels_->cells(view_of(clip_), run);
}

std::size_t Canvas::draw(std::span<const Blit> blits) const {
    if (shifts_ != nullptr) {
        return kernels_->blit_sheared(view_of(clip_), clip_.origin(), blits.data(), blits.size(),
                                      shifts_ + clip_.y, *counts_);
    }
    if (zoom_ == nullptr)
        return kernels_->blit(view_of(clip_), clip_.origin(), blits.data(), blits.size(), *counts_);
    std::size_t passed = 0;
    for (; passed < blits.size() && blits[passed].block != nullptr; ++passed) {
        draw(make_picture(*blits[passed].block, Point{blits[passed].x, blits[passed].y}), {}, {});
    }
    return passed;
}

void Canvas::draw(std::span<const Blit> blits, const Paint& paint) const {
    if (paint.plain()) return static_cast<void>(draw(blits));
    if (paint.invisible()) return;
    for (const auto& [block, x, y] : blits) {
        if (zoom_ != nullptr || shifts_ != nullptr) {
            draw(make_picture(*block, Point{x, y}), {}, paint);
            continue;
        }
        const Rect pixels = clip_.intersected(
            Rect::from_edges(x, y + block->ink_top, x + block->width, y + block->ink_bottom));
        if (pixels.empty()) continue;
        count(pixels);
        kernels_->paint(
            view_of(pixels),
            block->pixels + std::ptrdiff_t{pixels.y - y} * block->stride + (pixels.x - x),
            block->stride, paint);
    }
}

std::span<const Pixel> Canvas::rows_below(Rect pixels) const {
    const int top = pixels.bottom() - origin_.y;
    const int rows = std::min(pixels.height, target_.size.height - top);
    if (rows <= 0 || pixels.width != target_.stride) return {};
    return {target_.row(top), static_cast<std::size_t>(rows) * pixels.width};
}

void Canvas::draw_crowd(std::span<const Blit> blits) const {
    for (int y = clip_.y; y < clip_.bottom(); y += CrowdLimits::height) {
        for (int x = clip_.x; x < clip_.right(); x += CrowdLimits::width) {
            const Rect piece = clip_.intersected({x, y, CrowdLimits::width, CrowdLimits::height});
            for (std::size_t first = 0; first < blits.size(); first += CrowdLimits::blits) {
                kernels_->crowd(
                    view_of(piece), piece.origin(),
                    blits.subspan(first, std::min(CrowdLimits::blits, blits.size() - first)),
                    first == 0 ? rows_below(piece) : std::span<const Pixel>(), *counts_);
            }
        }
    }
}

void Canvas::draw(const Picture& picture, Point anchor, const Paint& paint) const {
    if (shifts_ != nullptr) {
        return for_each_sheared_row(
            picture.bounds.moved(anchor),
            [&](const Canvas& row, Point shift) { row.draw(picture, anchor + shift, paint); });
    }
    const Rect pixels = pixels_of(picture.bounds.moved(anchor));
    if (pixels.empty() || paint.invisible()) return;
    const Block& block = *picture.block;
    const Point corner = picture.bounds.origin() + anchor;
    if (picture.warp) {
        draw_warped(picture, corner, pixels, paint);
    } else if (zoom_ != nullptr) {
        draw_zoomed(block, corner, pixels, paint);
    } else if (paint.plain()) {
        const Blit blit{&block, corner.x, corner.y};
        draw({&blit, 1});
    } else {
        count(pixels);
        const Point within = pixels.origin() - corner;
        kernels_->paint(view_of(pixels),
                        block.pixels + std::ptrdiff_t{within.y} * block.stride + within.x,
                        block.stride, paint);
    }
}

void Canvas::draw_zoomed(const Block& block, Point corner, Rect pixels, const Paint& paint) const {
    count(pixels);
    SpanBuffer source;
    for_each_narrow_piece(pixels, [&](Rect piece) {
        for (int y = piece.y; y < piece.bottom();) {
            const int row = zoom_->row(y);
            int repeats = 1;
            while (y + repeats < piece.bottom() && zoom_->row(y + repeats) == row) ++repeats;
            kernels_->gather(source.data(), piece.width,
                             block.pixels + std::ptrdiff_t{row - corner.y} * block.stride,
                             zoom_->columns(piece.x), -corner.x);
            kernels_->paint(view_of({piece.x, y, piece.width, repeats}), source.data(), 0, paint);
            y += repeats;
        }
    });
}

void Canvas::draw_warped(const Picture& picture, Point corner, Rect pixels,
                         const Paint& paint) const {
    const Block& block = *picture.block;
    const Warp& warp = *picture.warp;
    if (zoom_ == nullptr && paint.plain()) {
        const Point within = pixels.origin() - corner;
        Warp moved = warp;
        moved.u += within.x * warp.u_per_x + within.y * warp.u_per_y;
        moved.v += within.x * warp.v_per_x + within.y * warp.v_per_y;
        count(pixels);
        return kernels_->warp(view_of(pixels), block, moved);
    }
    ++counts_->ops;
    const int bits = warp.fraction_bits;
    SpanBuffer source;
    for (int y = pixels.y; y < pixels.bottom(); ++y) {
        const int row = zoom_ != nullptr ? zoom_->row(y) : y;
        const std::int64_t u = warp.u + (row - corner.y) * warp.u_per_y;
        const std::int64_t v = warp.v + (row - corner.y) * warp.v_per_y;
        const auto walk_from = [&](int column) {
            return TexelWalk{u + (column - corner.x) * warp.u_per_x,
                             v + (column - corner.x) * warp.v_per_x, warp.u_per_x, warp.v_per_x,
                             bits};
        };
        std::int64_t first = 0;
        std::int64_t end = picture.bounds.width;
        keep_within_texels(u, warp.u_per_x, std::int64_t{block.width} << bits, first, end);
        keep_within_texels(v, warp.v_per_x, std::int64_t{block.height} << bits, first, end);
        if (first >= end) continue;

        const Rect inside{corner.x + static_cast<int>(first), row, static_cast<int>(end - first),
                          1};
        const Rect span = pixels_of(inside).intersected({pixels.x, y, pixels.width, 1});
        counts_->pixels += span.area();
        for_each_narrow_piece(span, [&](Rect piece) {
            if (zoom_ == nullptr) {
                kernels_->sample(source.data(), piece.width, block, walk_from(piece.x));
            } else {
                for (int i = 0; i < piece.width; ++i) {
                    const TexelWalk at = walk_from(*zoom_->columns(piece.x + i));
                    source[i] = block.pixels[(at.v >> bits) * block.stride + (at.u >> bits)];
                }
            }
            kernels_->paint(view_of(piece), source.data(), 0, paint);
        });
    }
}

}  // namespace rastile
