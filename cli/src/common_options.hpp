#pragma once
#include <rastile/core/limits.hpp>
#include <rastile/runtime/renderer.hpp>

#include <string>

#include "command.hpp"

namespace rastile::cli {

/// `--simd`, `--threads` and `--no-cache`, which every command that draws takes.
class DrawingFlags {
public:
    void declare(Command& command);
    [[nodiscard]] RenderOptions options() const;

private:
    std::string simd_ = "auto";
    int threads_ = 0;
    bool no_cache_ = false;
};

/// `--max-cells` and its kin, which every command that reads maps takes.
void declare_limits(Command& command, Limits& limits);

}  // namespace rastile::cli
