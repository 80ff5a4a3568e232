#include "game/stage_stack.hpp"

#include <rastile/runtime/renderer.hpp>

#include <limits>
#include <utility>

#include "tick_time.hpp"

namespace rastile {
namespace {

template <class Thing>
void remove_if_there(Scene& scene, Id<Thing> id) {
    if (scene.contains(id)) scene.remove(id);
}

}  // namespace

void StageStack::clear() {
    requests_.clear();
    while (!floors_.empty()) floors_.pop_back();
}

std::vector<Stage*> StageStack::all() const {
    std::vector<Stage*> stages;
    stages.reserve(floors_.size() + requests_.size());
    for (const Floor& floor : floors_) stages.push_back(floor.stage.get());
    for (const Request& request : requests_) {
        if (request.next) stages.push_back(request.next.get());
    }
    return stages;
}

void StageStack::request(std::size_t turn, std::size_t removed, std::unique_ptr<Stage> next,
                         Fade fade) {
    fade.ticks = std::max(fade.ticks, 0);
    requests_.insert(requests_.begin() + static_cast<std::ptrdiff_t>(turn),
                     {removed, std::move(next)});
    // Changes that are asked for together share the longest of their fades.
    if (requests_.size() > 1 && fade.ticks <= fade_.ticks) return;
    darkness_ = static_cast<int>(std::int64_t{darkness_} * fade.ticks / std::max(fade_.ticks, 1));
    fade_ = fade;
}

void StageStack::apply_requests() {
    if (!floors_.empty()) remove_if_there(floors_.back().stage->shown(), floors_.back().veil);
    for (Request& request : std::exchange(requests_, {})) {
        for (; request.removed > 0 && !floors_.empty(); --request.removed) floors_.pop_back();
        if (request.next) floors_.push_back({std::move(request.next)});
    }
    backdrops_stale_ = true;
    if (!floors_.empty()) floors_.back().stage->entered();
}

void StageStack::draw_backdrops(Size frame) {
    for (std::size_t index = 1; index < floors_.size(); ++index) {
        Floor& floor = floors_[index];
        Scene& scene = floor.stage->shown();
        remove_if_there(scene, floor.backdrop);
        if (!floor.stage->see_through) continue;
        Image picture(frame);
        Renderer({.threads = 1, .cache = false}).draw(floors_[index - 1].stage->shown(), picture);
        floor.backdrop = scene.add(Actor{.sprite = Sprite(std::move(picture)),
                                         .z = std::numeric_limits<double>::lowest(),
                                         .space = Space::screen,
                                         .groups = ~0U,
                                         .name = "the stage beneath"});
    }
}

void StageStack::show_veil(Floor& floor, Size frame) const {
    Scene& scene = floor.stage->shown();
    remove_if_there(scene, floor.veil);
    if (darkness_ == 0) return;
    Color color = fade_.color;
    color.a = static_cast<std::uint8_t>(std::int64_t{color.a} * darkness_ / fade_.ticks);
    floor.veil = scene.add(Shape{.figure = Figure::rectangle(Rect::at({}, frame)),
                                 .z = std::numeric_limits<double>::max(),
                                 .color = color,
                                 .space = Space::screen,
                                 .groups = ~0U,
                                 .name = "fade"});
}

Scene* StageStack::tick(const Size& frame) {
    // The first stage has nothing to fade out from.
    if (floors_.empty()) darkness_ = fade_.ticks;
    const bool leaving = !requests_.empty() && darkness_ < fade_.ticks;
    if (leaving) {
        ++darkness_;
    } else {
        if (!requests_.empty()) apply_requests();
        if (darkness_ > 0) --darkness_;
    }
    if (floors_.empty()) return nullptr;

    Floor& floor = floors_.back();
    Stage& stage = *floor.stage;
    stage.scene.set_time_ms(tick_time_ms(floor.ticks++));
    if (!leaving) {
        stage.timers.tick();
        stage.update();
    }
    if (std::exchange(backdrops_stale_, false)) draw_backdrops(frame);
    show_veil(floor, frame);
    return &stage.shown();
}

}  // namespace rastile
