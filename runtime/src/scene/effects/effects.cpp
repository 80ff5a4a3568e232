#include <rastile/runtime/effects.hpp>

#include <utility>

namespace rastile {

Matrix Matrix::about(Vec2 pivot, double degrees, Vec2 scale) noexcept {
    const Vec2 turn = direction(degrees);
    const Vec2 x_axis = turn * scale.x;
    const Vec2 y_axis = Vec2{-turn.y, turn.x} * scale.y;
    return {x_axis, y_axis, pivot - x_axis * pivot.x - y_axis * pivot.y};
}

OptionalEffects::OptionalEffects(Effects effects)
    : effects_(std::make_unique<Effects>(std::move(effects))) {}

OptionalEffects::OptionalEffects(const OptionalEffects& other)
    : effects_(other ? std::make_unique<Effects>(*other) : nullptr) {}

OptionalEffects::OptionalEffects(OptionalEffects&& other) noexcept = default;
OptionalEffects::~OptionalEffects() = default;

OptionalEffects& OptionalEffects::operator=(OptionalEffects other) noexcept {
    effects_ = std::move(other.effects_);
    return *this;
}

const Effects& OptionalEffects::operator*() const noexcept {
    static const Effects none;
    return effects_ ? *effects_ : none;
}

Effects& OptionalEffects::operator*() {
    if (!effects_) effects_ = std::make_unique<Effects>();
    return *effects_;
}

bool operator==(const OptionalEffects& a, const OptionalEffects& b) {
    return (!a && !b) || *a == *b;
}

}  // namespace rastile
