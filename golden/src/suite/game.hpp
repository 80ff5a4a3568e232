#pragma once
#include "suite/case.hpp"

namespace rastile::golden {

struct GameRun {
    Image last_frame;
    std::vector<std::int64_t> cell_visits;  ///< Of each frame from 0.
};

/// Runs the case's game without a window, up to and including `frame`. Throws `game-failed`.
[[nodiscard]] GameRun play_replay(const Case& played, int frame, const RenderOptions& render);

}  // namespace rastile::golden
