# rastile's dependencies as static libraries for one target, from the source packages in SOURCES.
# cmake/kit/prepare runs this. Each has only the parts that rastile calls.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE Release)
project(rastile_dependencies C CXX)

# A player downloads all of a web game before it starts.
set(optimisation -O2)
if(EMSCRIPTEN)
    set(optimisation -Os)
endif()
set(CMAKE_C_FLAGS_RELEASE "${optimisation} -DNDEBUG -w")
set(CMAKE_CXX_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dependencies)
add_custom_target(dependencies)

include(recipes.cmake)
include(formats.cmake)
include(fonts.cmake)
include(headers.cmake)
include(system.cmake)
if(NOT APPLE)
    include(sdl.cmake)
    include(sound.cmake)
endif()
