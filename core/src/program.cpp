#include "core/program.hpp"

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace rastile {

std::filesystem::path program_folder() {
    std::error_code unknown;
#if defined(__APPLE__)
    char path[4096];
    std::uint32_t room = sizeof path;
    if (_NSGetExecutablePath(path, &room) != 0) return {};
#else
    const char* path = "/proc/self/exe";
#endif
    return std::filesystem::canonical(path, unknown).parent_path();
}

}  // namespace rastile
