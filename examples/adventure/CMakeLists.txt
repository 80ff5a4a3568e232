# All of the game but its main(), so that its checks can play it too.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(rainbell STATIC ${sources})
rastile_configure(rainbell)
target_include_directories(rainbell PUBLIC src)
target_link_libraries(rainbell PUBLIC example_menus)
target_link_libraries(adventure PRIVATE rainbell)

if(RASTILE_BUILD_TESTS)
    add_executable(adventure_check tests/check.cpp tests/bot.cpp)
    rastile_configure(adventure_check)
    target_compile_definitions(adventure_check PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(adventure_check PRIVATE rainbell)
    set_target_properties(adventure_check PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_test(NAME "adventure: the ending, gates, saves and fainting" COMMAND adventure_check)
    add_test(NAME "adventure: its project is valid"
             COMMAND rastile_cli validate --strict "${CMAKE_CURRENT_SOURCE_DIR}/assets")
endif()
