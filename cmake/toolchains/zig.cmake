# Makes zig, which is clang with the C and C++ libraries of each system, the compiler for
# `rastile_triple`. It links the C++ library statically, and assumes no more than a baseline CPU.
include("${CMAKE_CURRENT_LIST_DIR}/compiler.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")

set(CMAKE_C_COMPILER "${RASTILE_COMPILER}" cc -target ${rastile_triple})
set(CMAKE_CXX_COMPILER "${RASTILE_COMPILER}" c++ -target ${rastile_triple})
set(CMAKE_RC_COMPILER "${RASTILE_COMPILER}")
set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_LIST_DIR}/zig-rules.cmake")

# Without these, zig adds debug information and a sanitizer. It also builds its C++ library anew for
# each choice of them, which takes minutes, so CMake's checks get them too.
set(CMAKE_C_FLAGS_INIT "-O2 -g0 -s")
if(rastile_triple MATCHES "^x86_64")
    # Alone this enables nothing. Without it, zig denies 512-bit vectors to code built for AVX-512.
    string(APPEND CMAKE_C_FLAGS_INIT " -Xclang -target-feature -Xclang +evex512")
endif()
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
