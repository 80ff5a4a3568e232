#pragma once
#include <memory>

#include "runtime/platform.hpp"

namespace rastile {

/// It is in the library `rastile::rastile`. SDL has one queue of events, so a process can have one
/// at a time. Its `open` throws `no-display`.
[[nodiscard]] std::unique_ptr<Platform> make_sdl_platform();

}  // namespace rastile
