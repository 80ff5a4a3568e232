#include "render/stamps.hpp"

#include <utility>

namespace rastile {
namespace {

struct TileRotation {
    Flip flip = Flip::none;
    int degrees = 0;
};

TileRotation rotation_of_tile(Tile flags, const Projection& projection) {
    if (projection.orientation != Orientation::hexagonal) return {tile_flip(flags)};
    return {tile_flip(flags & ~tile_flip_diagonal), ((flags & tile_flip_diagonal) != 0 ? 60 : 0) +
                                                        ((flags & tile_turn_120) != 0 ? 120 : 0)};
}

Vec2 fitting_scale(TileFit fit, Size picture, Size cell) {
    if (fit == TileFit::natural) return {1, 1};
    const Vec2 scale{static_cast<double>(cell.width) / picture.width,
                     static_cast<double>(cell.height) / picture.height};
    const double smaller = std::min(scale.x, scale.y);
    return fit == TileFit::stretch ? scale : Vec2{smaller, smaller};
}

Picture picture_of_part(const TilePart& part, const Sheet& sheet, TileRotation rotation,
                        Size cell) {
    if (part.sprite.empty()) return {};
    const Block& block = prepared(part.sprite, compose(part.flip, rotation.flip));
    const Size picture = flipped(part.sprite.size(), part.flip);
    const Vec2 scale = fitting_scale(sheet.fit(), picture, cell);
    const Point offset = part.offset + sheet.offset();

    // The box stands on the cell's bottom-left corner, and the picture is centred in it.
    const Size box = flipped(sheet.fit() == TileFit::natural ? picture : cell, rotation.flip);
    const Vec2 center{offset.x * scale.x + box.width / 2.0,
                      offset.y * scale.y + cell.height - box.height / 2.0};
    return make_picture(
        block, {.pivot = {block.width / 2.0, block.height / 2.0},
                .scale = has(rotation.flip, Flip::diagonal) ? Vec2{scale.y, scale.x} : scale,
                .rotation = static_cast<double>(rotation.degrees),
                .offset = center});
}

/// Where the sheet's largest tile lies, unflipped.
Rect reach_of_sheet(const Sheet& sheet, Size cell) {
    if (sheet.fit() != TileFit::natural) return Rect::at({}, cell);
    const Size tile = sheet.tile_size();
    const Point offset = snap(to_vec2(sheet.offset()));
    return Rect::at(offset + Point{0, cell.height - tile.height}, tile);
}

}  // namespace

Stamps::Stamps(StampOptions options) : options_(std::move(options)) {
    std::ranges::sort(options_.front_tiles);
}

void Stamps::extend(const Tilemap& tilemap) {
    const Size cell = tilemap.projection().cell;
    if (stamps_.empty()) {
        cell_ = cell;
        fit_ = tilemap.projection().orientation == Orientation::orthogonal;
        if (fit_ && cell.area() <= largest_copied_area)
            clear_cell_.resize(cell.area() + block_padding);
        reach_ = Rect::at({}, cell);
        if (tilemap.sheets().size() == 1) {
            reach_ = reach_.united(reach_of_sheet(*tilemap.sheets().front().sheet, cell));
        }
    }
    const auto distinct = store_of(tilemap).distinct();
    while (stamps_.size() < distinct.size()) add_stamp(tilemap, distinct[stamps_.size()].tile);
    changed_keys_.reserve(stamps_.capacity());
}

void Stamps::add_stamp(const Tilemap& tilemap, Tile tile) {
    const auto key = static_cast<TileKey>(stamps_.size());
    stamps_.emplace_back();
    blits_.emplace_back();
    blended_blits_.emplace_back();
    solid_pixels_.push_back(nullptr);
    cutout_pixels_.push_back(clear_cell_.data());
    const auto [sheet, index] = find_tile(tilemap.sheets(), tile);
    if (sheet == nullptr ||
        std::ranges::binary_search(options_.front_tiles, tile_id(tile)) != options_.front)
        return;

    const Projection& projection = tilemap.projection();
    reach_ = reach_.united(reach_of_sheet(*sheet, projection.cell));
    TileAnimation animation{key, sheet->animation(index)};
    if (animation.timing.empty()) return show(key, add_frame(projection, *sheet, index, tile));
    for (const TileFrame& frame : animation.timing) {
        animation.frames.push_back(add_frame(projection, *sheet, frame.index, tile));
    }
    stamps_[key].may_animate = true;
    show(key, animation.frames.front());
    animations_.push_back(std::move(animation));
}

Stamps::Frame Stamps::add_frame(const Projection& projection, const Sheet& sheet,
                                std::uint32_t index, Tile flags) {
    Frame frame{static_cast<std::uint32_t>(parts_.size())};
    for (const TilePart& part : sheet.parts(index)) {
        const TileRotation rotation = rotation_of_tile(flags, projection);
        Picture picture = picture_of_part(part, sheet, rotation, projection.cell);
        if (picture.bounds.empty() || part.opacity == 0) continue;
        if (options_.recolored && RecoloredBlock::suits(part.sprite)) {
            Recolored& added = *recolored_.emplace_back(std::make_unique<Recolored>());
            added.key = static_cast<TileKey>(stamps_.size() - 1);
            added.part = static_cast<std::uint32_t>(parts_.size());
            added.picture.assign(part.sprite, compose(part.flip, rotation.flip));
            picture.block = &added.picture.block();
            stamps_.back().may_animate = true;
        } else {
            any_true_color_ = true;
        }
        parts_.push_back({picture, part.opacity, &part.sprite, compose(part.flip, rotation.flip)});
        area_ += part.sprite.size().area();
        ++frame.count;
        stamps_.back().bounds = stamps_.back().bounds.united(picture.bounds);
        reach_ = reach_.united(picture.bounds);
        any_cell_sized_ |= picture.bounds == Rect::at({}, cell_);
        fit_ &= Rect::at({}, cell_).contains(picture.bounds);
    }
    const bool complex = frame.count > 0 && as_blit(frame).block == nullptr;
    any_complex_ |= complex;
    stamps_.back().suits_grid &= !complex && Rect::at({}, cell_).contains(stamps_.back().bounds);
    return frame;
}

Blit Stamps::as_blit(Frame frame) const {
    if (frame.count != 1) return {};
    const auto& [picture, opacity, sprite, flip] = parts_[frame.first];
    if (picture.warp || opacity != 255) return {};
    return {picture.block, picture.bounds.x, picture.bounds.y};
}

void Stamps::show(TileKey key, Frame frame) {
    stamps_[key].shown = frame;
    const Blit blit = blits_[key] = as_blit(frame);
    const Block* block = blit.block;
    const bool unblended = block != nullptr && blit.x == 0 && blit.y == 0 &&
                           Size{block->width, block->height} == cell_ &&
                           block->coverage != Coverage::translucent;
    solid_pixels_[key] = unblended && block->coverage == Coverage::opaque ? block->pixels : nullptr;
    cutout_pixels_[key] = unblended ? block->pixels : clear_cell_.data();
    blended_blits_[key] = unblended ? Blit{} : blit;
    any_blended_ |= blended_blits_[key].block != nullptr;
}

void Stamps::note_change(TileKey key) {
    if (!std::exchange(stamps_[key].changed, true)) changed_keys_.push_back(key);
}

void Stamps::forget_changes() {
    for (const TileKey key : changed_keys_) stamps_[key].changed = false;
    changed_keys_.clear();
}

void Stamps::recolor(const Recoloring& recoloring) {
    for (const auto& recolored : recolored_) {
        const Frame shown = stamps_[recolored->key].shown;
        if (!recolored->picture.update(recoloring) || recolored->part - shown.first >= shown.count)
            continue;
        show(recolored->key, shown);
        note_change(recolored->key);
    }
}

bool Stamps::apply_paint(PictureCache* cache, const Paint& paint) {
    const bool had_paint = std::exchange(has_paint_, cache != nullptr && recolored_.empty());
    if (!had_paint && !has_paint_) return false;
    for (auto part = parts_.begin(); has_paint_ && part != parts_.end(); ++part) {
        PictureRecipe recipe = PictureRecipe::of({}, part->flip, paint);
        recipe.paint.opacity = static_cast<std::uint8_t>(mul255(paint.opacity, part->opacity));
        part->picture.block = cache->find(*part->sprite, recipe);
        has_paint_ = part->picture.block != nullptr;
    }
    if (!has_paint_) {
        for (Part& part : parts_) part.picture.block = &prepared(*part.sprite, part.flip);
    }
    for (TileKey key = 0; key < stamps_.size(); ++key) show(key, stamps_[key].shown);
    return has_paint_;
}

void Stamps::set_time(std::int64_t time_ms) {
    for (TileAnimation& animation : animations_) {
        const std::size_t next = frame_at(animation.timing, time_ms);
        if (animation.timing[next].index == animation.timing[animation.current].index) continue;
        animation.current = next;
        show(animation.key, animation.frames[next]);
        note_change(animation.key);
    }
}

void Stamps::draw(const Canvas& canvas, TileKey key, Point corner, const Paint& paint) const {
    const Frame frame = stamps_[key].shown;
    for (const Part& part : std::span(parts_).subspan(frame.first, frame.count)) {
        Paint faded = paint;
        if (!has_paint_)
            faded.opacity = static_cast<std::uint8_t>(mul255(paint.opacity, part.opacity));
        canvas.draw(part.picture, corner, faded);
    }
}

}  // namespace rastile
