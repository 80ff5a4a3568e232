# The rooms of runtime/: the folders of src/, and the one-way arrows between them. The build runs
# this script, and fails if a file includes a header of a room that its own may not use.
cmake_minimum_required(VERSION 3.21)

# room(NAME [USES ROOM...] [HEADERS PATTERN...])
# A room may also use all that the rooms it names do. HEADERS are its files outside src/NAME/.
macro(room name)
    cmake_parse_arguments(room "" "" "USES;HEADERS" ${ARGN})
    list(APPEND rooms ${name})
    list(JOIN room_HEADERS "|" ${name}_headers)
    set(${name}_uses ${name})
    foreach(used IN LISTS room_USES)
        list(APPEND ${name}_uses ${${used}_uses})
    endforeach()
endmacro()

room(scene HEADERS actor camera effects effect_tables id map_placement placement scene shape
                   spread_worlds text)
room(render USES scene HEADERS pick pixel_overlap renderer)
room(collision USES scene HEADERS collider collision contact)
room(collision_overlay USES collision HEADERS collision_overlay)
room(scene_file USES render collision HEADERS film)
room(export USES scene_file collision_overlay HEADERS background_word map_picture picture_source
                                                       pyramid)
room(game USES render collision HEADERS "game/[a-z_]+" speaker)
room(window USES game collision_overlay HEADERS crt game_flags platform window_loop)
room(sdl USES window HEADERS sdl_platform)

# Sets `result` to the room of a file, or of what an #include names. Empty for other libraries.
function(room_of path result)
    set(${result} "" PARENT_SCOPE)
    if(path MATCHES "^SDL")
        set(${result} sdl PARENT_SCOPE)
    elseif(path MATCHES "^raster/(canvas|kernels)\\.hpp")
        set(${result} render PARENT_SCOPE)
    endif()
    foreach(room IN LISTS rooms)
        if(path MATCHES "^(src/)?${room}/|runtime/(${${room}_headers})\\.hpp$")
            set(${result} ${room} PARENT_SCOPE)
        endif()
    endforeach()
endfunction()

file(GLOB_RECURSE files RELATIVE "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/*.[ch]pp")
foreach(file IN LISTS files)
    room_of("${file}" own)
    if(NOT own)
        message(FATAL_ERROR "runtime/${file} is in no room. Add it to runtime/rooms.cmake.")
    endif()
    file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/${file}" includes REGEX "^ *# *include")
    list(TRANSFORM includes REPLACE "^[^<\"]*[<\"](\\.\\./)*([^>\"]*).*" "\\2")
    foreach(included IN LISTS includes)
        room_of("${included}" used)
        if(used AND NOT used IN_LIST ${own}_uses)
            message(SEND_ERROR "runtime/${file} includes ${included}, but the room ${own} may not "
                               "use the room ${used}. See docs/architecture.md.")
        endif()
    endforeach()
endforeach()
