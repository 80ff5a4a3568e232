#include "suite/case.hpp"

namespace rastile::golden {

std::vector<std::string> Case::picture_names() const {
    if (settings->frames.empty()) return {name};
    std::vector<std::string> names;
    names.reserve(settings->frames.size());
    for (const int frame : settings->frames) names.push_back(picture_name(frame));
    return names;
}

std::shared_ptr<const World> LastProject::of(const Case& one) {
    const std::lock_guard lock(mutex_);
    // Two entries do not share a project: each has its own options for loading it.
    if (!world_ || owner_.file != one.file || owner_.settings != one.settings) {
        world_.reset();
        world_ = std::make_shared<const World>(load_world(one.input(), one.settings->picture.load));
        owner_ = one;
    }
    return world_;
}

}  // namespace rastile::golden
