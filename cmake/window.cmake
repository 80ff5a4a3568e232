# The library rastile::rastile: every layer, and the SDL code that gives a game a window and sound.
find_package(SDL2 REQUIRED)
find_package(SDL2_mixer REQUIRED)

# <rastile/rastile.hpp> is made from the public headers, so that it cannot miss one.
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS
    core/include/*.hpp raster/include/*.hpp tilemap/include/*.hpp runtime/include/*.hpp
    golden/include/*.hpp)
list(TRANSFORM public_headers REPLACE "^.*/include/(rastile/.*)$" "#include <\\1>")
list(JOIN public_headers "\n" includes)
file(CONFIGURE OUTPUT include/rastile/rastile.hpp
    CONTENT "#pragma once\n// The whole public API.\n@includes@\n" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS runtime/src/sdl/*.cpp)
add_library(rastile_sdl STATIC ${sources})
add_library(rastile::rastile ALIAS rastile_sdl)
rastile_configure(rastile_sdl)
rastile_use_layer(rastile_sdl PUBLIC golden)
set_target_properties(rastile_sdl PROPERTIES EXPORT_NAME rastile POSITION_INDEPENDENT_CODE ON)
target_include_directories(rastile_sdl
    PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> PRIVATE runtime/src)
target_link_libraries(rastile_sdl PRIVATE SDL2::SDL2 SDL2_mixer::SDL2_mixer fmt::fmt)

# A game's own arithmetic must round the same way everywhere too, or its replays would diverge.
target_compile_options(rastile_sdl INTERFACE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)

install(TARGETS rastile_sdl EXPORT rastile_window)
install(FILES "${PROJECT_BINARY_DIR}/include/rastile/rastile.hpp"
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/rastile")
include(cmake/games.cmake)
