#pragma once
#include <rastile/rastile.hpp>

#include <string>
#include <vector>

namespace foxlight {

using namespace rastile;

inline constexpr double hud_z = 100;

/// What a run has come to.
struct Score {
    int coins = 0;
    int gems = 0;
    int ticks = 0;
    int all_coins = 0;
    int all_gems = 0;
};

/// A stage that shows the map, with drifting clouds, sparks and sounds.
class Coast : public Stage {
public:
    explicit Coast(Game& owner);

    void update() override;

    void sound(const std::string& name);
    /// Plays the animation `tag` once, around `place`. A spark that is thrown falls.
    void spark(const char* tag, Vec2 place, Vec2 velocity = {});
    /// Throws several upward.
    void spray(const char* tag, Vec2 place, int count);
    ActorId add_glow(Vec2 place);

    /// The class that the tileset gives a tile, such as `coin`.
    [[nodiscard]] std::string_view class_of(Tile tile) const;
    [[nodiscard]] bool is_water(Vec2 place);

    const std::shared_ptr<const SpriteSheet> sheet = game.assets.sprite_sheet("actors.json");
    Level level{*this, "coast.tmx"};
    FollowCamera camera{
        scene,
        {.view = game.size(), .bounds = level.bounds(), .dead_zone = {12, 28}, .smoothing = 0.88}};

private:
    struct Spark {
        Animator animator;
        const char* tag;
        Vec2 velocity;
        bool falls;
    };

    std::vector<Spark> sparks_;
};

}  // namespace foxlight
