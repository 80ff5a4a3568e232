# Builds for any x86-64 Linux that has glibc 2.28 or later.
set(RASTILE_TARGET linux)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(rastile_triple x86_64-linux-gnu.2.28)
include("${CMAKE_CURRENT_LIST_DIR}/zig.cmake")
