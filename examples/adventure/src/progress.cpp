#include "progress.hpp"

#include <algorithm>

#include "look.hpp"

namespace rainbell {

void Progress::save(Game& game) const {
    SaveData data{{"level", level}, {"hearts", hearts}, {"keys", keys}, {"ticks", ticks}};
    if (entrance) data.insert({{"x", entrance->x}, {"y", entrance->y}});
    for (const std::string& deed : deeds) data["deed " + deed] = true;
    game.saves.write("journey", data);
}

std::optional<Progress> Progress::load(Game& game) {
    const std::optional<SaveData> data = game.saves.read("journey");
    if (!data || game.assets.world(world_file)->find_map(data->get_string("level")) == nullptr) {
        return std::nullopt;
    }
    Progress progress{.level = data->get_string("level"),
                      .keys = static_cast<int>(data->get_int("keys")),
                      .ticks = data->get_int("ticks")};
    if (data->contains("x")) progress.entrance = {data->get_number("x"), data->get_number("y")};
    for (const auto& [name, value] : *data) {
        if (name.starts_with("deed ")) progress.deeds.insert(name.substr(5));
    }
    progress.hearts = static_cast<int>(
        std::clamp<std::int64_t>(data->get_int("hearts"), 1, progress.most_hearts()));
    return progress;
}

}  // namespace rainbell
