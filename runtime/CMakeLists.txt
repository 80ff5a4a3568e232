rastile_add_layer(runtime BELOW tilemap EXCEPT "^src/sdl/")

file(GLOB_RECURSE files CONFIGURE_DEPENDS *.[ch]pp)
add_custom_command(OUTPUT rooms.checked DEPENDS rooms.cmake ${files} VERBATIM
    COMMENT "Checking the arrows between the rooms of runtime/"
    COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/rooms.cmake"
    COMMAND "${CMAKE_COMMAND}" -E touch rooms.checked)
target_sources(rastile_runtime PRIVATE rooms.checked)
