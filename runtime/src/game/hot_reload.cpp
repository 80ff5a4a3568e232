#include "game/hot_reload.hpp"

#include <utility>
#include "core/attempt.hpp"
#include "scene/scene_state.hpp"

namespace rastile {

void HotReload::replace(const std::shared_ptr<const void>& old,
                        const std::shared_ptr<const void>& fresh) {
    if (old == fresh || !old || !fresh) return;
    sprites_.clear();
    std::erase_if(successors_, [](const auto& pair) { return pair.first.expired(); });
    for (auto& [older, successor] : successors_) {
        if (successor == old) successor = fresh;
    }
    successors_.erase(fresh);
    successors_[old] = fresh;
}

void HotReload::replace_tilesets(const World& old, const World& fresh) {
    std::map<std::string, const Sheet*> by_name;
    for (const Map& map : fresh.maps) {
        for (const Tileset& tileset : map.tilesets) {
            if (tileset.sheet) by_name.emplace(tileset.sheet->name(), tileset.sheet.get());
        }
    }
    const auto replace_images = [&](const Sheet& before, const Sheet& after) {
        constexpr std::uint32_t most_images = 1 << 16;
        for (std::uint32_t index = 0; index < std::min(before.index_end(), most_images); ++index) {
            if (before.parts(index).empty() || after.parts(index).empty()) continue;
            const Sprite& sprite = before.parts(index).front().sprite;
            replace(sprite.image(), after.parts(index).front().sprite.image());
            // A tile that is a part of its image shares it with all the others.
            if (!sprite.empty() && sprite.size() != sprite.image()->size()) return;
        }
    };
    for (const Map& map : old.maps) {
        for (const Tileset& tileset : map.tilesets) {
            const auto found = tileset.sheet ? by_name.find(tileset.sheet->name()) : by_name.end();
            if (found == by_name.end()) continue;
            replace_images(*tileset.sheet, *found->second);
            by_name.erase(found);
        }
    }
}

void HotReload::replace_animations(const SpriteSheet& old, const SpriteSheet& fresh) {
    replace(old.frames(), fresh.frames());
    for (const auto& [name, animation] : old.animations()) {
        if (fresh.has_animation(name)) replace(animation, fresh.animation(name));
    }
    // For stills taken from the sheet. Frames that share one image must have stayed where they
    // were.
    if (old.frames()->size() != fresh.frames()->size() || old.size() != fresh.size()) return;
    for (std::size_t index = 0; index < old.frames()->size(); ++index) {
        const Sprite& before = (*old.frames())[index].sprite;
        const Sprite& after = (*fresh.frames())[index].sprite;
        if (before.source() == after.source()) replace(before.image(), after.image());
    }
}

Sprite HotReload::renewed(const Sprite& sprite) {
    const auto old = sprite.image();
    const auto image = newest(old);
    if (image == old) return sprite;
    const Rect part = sprite.source() == old->bounds() ? image->bounds() : sprite.source();
    if (!image->bounds().contains(part)) return sprite;
    return sprites_.try_emplace({image.get(), part.x, part.y, part.width, part.height}, image, part)
        .first->second;
}

std::shared_ptr<const Animation> HotReload::renewed(
    const std::shared_ptr<const Animation>& animation) {
    auto known = newest(animation);
    const auto is_old = [&](const AnimationFrame& frame) {
        return renewed(frame.sprite) != frame.sprite;
    };
    if (!known || std::ranges::none_of(*known, is_old)) return known;
    auto frames = std::make_shared<Animation>(*known);
    for (AnimationFrame& frame : *frames) frame.sprite = renewed(frame.sprite);
    replace(known, frames);
    return frames;
}

bool HotReload::renew_pictures(OptionalEffects& effects) {
    if (!effects) return false;
    bool swapped = false;
    const auto renew = [&](Sprite& held) {
        const Sprite fresh = renewed(held);
        swapped |= std::exchange(held, fresh) != fresh;
    };
    if (auto& mask = effects->mask) renew(mask->picture);
    if (auto& displacement = effects->displacement) renew(displacement->map);
    return swapped;
}

void HotReload::apply(Scene& scene) {
    if (successors_.empty()) return;
    SceneState& state = SceneState::of(scene);
    for (CameraEntry& entry : state.cameras) renew_pictures(entry.camera.effects);
    for (std::uint32_t slot = 0; slot < state.slot_count(); ++slot) {
        const auto swap_in = [&](auto& held, const auto& fresh) {
            if (held == fresh) return;
            held = fresh;
            state.touch(slot);
        };
        auto& thing = state.entry(slot).thing;
        if (auto* actor = std::get_if<Actor>(&thing)) {
            swap_in(actor->sprite, renewed(actor->sprite));
            swap_in(actor->animation, renewed(actor->animation));
            if (renew_pictures(actor->effects)) state.touch(slot);
        } else if (auto* particles = std::get_if<Particles>(&thing)) {
            Emitter& emitter = (*particles)->emitter;
            swap_in(emitter.sprite, renewed(emitter.sprite));
            swap_in(emitter.animation, renewed(emitter.animation));
        } else if (auto* text = std::get_if<Text>(&thing)) {
            swap_in(text->style.font, newest(text->style.font));
        } else if (auto* placed = std::get_if<PlacedTilemap>(&thing)) {
            if (renew_pictures(placed->placement.effects)) state.touch(slot);
            Tilemap& tilemap = *placed->tilemap;
            for (std::size_t index = 0; index < tilemap.sheets().size(); ++index) {
                const auto old = tilemap.sheets()[index].sheet;
                const auto sheet = newest(old);
                // A sheet that has lost tiles which the map uses is refused, and not tried again.
                Diagnostics refusal;
                if (sheet != old && !attempt(refusal, [&] { tilemap.set_sheet(sheet, index); })) {
                    successors_.erase(old);
                }
            }
        }
    }
}

}  // namespace rastile
