#include "suite/case.hpp"

#include "names.hpp"
#include "tile_words.hpp"

namespace rastile::golden {

std::vector<std::string> Case::picture_names() const {
    if (settings->frames.empty()) return {name};
    std::vector<std::string> names;
    names.reserve(settings->frames.size());
    for (const int frame : settings->frames) names.push_back(picture_name(frame));
    return names;
}

Case level_case(const Case& whole, const Map& level) {
    Case one = whole;
    one.level = map_path(level);
    one.level_iid = level.iid;
    one.name = to_case_name(whole.name + '/' + one.level);
    one.shares_project = true;
    return one;
}

}  // namespace rastile::golden
