# What makes a program a game on each system. The installed package includes this file too.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/web-game.cmake")

# rastile_add_game(NAME SOURCE... [ASSETS FOLDER] [TITLE TEXT] [ICON FILE.ico] [EXCLUDE_FROM_INSTALL])
#
# Builds the program NAME. Beside it, the file NAME.assets holds the path of FOLDER, so the game runs
# from any working folder and sees each edit at once. Installed, NAME.assets is a copy of FOLDER.
# TITLE is for the web page, and ICON for Windows.
function(rastile_add_game name)
    if(NOT TARGET rastile::rastile)
        message(FATAL_ERROR "A game needs SDL2 and SDL2_mixer (Debian: libsdl2-dev \
libsdl2-mixer-dev, vcpkg: sdl2 sdl2-mixer, Homebrew: sdl2 sdl2_mixer), and a rastile that was \
built with RASTILE_BUILD_WINDOW.")
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 game "EXCLUDE_FROM_INSTALL" "ASSETS;TITLE;ICON" "")
    add_executable(${name} ${game_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE rastile::rastile)
    if(game_ASSETS)
        get_filename_component(game_ASSETS "${game_ASSETS}" ABSOLUTE)
    endif()
    set_target_properties(${name} PROPERTIES RASTILE_ASSETS "${game_ASSETS}"
        RASTILE_TITLE "${game_TITLE}" RASTILE_EXCLUDE_FROM_INSTALL ${game_EXCLUDE_FROM_INSTALL})

    # `rastile ship` builds this target, and learns from these files which folders to check.
    if(NOT TARGET rastile_games)
        add_custom_target(rastile_games)
    endif()
    add_dependencies(rastile_games ${name})
    file(WRITE "${CMAKE_BINARY_DIR}/rastile-games/${name}" "${game_ASSETS}")

    if(WIN32)
        rastile_add_windows_resources(${name} ${game_ICON})
        rastile_hide_console(${name})
    endif()
    # The rest depends on OUTPUT_NAME, which the caller may be about to set.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL rastile_finish_game [[${name}]])")
endfunction()

# Has the built `game` find its assets from `folder`, where it or a copy of it stands.
function(rastile_point_to_assets game folder)
    set(pointer "${folder}/$<TARGET_FILE_BASE_NAME:${game}>.assets")
    # Earlier releases left a link here, and copying would write through it.
    add_custom_command(TARGET ${game} POST_BUILD VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E rm -f "${pointer}"
        COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_BINARY_DIR}/rastile-games/${game}" "${pointer}")
endfunction()

# Gives `program` an icon, rastile's unless one is named, and a manifest. That makes narrow strings
# UTF-8 throughout the process, and keeps Windows from blurring the window on a dense screen.
function(rastile_add_windows_resources program)
    set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows")
    set(icon "${here}/rastile.ico")
    if(ARGN)
        get_filename_component(icon "${ARGN}" ABSOLUTE)
    endif()
    set(script "// The paths are UTF-8.\n#pragma code_page(65001)\n1 ICON \"${icon}\"\n")
    if(MSVC)
        target_sources(${program} PRIVATE "${here}/program.manifest")
    else()
        string(APPEND script "1 24 \"${here}/program.manifest\"\n")
    endif()
    set(file "${CMAKE_CURRENT_BINARY_DIR}/${program}-resources.rc")
    file(CONFIGURE OUTPUT "${file}" CONTENT "@script@" @ONLY)
    target_sources(${program} PRIVATE "${file}")
    set_source_files_properties("${file}" PROPERTIES
        OBJECT_DEPENDS "${icon};${here}/program.manifest")
endfunction()

# The program still starts at main(), and prints to the console that it was started from, if any.
function(rastile_hide_console program)
    if(MSVC)
        set_target_properties(${program} PROPERTIES WIN32_EXECUTABLE ON)
        target_link_options(${program} PRIVATE LINKER:/ENTRY:mainCRTStartup)
    else()
        target_link_options(${program} PRIVATE LINKER:--subsystem,windows)
    endif()
endfunction()

# rastile's header is a third of what a small game costs to compile. A game that precompiles headers
# of its own is left alone, and CMAKE_DISABLE_PRECOMPILE_HEADERS turns this off.
function(rastile_precompile_header game)
    foreach(property PRECOMPILE_HEADERS PRECOMPILE_HEADERS_REUSE_FROM)
        get_target_property(is_taken ${game} ${property})
        if(is_taken)
            return()
        endif()
    endforeach()
    target_precompile_headers(${game} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<rastile/rastile.hpp$<ANGLE-R>>")
endfunction()

function(rastile_finish_game game)
    # Not for builds that are made once: those for players, and rastile's own examples.
    if(NOT RASTILE_TARGET AND NOT PROJECT_NAME STREQUAL "rastile")
        rastile_precompile_header(${game})
    endif()
    get_target_property(assets ${game} RASTILE_ASSETS)
    get_target_property(name ${game} OUTPUT_NAME)
    if(NOT name)
        set(name ${game})
    endif()
    set(rule COMPONENT game)
    get_target_property(excluded ${game} RASTILE_EXCLUDE_FROM_INSTALL)
    if(excluded)
        list(APPEND rule EXCLUDE_FROM_ALL)
    endif()
    # With one of rastile's toolchain files, what is installed is what a player gets.
    set(destination bin)
    if(RASTILE_TARGET)
        set(destination "${name}")
    endif()

    set(copy "${CMAKE_CURRENT_BINARY_DIR}/${game}-assets")
    set(copier "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/copy-assets.cmake")
    if(EMSCRIPTEN)
        rastile_finish_web_game(${game} "${name}" "${assets}" "${copy}" "${copier}")
        install(DIRECTORY "$<TARGET_FILE_DIR:${game}>/" DESTINATION "${destination}" ${rule})
    else()
        install(TARGETS ${game} RUNTIME DESTINATION "${destination}" ${rule})
        if(assets)
            rastile_point_to_assets(${game} "$<TARGET_FILE_DIR:${game}>")
            install(CODE "set(FROM [==[${assets}]==])\nset(TO [==[${copy}]==])
                include([==[${copier}]==])" ${rule})
            install(DIRECTORY "${copy}/" ${rule}
                DESTINATION "${destination}/$<TARGET_FILE_BASE_NAME:${game}>.assets")
        endif()
    endif()
    if(RASTILE_TARGET)
        install(FILES "${RASTILE_LIBRARIES}/notices/game.txt" RENAME NOTICES.txt
            DESTINATION "${destination}" ${rule})
        rastile_install_zip("${name}" ${rule})
    endif()
endfunction()

# Zips the installed folder `name`. Sites that host web games want index.html at the zip's top.
function(rastile_install_zip name)
    set(from .)
    set(entries "\"${name}\"")
    if(EMSCRIPTEN)
        set(from "${name}")
        set(entries "\${entries}")
    endif()
    # The locale decides how names outside ASCII are stored.
    string(CONFIGURE [[
        get_filename_component(top "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
        string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${top}/@name@")
        file(GLOB entries RELATIVE "${top}/@name@" "${pattern}/*")
        execute_process(WORKING_DIRECTORY "${top}/@from@" COMMAND_ERROR_IS_FATAL ANY
            COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C.UTF-8
                    "${CMAKE_COMMAND}" -E tar cf "${top}/@name@.zip" --format=zip -- @entries@)
        ]] code @ONLY)
    install(CODE "${code}" ${ARGN})
endfunction()

# Links `game` as NAME/game.js and NAME/game.wasm, packs its assets as NAME/game.data, and puts the
# page beside them.
function(rastile_finish_web_game game name assets copy copier)
    get_target_property(folder ${game} RUNTIME_OUTPUT_DIRECTORY)
    if(NOT folder)
        set(folder .)
    endif()
    get_filename_component(folder "${folder}/${name}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    set_target_properties(${game} PROPERTIES OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY "${folder}")
    rastile_link_for_browser(${game})

    # It runs in every build, and touches the stamp only if a file has changed.
    add_custom_target(${game}_assets VERBATIM BYPRODUCTS "${copy}.stamp"
        COMMAND "${CMAKE_COMMAND}" "-DFROM=${assets}" "-DTO=${copy}" "-DSTAMP=${copy}.stamp"
                -P "${copier}")
    add_dependencies(${game} ${game}_assets)
    set_property(TARGET ${game} APPEND PROPERTY LINK_DEPENDS "${copy}.stamp")
    string(REPLACE "@" "@@" escaped "${copy}")
    target_link_options(${game} PRIVATE "--preload-file=${escaped}@/assets")

    get_target_property(TITLE ${game} RASTILE_TITLE)
    if(TITLE STREQUAL "")
        set(TITLE "${name}")
    endif()
    string(REPLACE "&" "&amp;" TITLE "${TITLE}")
    string(REPLACE "<" "&lt;" TITLE "${TITLE}")
    string(REPLACE ">" "&gt;" TITLE "${TITLE}")
    string(REPLACE "\"" "&quot;" TITLE "${TITLE}")
    string(REPLACE "'" "&#39;" TITLE "${TITLE}")

    # Installed, the page is beside this file.
    set(page "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web")
    if(NOT EXISTS "${page}")
        set(page "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime/web")
    endif()
    file(GLOB files CONFIGURE_DEPENDS RELATIVE "${page}" "${page}/*")
    foreach(file IN LISTS files)
        set(how COPYONLY)
        if(file STREQUAL "index.html")
            set(how @ONLY)
        endif()
        configure_file("${page}/${file}" "${folder}/${file}" ${how})
    endforeach()
endfunction()
