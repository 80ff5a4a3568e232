# Builds the libraries and the command for macOS on Arm. zig lacks the headers that SDL needs there.
set(RASTILE_TARGET macos)
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(rastile_triple aarch64-macos)
include("${CMAKE_CURRENT_LIST_DIR}/zig.cmake")
# CMake insists on having this tool, which only shared libraries use.
set(CMAKE_INSTALL_NAME_TOOL "${RASTILE_COMPILER}" CACHE FILEPATH "")
