#include "collision/state.hpp"

namespace rastile {
namespace collision {
namespace {

Sieve sieve_for(State& state, const Query& query) {
    state.refresh_layers();
    return {.filter = {.mask = query.mask},
            .mutual = false,
            .solids = query.solids,
            .triggers = query.triggers,
            .ignored = {state.find_body(query.ignore), no_body}};
}

FixedPoint within_world(Vec2 point) {
    const auto [x, y] = to_fixed(point);
    return {std::clamp(x, -world_edge, world_edge), std::clamp(y, -world_edge, world_edge)};
}

Hit hit_on(const State& state, const Piece& piece) {
    if (piece.layer == nullptr) {
        return {.actor = state.bodies[piece.body].actor, .response = piece.response};
    }
    return {{}, piece.layer->placement, piece.cell, piece.tile, piece.response};
}

std::span<const Hit> overlapping(State& state, const Box& area, const Query& query) {
    state.gather(area, sieve_for(state, query), state.scratch.pieces);
    // Cells come in lines, which in some projections are not rows.
    const auto cells_end = std::ranges::find(state.scratch.pieces, nullptr, &Piece::layer);
    const auto order = [](const Piece& piece) {
        return std::tuple{piece.layer->serial, piece.cell.y, piece.cell.x};
    };
    std::ranges::sort(state.scratch.pieces.begin(), cells_end, {}, order);
    state.hits.clear();
    const Piece* last = nullptr;
    for (const Piece& piece : state.scratch.pieces) {
        const bool same_cell = last != nullptr && piece.layer != nullptr &&
                               piece.layer == last->layer && piece.cell == last->cell;
        if (!same_cell) state.hits.push_back(hit_on(state, piece));
        last = &piece;
    }
    return state.hits;
}

/// A box, or a point, on a straight way.
class Cast {
public:
    Cast(State& state, Vec2 corner, Size size, Vec2 delta, const Query& query)
        : state_(state),
          sieve_(sieve_for(state, query)),
          box_(Box::at(within_world(corner), size)),
          is_ray_(size.empty()) {
        // Shortened as a whole, so that it keeps its direction.
        const double longest = std::max(std::abs(delta.x), std::abs(delta.y));
        delta_ = to_fixed(longest > max_coordinate ? delta * (max_coordinate / longest) : delta);
    }

    std::optional<Hit> first_hit() {
        constexpr Fixed stretch = 64 * one_pixel;
        const auto parts = std::max(std::abs(delta_[0]), std::abs(delta_[1])) / stretch + 1;
        for (Fixed part = 0; part < parts; ++part) {
            const double from = static_cast<double>(part) / static_cast<double>(parts);
            const double to = static_cast<double>(part + 1) / static_cast<double>(parts);
            state_.gather(grown(box_at(from).united(box_at(to)), one_pixel), sieve_,
                          state_.scratch.pieces);
            for (const Piece& piece : state_.scratch.pieces) consider(piece);
            if (best_time_ <= to) break;
        }
        return best_;
    }

private:
    static Box grown(const Box& box, Fixed by) {
        return {{box.low[0] - by, box.low[1] - by}, {box.high[0] + by, box.high[1] + by}};
    }

    [[nodiscard]] Direction way_on(int axis) const { return {axis, delta_[axis] > 0 ? 1 : -1}; }

    [[nodiscard]] Box box_at(double time) const {
        const auto part = [&](int axis) {
            return static_cast<Fixed>(std::llround(static_cast<double>(delta_[axis]) * time));
        };
        return box_.moved(rightward, part(0)).moved(downward, part(1));
    }

    /// Exactly on a corner, the face that no neighbour covers.
    int axis_of_face(const Piece& piece, const Passage& passage) {
        if (passage.enter_on[0] != passage.enter_on[1]) {
            return passage.enter_on[0] > passage.enter_on[1] ? 0 : 1;
        }
        const Box beside = piece.box.ahead(way_on(1).opposite(), 0, 1);
        state_.gather(beside.ahead(way_on(0).opposite(), -1, 0), sieve_, state_.scratch.covers);
        const auto covers = [&](const Piece& other) {
            return other.response == piece.response && other.one_way == piece.one_way;
        };
        return std::ranges::any_of(state_.scratch.covers, covers) ? 0 : 1;
    }

    void consider(const Piece& piece) {
        const Passage passage(box_, delta_, piece.box);
        const double time = std::max(passage.enter, 0.0);
        if (!(is_ray_ ? passage.touches() : passage.overlaps()) || time >= best_time_) return;
        Box there = box_at(time);
        Vec2 normal;
        if (passage.enter >= 0) {
            const Direction direction = way_on(axis_of_face(piece, passage));
            there = there.moved(direction, there.gap_to(piece.box, direction));
            const Box place = is_ray_ ? grown(there, 1) : there;
            if (piece.one_way &&
                (direction != downward || state_.top_is_covered(piece, place, sieve_))) {
                return;
            }
            normal = unit_vector(piece.normal(place, direction));
        } else if (piece.one_way) {
            return;
        }
        best_time_ = time;
        best_ = hit_on(state_, piece);
        best_->position = to_pixels(there.low);
        best_->distance =
            length(to_pixels({there.low[0] - box_.low[0], there.low[1] - box_.low[1]}));
        best_->normal = normal;
    }

    State& state_;
    Sieve sieve_;
    Box box_;
    bool is_ray_;
    FixedPoint delta_{};
    std::optional<Hit> best_;
    double best_time_ = HUGE_VAL;
};

}  // namespace
}  // namespace collision

std::span<const Hit> CollisionWorld::query_point(Vec2 point, const Query& query) {
    collision::require_finite(point, "point");
    const auto [x, y] = collision::within_world(point);
    return collision::overlapping(*state_, {{x, y}, {x + 1, y + 1}}, query);
}

std::span<const Hit> CollisionWorld::query_box(Vec2 corner, Size size, const Query& query) {
    collision::require_finite(corner, "corner");
    collision::require_box_size(size);
    const auto area = collision::Box::at(collision::within_world(corner), size);
    return collision::overlapping(*state_, area, query);
}

std::optional<Hit> CollisionWorld::cast_ray(Vec2 from, Vec2 delta, const Query& query) {
    collision::require_finite(from, "start");
    collision::require_finite(delta, "delta");
    return collision::Cast(*state_, from, {}, delta, query).first_hit();
}

std::optional<Hit> CollisionWorld::cast_box(Vec2 corner, Size size, Vec2 delta,
                                            const Query& query) {
    collision::require_finite(corner, "corner");
    collision::require_finite(delta, "delta");
    collision::require_box_size(size);
    return collision::Cast(*state_, corner, size, delta, query).first_hit();
}

}  // namespace rastile
