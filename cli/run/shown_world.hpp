#pragma once
#include <rastile/runtime/map_placement.hpp>

#include <memory>
#include <vector>

namespace rastile::run {

/// The maps of one file in a scene, for as long as this object lives. Of an LDtk project, the
/// levels that share the first one's world and depth, since others would cover them.
class ShownWorld {
public:
    struct Part {
        const Map* map = nullptr;
        Point position;
        PlacedMap placed;
    };

    ShownWorld(Scene& scene, std::shared_ptr<const World> world, MapPlacementOptions options);
    ShownWorld(const ShownWorld&) = delete;
    ShownWorld& operator=(const ShownWorld&) = delete;
    ~ShownWorld();

    [[nodiscard]] const World& world() const noexcept { return *world_; }
    /// Never empty.
    [[nodiscard]] const std::vector<Part>& parts() const noexcept { return parts_; }
    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }
    /// The middle of `bounds`; or, if no map is there, of the map that is nearest.
    [[nodiscard]] Point centre() const;
    [[nodiscard]] Color background() const;

private:
    Scene& scene_;
    std::shared_ptr<const World> world_;
    std::vector<Part> parts_;
    Rect bounds_;
};

}  // namespace rastile::run
