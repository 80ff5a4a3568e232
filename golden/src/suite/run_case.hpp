#pragma once
#include "judge.hpp"
#include "suite/case.hpp"

namespace rastile::golden {

/// Decides what becomes of one picture.
using PictureHandler = std::function<Result(const std::string& name, ConstImageView actual,
                                            const Tolerance& tolerance, const Blamer& blamer)>;

/// Draws a case's pictures, and gives a result for each and for its budget of cell visits. What is
/// wrong with the input is a result too; only a failure to write, or to draw at all, is thrown.
[[nodiscard]] std::vector<Result> run_case(const Case& one, const RenderOptions& render,
                                           LastProject& project, const PictureHandler& handle);

}  // namespace rastile::golden
