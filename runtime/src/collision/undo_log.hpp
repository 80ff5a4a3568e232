#pragma once
#include <vector>

#include "collision/fixed.hpp"
#include "collision/touches.hpp"

namespace rastile::collision {

struct State;

/// What it takes to undo a step, which finds that it has too many contacts only after it has moved
/// the bodies. A body that the step moves straight from its `start` needs no record, so a crowd
/// pays nothing for this.
class UndoLog {
public:
    /// Starts to record. It takes the last step's tile contacts out of `state`.
    void open(State& state);
    void close() noexcept { is_open_ = false; }

    /// Records a body that is about to change, if the log is open.
    void record(const State& state, BodyIndex index) {
        if (is_open_) add_record(state, index);
    }
    /// Once every body has moved: puts the world and its actors back as they were at `open`.
    void undo(State& state);

private:
    struct Record {
        BodyIndex index = 0;
        std::uint8_t pressed = 0;
        BodyIndex carrier = no_body;
        std::uint32_t carried_tick = 0;
        FixedPoint corner{};
    };

    void add_record(const State& state, BodyIndex index);
    void restore_bodies(State& state) const;

    bool is_open_ = false;
    std::vector<Record> records_;
    std::vector<bool> recorded_;  ///< By body.
    std::vector<TileTouch> tile_touches_;
    std::vector<PairTouch> pair_touches_;
    std::vector<TileContact> tile_contacts_;
    std::size_t crush_count_ = 0;
};

}  // namespace rastile::collision
