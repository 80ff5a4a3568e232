#pragma once
#include "judge.hpp"
#include "suite/drawing.hpp"

namespace rastile::golden {

/// One picture of a case, as it is drawn today.
struct Shot {
    std::string name;
    const Case& of;
    std::optional<int> frame;  ///< If the case lists its frames.
    const Drawn& drawn;
    Drawing* drawing = nullptr;  ///< The same, unless a game drew it.
};

/// Decides what becomes of one picture.
using ShotHandler = std::function<Result(const Shot&)>;

/// Draws a case's pictures, and gives a result for each and for its budget of cell visits. What is
/// wrong with the input is a result too; only a failure to write, or to draw at all, is thrown.
[[nodiscard]] std::vector<Result> run_case(const Case& one, const Studio& studio,
                                           const ShotHandler& handle);

}  // namespace rastile::golden
