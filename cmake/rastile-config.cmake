include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")

# rastile::rastile is there if SDL is. `COMPONENTS window` makes its absence an error, and naming
# only other components leaves SDL alone.
set(rastile_window_FOUND FALSE)
if(NOT rastile_FIND_COMPONENTS OR "window" IN_LIST rastile_FIND_COMPONENTS)
    find_package(SDL2 QUIET)
    find_package(SDL2_mixer QUIET)
    if(SDL2_FOUND AND SDL2_mixer_FOUND AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/window-targets.cmake")
        include("${CMAKE_CURRENT_LIST_DIR}/window-targets.cmake")
        include("${CMAKE_CURRENT_LIST_DIR}/games.cmake")
        set(rastile_window_FOUND TRUE)
    elseif(rastile_FIND_REQUIRED_window)
        set(rastile_FOUND FALSE)
        set(rastile_NOT_FOUND_MESSAGE "A window needs SDL2 and SDL2_mixer (Debian: libsdl2-dev \
libsdl2-mixer-dev), and a rastile that was built with RASTILE_BUILD_WINDOW.")
    endif()
endif()
