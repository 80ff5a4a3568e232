#include "game/stage_stack.hpp"

#include <rastile/runtime/renderer.hpp>

#include <limits>
#include <utility>

#include "scene/tick_time.hpp"

namespace rastile {
namespace {

template <class Thing>
void remove_if_there(Scene& scene, Id<Thing> id) {
    if (scene.contains(id)) scene.remove(id);
}

}  // namespace

void StageStack::clear() {
    requests_.clear();
    while (!entries_.empty()) entries_.pop_back();
}

std::vector<Stage*> StageStack::all() const {
    std::vector<Stage*> stages;
    stages.reserve(entries_.size() + requests_.size());
    for (const StackEntry& entry : entries_) stages.push_back(entry.stage.get());
    for (const Request& request : requests_) {
        if (request.next) stages.push_back(request.next.get());
    }
    return stages;
}

void StageStack::request(std::size_t place, std::size_t removed, std::unique_ptr<Stage> next,
                         Fade fade) {
    fade.ticks = std::max(fade.ticks, 0);
    requests_.insert(requests_.begin() + static_cast<std::ptrdiff_t>(place),
                     {removed, std::move(next)});
    // Changes that are asked for together share the longest of their fades.
    if (requests_.size() > 1 && fade.ticks <= fade_.ticks) return;
    darkness_ = static_cast<int>(std::int64_t{darkness_} * fade.ticks / std::max(fade_.ticks, 1));
    fade_ = fade;
}

void StageStack::apply_requests() {
    if (!entries_.empty())
        remove_if_there(entries_.back().stage->shown(), entries_.back().fade_overlay);
    for (Request& request : std::exchange(requests_, {})) {
        for (; request.removed > 0 && !entries_.empty(); --request.removed) entries_.pop_back();
        if (request.next) entries_.push_back({std::move(request.next)});
    }
    backdrops_stale_ = true;
    if (!entries_.empty()) entries_.back().stage->entered();
}

void StageStack::draw_backdrops(Size frame) {
    for (std::size_t index = 1; index < entries_.size(); ++index) {
        StackEntry& entry = entries_[index];
        Scene& scene = entry.stage->shown();
        remove_if_there(scene, entry.backdrop);
        if (!entry.stage->see_through) continue;
        Image picture(frame);
        Renderer({.threads = 1, .cache = false}).draw(entries_[index - 1].stage->shown(), picture);
        entry.backdrop = scene.add(Actor{.sprite = Sprite(std::move(picture)),
                                         .z = std::numeric_limits<double>::lowest(),
                                         .space = Space::screen,
                                         .groups = ~0U,
                                         .name = "the stage beneath"});
    }
}

void StageStack::show_fade(StackEntry& entry, Size frame) const {
    Scene& scene = entry.stage->shown();
    remove_if_there(scene, entry.fade_overlay);
    if (darkness_ == 0) return;
    Color color = fade_.color;
    color.a = static_cast<std::uint8_t>(std::int64_t{color.a} * darkness_ / fade_.ticks);
    entry.fade_overlay = scene.add(Shape{.figure = Figure::rectangle(Rect::at({}, frame)),
                                         .z = std::numeric_limits<double>::max(),
                                         .color = color,
                                         .space = Space::screen,
                                         .groups = ~0U,
                                         .name = "fade"});
}

Scene* StageStack::tick(const Size& frame) {
    // The first stage has nothing to fade out from.
    if (entries_.empty()) darkness_ = fade_.ticks;
    const bool leaving = !requests_.empty() && darkness_ < fade_.ticks;
    if (leaving) {
        ++darkness_;
    } else {
        if (!requests_.empty()) apply_requests();
        if (darkness_ > 0) --darkness_;
    }
    if (entries_.empty()) return nullptr;

    StackEntry& entry = entries_.back();
    Stage& stage = *entry.stage;
    if (stage.frozen_ticks_ > 0) {
        --stage.frozen_ticks_;
        if (!leaving) stage.update_frozen();
    } else {
        stage.scene.set_time_ms(tick_time_ms(entry.ticks++, ticks_per_second));
        if (!leaving) {
            stage.timers.tick();
            stage.update();
        }
    }
    if (std::exchange(backdrops_stale_, false)) draw_backdrops(frame);
    show_fade(entry, frame);
    return &stage.shown();
}

}  // namespace rastile
