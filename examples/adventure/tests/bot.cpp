#include "bot.hpp"

#include <cmath>
#include <deque>
#include <map>

#include "area.hpp"
#include "screens.hpp"

namespace rainbell {
namespace {

constexpr Vec2 north{0, -1};
constexpr Vec2 south{0, 1};
constexpr Vec2 west{-1, 0};
constexpr Vec2 east{1, 0};

bool is_foe(const Thing& thing) {
    const std::string& kind = thing.entity.class_name;
    return kind == "Cinder" || kind == "Moth" || kind == "King";
}

Vec2 main_axis(Vec2 way) {
    return std::abs(way.x) > std::abs(way.y) ? (way.x > 0 ? east : west)
                                             : (way.y > 0 ? south : north);
}

/// Places are cells of the level that it is in.
class Bot {
public:
    explicit Bot(Game& game) : game_(game) {}

    void tick(Vec2 way = {}, bool act = false) {
        game_.input.set_action("left", way.x < 0 ? 1 : 0);
        game_.input.set_action("right", way.x > 0 ? 1 : 0);
        game_.input.set_action("up", way.y < 0 ? 1 : 0);
        game_.input.set_action("down", way.y > 0 ? 1 : 0);
        game_.input.set_action("act", act ? 1 : 0);
        if (game_.step() && game_.ticks() < 10 * 60 * ticks_per_second) return;
        throw std::runtime_error("the bot is stuck in " + area().progress.level);
    }

    void hold(Vec2 way, int ticks) {
        while (ticks-- > 0) tick(way);
    }

    void walk_to(Point goal) {
        for (Point next = here(); here() != goal || length(feet_in(goal) - feet()) > 1.5;) {
            if (fight()) {
                next = here();
                continue;
            }
            if (length(feet_in(next) - feet()) <= 1.5 || length(feet_in(next) - feet()) > 24)
                next = first_step(goal);
            const Vec2 way = feet_in(next) - feet();
            tick({std::abs(way.x) > 1 ? way.x : 0, std::abs(way.y) > 1 ? way.y : 0});
            if (holds(next, "Bush")) swing(way);
        }
    }

    void use(Point stand, Vec2 way) {
        walk_to(stand);
        hold(way, 8);
        tick({}, true);
        for (tick(); game_.top<Dialogue>() != nullptr; tick()) {
            hold({}, 170);
            tick({}, true);
        }
    }

    void leave(Point stand, Vec2 way, const std::string& next_level) {
        walk_to(stand);
        while (area().progress.level != next_level) tick(way);
        hold({}, 12);
    }

    void push(Point stand, Vec2 way, int cells) {
        walk_to(stand);
        const Point goal = stand + snap(way) * (cells + 1);
        while (!holds(goal, "Boulder")) tick(way);
        hold({}, 16);
    }

    void defeat_king() {
        const auto is_king = [](const auto& thing) { return thing->entity.class_name == "King"; };
        for (auto king = std::ranges::find_if(area().things, is_king); king != area().things.end();
             king = std::ranges::find_if(area().things, is_king)) {
            const Vec2 way = (*king)->position() - feet();
            if (fight()) continue;
            tick(main_axis(way));
        }
        hold({}, 40);
    }

private:
    Area& area() { return *game_.top<Area>(); }
    Vec2 feet() { return area().hero.position(); }
    Vec2 feet_in(Point place) {
        return to_vec2(area().level.bounds().origin() + place * cell + Point{8, 12});
    }
    Point here() { return snap((feet() - feet_in({})) * (1.0 / cell) + Vec2{0.5, 0.5}); }

    bool holds(Point place, std::string_view kind) {
        const auto things = area().things_in(Rect::at(snap(feet_in(place)) - Point{1, 5}, {2, 2}));
        return std::ranges::any_of(things,
                                   [&](Thing* thing) { return thing->entity.class_name == kind; });
    }

    bool is_open(Point place) {
        if (!area().level.bounds().contains(snap(feet_in(place)))) return false;
        return holds(place, "Bush") ||
               area().world.query_box(feet_in(place) - Vec2{6, 10}, {12, 12}).empty();
    }

    /// By a breadth-first search outward from the goal.
    Point first_step(Point goal) {
        std::set<std::pair<int, int>> seen{{goal.x, goal.y}};
        for (std::deque<Point> edge{goal}; !edge.empty() && here() != goal; edge.pop_front()) {
            for (const Vec2 way : {north, east, south, west}) {
                const Point next = edge.front() + snap(way);
                if (next == here()) return edge.front();
                if (seen.emplace(next.x, next.y).second && is_open(next)) edge.push_back(next);
            }
        }
        return goal;
    }

    void swing(Vec2 way) {
        tick(main_axis(way), true);
        hold({}, 13);
    }

    bool fight() {
        for (const auto& thing : area().things) {
            const Vec2 way = thing->position() - feet();
            if (!is_foe(*thing) || length(way) > (thing->entity.class_name == "King" ? 36 : 27))
                continue;
            swing(way);
            return true;
        }
        return false;
    }

    Game& game_;
};

}  // namespace

void play_through(Game& game) {
    Bot bot(game);
    bot.hold({}, 120);
    bot.tick({}, true);
    bot.hold({}, 45);

    bot.use({15, 10}, north);  // Granny.
    bot.leave({5, 7}, north, "Cottage");
    bot.use({9, 2}, north);
    bot.leave({6, 6}, south, "Fernhollow");
    bot.leave({26, 9}, east, "Tinder_Woods");

    bot.use({29, 4}, north);  // The first key.
    bot.use({11, 3}, north);
    bot.leave({11, 1}, north, "Lily_Mere");
    bot.use({15, 13}, north);  // The angler.
    bot.use({31, 4}, north);   // The amber heart.
    bot.use({22, 6}, north);   // The second key.
    bot.leave({1, 7}, west, "Old_Ruins");

    bot.push({11, 10}, west, 1);
    bot.push({9, 11}, north, 3);
    bot.push({15, 9}, east, 2);
    bot.push({18, 10}, north, 2);
    bot.leave({13, 3}, north, "Crypt");
    bot.use({9, 13}, north);
    bot.defeat_king();
    bot.use({10, 2}, north);  // The clapper.
    bot.leave({9, 16}, south, "Old_Ruins");
    bot.leave({13, 16}, south, "Fernhollow");

    bot.use({13, 8}, north);
    bot.hold({}, 480);
}

}  // namespace rainbell
