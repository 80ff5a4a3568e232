cmake_minimum_required(VERSION 3.21)
project(rastile VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A retro-style software rasterizer for Tiled and LDtk maps")

option(RASTILE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RASTILE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
    if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
        unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
    endif()
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(core)
add_subdirectory(raster)
add_subdirectory(tilemap)
add_subdirectory(runtime)
add_subdirectory(golden)
add_subdirectory(cli)

if(RASTILE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/install.cmake)
