# Builds for a browser, or for node, with Emscripten.
set(RASTILE_TARGET web)
include("${CMAKE_CURRENT_LIST_DIR}/compiler.cmake")

get_filename_component(rastile_emscripten "${RASTILE_COMPILER}" REALPATH)
get_filename_component(rastile_emscripten "${rastile_emscripten}" DIRECTORY)
find_program(NODE_JS_EXECUTABLE node HINTS "${rastile_cache}/toolchains/web/bin")
include("${rastile_emscripten}/cmake/Modules/Platform/Emscripten.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")

# C needs the first too, since it decides how setjmp is compiled.
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -msimd128")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wno-version-check")
