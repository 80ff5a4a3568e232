#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/effect_tables.hpp>

#include <fmt/core.h>

namespace rastile {

Color mixed(Color from, Color to, double amount) noexcept {
    const auto channel = [amount](int a, int b) {
        return static_cast<std::uint8_t>(std::clamp(snap(a + (b - a) * amount + 0.5), 0, 255));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
            channel(from.a, to.a)};
}

Palette mixed(const Palette& from, const Palette& to, double amount) {
    if (from.size() != to.size()) {
        throw Error("bad-effect",
                    fmt::format("cannot mix palettes of {} and {} colours", from.size(), to.size()),
                    "give two of the same length");
    }
    Palette palette(from.size());
    for (std::size_t index = 0; index < from.size(); ++index)
        palette[index] = mixed(from[index], to[index], amount);
    return palette;
}

int Wave::at(int index) const noexcept {
    return snap(amplitude * direction(360 * (index + phase) / period).y + 0.5);
}

std::vector<Color> gradient(std::span<const GradientStop> stops, int rows) {
    std::vector<Color> colors(std::max(rows, 0), transparent);
    if (stops.empty()) return colors;
    std::size_t next = 0;
    for (int row = 0; row < rows; ++row) {
        while (next < stops.size() && stops[next].row <= row) ++next;
        if (next == 0 || next == stops.size()) {
            colors[row] = (next == 0 ? stops.front() : stops.back()).color;
            continue;
        }
        const double above = stops[next - 1].row;
        colors[row] = mixed(stops[next - 1].color, stops[next].color,
                            (row - above) / (stops[next].row - above));
    }
    return colors;
}

void PerspectiveFloor::fill(std::vector<LineWalk>& walks) const {
    const Vec2 right = direction(heading);
    const Vec2 ahead{right.y, -right.x};
    walks.assign(std::max(frame.height, 0), {.shown = false});
    for (int row = std::max(horizon, 0); row < frame.height; ++row) {
        const double map_pixels_per_pixel = height / (row + 0.5 - horizon);
        const Vec2 step = right * map_pixels_per_pixel;
        const Vec2 middle = eye + ahead * (focal_length * map_pixels_per_pixel);
        walks[row] = {middle + step * (0.5 - frame.width / 2.0), step};
    }
}

std::optional<PerspectiveFloor::Spot> PerspectiveFloor::project(Vec2 point) const noexcept {
    const Vec2 seen = rotated(point - eye, -heading);
    const double distance = -seen.y;
    if (!(distance >= 1)) return std::nullopt;
    const double scale = focal_length / distance;
    return Spot{{frame.width / 2.0 + seen.x * scale, horizon + height * scale}, scale, distance};
}

}  // namespace rastile
