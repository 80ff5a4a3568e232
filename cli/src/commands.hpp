#pragma once
#include "command.hpp"

namespace rastile::cli {

// Each of these declares one command, and lives in the file of that name.

}  // namespace rastile::cli
