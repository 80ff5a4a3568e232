#pragma once
#include "command.hpp"

namespace rastile::cli {

// Each of these declares one command, and lives in the file of that name.
void declare_bench(Command& root);
void declare_diff(Command& root);
void declare_font(Command& root);
void declare_generate(Command& root);
void declare_golden(Command& root);
void declare_info(Command& root);
void declare_new(Command& root);
void declare_render(Command& root);
void declare_run(Command& root);
void declare_ship(Command& root);
void declare_stats(Command& root);
void declare_validate(Command& root);

}  // namespace rastile::cli
