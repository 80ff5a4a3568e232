#include <rastile/core/geometry.hpp>

#include <cmath>
#include <numbers>

namespace rastile {
namespace {

/// Taylor series, good to the last place up to 45 degrees. Basic IEEE operations round the same
/// way everywhere; the C library's sine does not.
Vec2 direction_near_zero(double degrees) {
    const double radians = degrees * (std::numbers::pi / 180);
    const double square = radians * radians;
    double cosine = 1;
    double sine = 1;
    for (int n = 18; n >= 2; n -= 2) {
        cosine = 1 - cosine * square / (n * (n - 1));
        sine = 1 - sine * square / (n * (n + 1));
    }
    return {cosine, sine * radians};
}

}  // namespace

Vec2 direction(double degrees) noexcept {
    if (degrees == 0 || !std::isfinite(degrees)) return {1, 0};
    const double turn = std::fmod(degrees, 360);
    const int quarters = snap(turn / 90 + 0.5);
    const Vec2 rest = direction_near_zero(turn - 90 * quarters);
    switch (floor_mod(quarters, 4)) {
        case 0: return rest;
        case 1: return {-rest.y, rest.x};
        case 2: return {-rest.x, -rest.y};
        default: return {rest.y, -rest.x};
    }
}

Vec2 rotated(Vec2 vector, double degrees) noexcept {
    const Vec2 unit = direction(degrees);
    return {vector.x * unit.x - vector.y * unit.y, vector.x * unit.y + vector.y * unit.x};
}

}  // namespace rastile
