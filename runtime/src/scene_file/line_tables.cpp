#include "scene_file/line_tables.hpp"

#include <rastile/runtime/effect_tables.hpp>

#include <utility>

#include "scene/effects/checks.hpp"
#include "scene_file/fields.hpp"

namespace rastile {
namespace {

/// `[[row, value], ...]`, from top to bottom.
template <class Read>
auto read_stops(Json stops, const Read& read_value) {
    int above = INT_MIN;
    return read_list(stops, [&](Json stop) {
        above = stop.items(2)[0].as_int(std::max(above, -max_coordinate), max_coordinate);
        return std::pair(above, read_value(stop.items(2)[1]));
    });
}

template <class Read>
std::vector<Color> read_gradient(Json value, int rows, const Read& read_value) {
    if (!value.is(JsonKind::object)) return read_list(value, read_value);
    value.allow_keys({"gradient"});
    std::vector<GradientStop> stops;
    for (const auto& [row, color] : read_stops(value["gradient"], read_value))
        stops.push_back({row, color});
    if (stops.empty()) {
        value["gradient"].fail("bad-value", "the gradient has no stop",
                               "give [[row, value], ...], from top to bottom");
    }
    return gradient(stops, rows);
}

/// Each row has the value of the last strip that begins at or above it.
template <class Value, class Read>
std::vector<Value> read_strips(Json strips, int rows, const Read& read_value) {
    std::vector<Value> table(rows);
    for (const auto& [row, value] : read_stops(strips, read_value)) {
        std::fill(table.begin() + std::clamp(row, 0, rows), table.end(), value);
    }
    return table;
}

struct TravellingWave {
    Wave wave{0};
    double speed = 0;

    [[nodiscard]] int at(int index, int elapsed) const {
        return Wave{wave.amplitude, wave.period, wave.phase + speed * elapsed}.at(index);
    }

    /// Sets one axis of the table, from a row on. A whole period is worked out only once.
    void fill(std::vector<Point>& table, int Point::*axis, int first, int elapsed) const {
        const int whole = wave.period == snap(wave.period) ? snap(wave.period) : INT_MAX;
        const int period = wave.amplitude == 0 ? 1 : whole;
        for (int row = first; row < std::ssize(table); ++row) {
            table[row].*axis = row - first < period ? at(row, elapsed) : table[row - period].*axis;
        }
    }
};

TravellingWave read_wave(Json value) {
    if (!value) return {};
    value.require(JsonKind::object).allow_keys({"amplitude", "period", "phase", "speed"});
    return {{value["amplitude"].number_or(Wave{}.amplitude, -4096, 4096),
             value["period"].number_or(Wave{}.period, 0.01, 1e6),
             value["phase"].number_or(0, -1e9, 1e9)},
            value["speed"].number_or(0, -4096, 4096)};
}

}  // namespace

Vec2 read_velocity(Json value) {
    if (!value) return {};
    const Json::Range axes = value.items(2);
    return {axes[0].as_number(-4096, 4096), axes[1].as_number(-4096, 4096)};
}

std::vector<Color> read_line_colors(Json value, int rows) {
    return read_gradient(value, rows, read_color);
}

std::vector<std::uint8_t> read_line_opacity(Json value, int rows) {
    std::vector<std::uint8_t> table;
    for (const Color color :
         read_gradient(value, rows, [](Json item) { return Color{.a = read_opacity(item)}; })) {
        table.push_back(color.a);
    }
    return table;
}

std::vector<std::uint8_t> read_line_palette(Json value, int rows) {
    const auto read_number = [](Json item) {
        return static_cast<std::uint8_t>(item.as_int(0, 255));
    };
    if (!value.is(JsonKind::object)) return read_list(value, read_number);
    value.allow_keys({"strips"});
    return read_strips<std::uint8_t>(value["strips"], rows, read_number);
}

EffectChange read_line_scroll(Json value, int rows) {
    if (!value.is(JsonKind::object)) {
        const auto table = read_list(value, [](Json item) {
            return item.is(JsonKind::array) ? item.as_point() : Point{item.as_int()};
        });
        return {[table](Effects& effects, int) { effects.line_scroll = table; }};
    }
    value.allow_keys({"wave", "vertical_wave", "strips", "from_row"});
    const TravellingWave across = read_wave(value["wave"]);
    const TravellingWave down = read_wave(value["vertical_wave"]);
    const int first = value["from_row"].int_or(0, 0, rows);
    const auto read_speed = [](Json item) { return item.as_number(-4096, 4096); };
    const auto speeds = value["strips"] ? read_strips<double>(value["strips"], rows, read_speed)
                                        : std::vector<double>();
    const auto apply = [=](Effects& effects, int elapsed) {
        effects.line_scroll.resize(rows);
        std::fill_n(effects.line_scroll.begin(), first, Point{});
        across.fill(effects.line_scroll, &Point::x, first, elapsed);
        down.fill(effects.line_scroll, &Point::y, first, elapsed);
        for (int row = 0; row < std::ssize(speeds); ++row) {
            int& shift = effects.line_scroll[row].x;
            shift =
                std::clamp(shift + snap(speeds[row] * elapsed), -farthest_scroll, farthest_scroll);
        }
    };
    return {apply, across.speed != 0 || down.speed != 0 || value["strips"]};
}

EffectChange read_column_scroll(Json value, int frame_width) {
    if (!value.is(JsonKind::object)) {
        const auto table = read_list(value, [](Json item) { return item.as_int(); });
        return {[table](Effects& effects, int) { effects.column_scroll = table; }};
    }
    value.allow_keys({"wave"});
    const TravellingWave wave = read_wave(value["wave"].require(JsonKind::object));
    const auto apply = [=](Effects& effects, int elapsed) {
        effects.column_scroll.resize(ceil_div(frame_width, std::max(effects.column_width, 1)));
        for (int column = 0; column < std::ssize(effects.column_scroll); ++column) {
            effects.column_scroll[column] = wave.at(column, elapsed);
        }
    };
    return {apply, wave.speed != 0};
}

}  // namespace rastile
