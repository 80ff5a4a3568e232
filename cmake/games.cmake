# rastile_add_game(NAME SOURCE... [ASSETS FOLDER])
#
# Builds the program NAME, and links FOLDER beside it as NAME.assets. That is where a game of that
# name looks for its files, so it runs from any working folder and sees each edit at once.
function(rastile_add_game name)
    if(NOT TARGET rastile::rastile)
        message(FATAL_ERROR "A game needs SDL2 and SDL2_mixer (Debian: libsdl2-dev \
libsdl2-mixer-dev), and a rastile that was built with RASTILE_BUILD_WINDOW.")
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 game "" "ASSETS" "")
    add_executable(${name} ${game_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE rastile::rastile)
    if(game_ASSETS)
        get_filename_component(folder "${game_ASSETS}" ABSOLUTE)
        add_custom_command(TARGET ${name} POST_BUILD VERBATIM
            COMMAND "${CMAKE_COMMAND}" -E create_symlink
                    "${folder}"
                    "$<TARGET_FILE_DIR:${name}>/$<TARGET_FILE_BASE_NAME:${name}>.assets")
    endif()
endfunction()
