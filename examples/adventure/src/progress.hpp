#pragma once
#include <rastile/rastile.hpp>

#include <optional>
#include <set>
#include <string>

namespace rainbell {
using namespace rastile;

/// All that lasts from one level to the next, and from one sitting to the next.
struct Progress {
    std::string level = "Fernhollow";
    std::optional<Vec2> entrance;  ///< In the world. Without one, Pip is at the level's `Start`.
    int hearts = 3;
    int keys = 0;
    std::int64_t ticks = 0;
    /// The names of the items found, and the iids of the entities that are dealt with for good.
    std::set<std::string> deeds;

    [[nodiscard]] bool has(const std::string& deed) const { return deeds.contains(deed); }
    [[nodiscard]] int most_hearts() const { return has("Heart") ? 4 : 3; }

    void save(Game& game) const;
    [[nodiscard]] static std::optional<Progress> load(Game& game);
};

}  // namespace rainbell
