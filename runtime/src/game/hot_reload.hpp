#pragma once
#include <rastile/raster/sprite_sheet.hpp>
#include <rastile/runtime/scene.hpp>
#include <rastile/tilemap/map.hpp>

#include <map>
#include <memory>
#include <tuple>

namespace rastile {

/// Knows which assets have been replaced by which, and swaps them in scenes. Assets never change,
/// so this is how a reloaded one reaches what was made from the old.
class HotReload {
public:
    void replace(const std::shared_ptr<const void>& old, const std::shared_ptr<const void>& fresh);
    /// Replaces the images of each tileset by those of the tileset that has its name.
    void replace_tilesets(const World& old, const World& fresh);
    /// Replaces each animation by the one that has its name.
    void replace_animations(const SpriteSheet& old, const SpriteSheet& fresh);

    template <class Asset>
    [[nodiscard]] std::shared_ptr<const Asset> newest(
        const std::shared_ptr<const Asset>& asset) const {
        const auto found = successors_.find(asset);
        return found == successors_.end() ? asset
                                          : std::static_pointer_cast<const Asset>(found->second);
    }

    /// Costs nothing until something is replaced, and then a look at each thing in the scene.
    void apply(Scene& scene);

private:
    template <class Value>
    using ByOwner = std::map<std::weak_ptr<const void>, Value, std::owner_less<>>;

    /// Gives whether it swapped a mask's or a displacement's picture.
    bool renew_pictures(OptionalEffects& effects);
    [[nodiscard]] Sprite renewed(const Sprite& sprite);
    [[nodiscard]] std::shared_ptr<const Animation> renewed(
        const std::shared_ptr<const Animation>& animation);

    ByOwner<std::shared_ptr<const void>> successors_;
    /// So that equal sprites go on sharing their prepared form.
    std::map<std::tuple<const Image*, int, int, int, int>, Sprite> sprites_;
};

}  // namespace rastile
