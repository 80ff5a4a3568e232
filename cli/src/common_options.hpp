#pragma once
#include <rastile/runtime/renderer.hpp>
#include <rastile/tilemap/map.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"

namespace rastile::cli {

/// `--format`, whose choices are `text`, the default, and `others`.
void declare_format(Command& command, std::string& format, std::vector<std::string> others);
void declare_threads(Command& command, int& threads);
void declare_level(Command& command, LoadOptions& load);

// These two start a group of flags, so they come last.

/// `--simd`, `--threads` and `--no-cache`, which every command that draws takes.
void declare_drawing(Command& command, RenderOptions& render);
/// `--max-cells` and its kin, which every command that reads maps takes.
void declare_limits(Command& command, Limits& limits, std::string_view except = {});

}  // namespace rastile::cli
