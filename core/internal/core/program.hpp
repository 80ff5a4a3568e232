#pragma once
#include <filesystem>

namespace rastile {

/// The folder of the running program, with links resolved. Empty if the system does not say.
[[nodiscard]] std::filesystem::path program_folder();

}  // namespace rastile
