# Builds all of a game but its main() as `library`, from src/, so that the checks in tests/ can play
# it too. The last two arguments name the tests of those checks and of the assets.
function(rastile_add_checked_example game library checks_name assets_name)
    file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
    add_library(${library} STATIC ${sources})
    rastile_configure(${library})
    target_include_directories(${library} PUBLIC src)
    target_link_libraries(${library} PUBLIC example_menus)
    target_link_libraries(${game} PRIVATE ${library})
    if(NOT RASTILE_BUILD_TESTS)
        return()
    endif()

    file(GLOB sources CONFIGURE_DEPENDS tests/*.cpp)
    add_executable(${game}_check ${sources})
    rastile_configure(${game}_check)
    target_compile_definitions(${game}_check PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${game}_check PRIVATE ${library})
    set_target_properties(${game}_check PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_test(NAME "${game}: ${checks_name}" COMMAND ${game}_check)
    add_test(NAME "${game}: ${assets_name}"
             COMMAND rastile_cli validate --strict "${CMAKE_CURRENT_SOURCE_DIR}/assets")
endfunction()

add_library(example_menus STATIC menus/menus.cpp)
rastile_configure(example_menus)
target_include_directories(example_menus PUBLIC menus)
target_link_libraries(example_menus PUBLIC rastile::rastile)

# A folder with a main.cpp is a game of that name. Its files are in its assets/, and its
# playthrough.replay must play to the same frames on the tuned path and on the plainest one.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */main.cpp)
foreach(main IN LISTS mains)
    get_filename_component(game "${main}" DIRECTORY)
    file(GLOB sources CONFIGURE_DEPENDS ${game}/*.cpp)
    rastile_add_game(${game} ${sources} ASSETS ${game}/assets EXCLUDE_FROM_INSTALL)
    rastile_configure(${game})

    set(replay --headless --replay "${CMAKE_CURRENT_SOURCE_DIR}/${game}/playthrough.replay")
    add_test(NAME "${game}: the playthrough" COMMAND ${game} ${replay})
    # For what else a game has, such as tests of its own. It may set more `plain_flags`.
    set(plain_flags --no-cache --simd scalar)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${game}/CMakeLists.txt")
        add_subdirectory(${game})
    endif()
    add_test(NAME "${game}: the playthrough, drawn plainly"
             COMMAND ${game} ${replay} ${plain_flags})

    # The same objects once more, for ./dev matrix to play under node.
    if(EMSCRIPTEN)
        add_executable(${game}_node EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${game}>)
        get_target_property(libraries ${game} LINK_LIBRARIES)
        target_link_libraries(${game}_node PRIVATE ${libraries})
        set_target_properties(${game}_node PROPERTIES OUTPUT_NAME ${game} LINKER_LANGUAGE CXX)
        rastile_configure_program(${game}_node)
    endif()
endforeach()

# Each docs/NAME.cpp holds the code that a page shows, and is run from the repository's root.
if(RASTILE_BUILD_TESTS)
    file(GLOB snippets CONFIGURE_DEPENDS docs/*.cpp)
    foreach(snippet IN LISTS snippets)
        get_filename_component(name "${snippet}" NAME_WE)
        add_executable(docs_${name} "${snippet}")
        rastile_configure(docs_${name})
        target_compile_options(docs_${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
        target_link_libraries(docs_${name} PRIVATE rastile::rastile)
        set_target_properties(docs_${name} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
        add_test(NAME "docs: ${name}" COMMAND docs_${name}
                 WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    endforeach()
    target_link_libraries(docs_own_loop PRIVATE SDL2::SDL2)
    set_tests_properties("docs: own_loop" PROPERTIES
        ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy")
endif()
