set_target_properties(skirmish PROPERTIES RASTILE_TITLE Emberkeep)
# The scalar kernels are slow to multiply whole frames, so that test stops in the first fight.
set(plain_flags ${plain_flags} --frames 200 PARENT_SCOPE)

# The game without its main(), which the bot links too.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(emberkeep STATIC ${sources})
rastile_configure(emberkeep)
target_include_directories(emberkeep PUBLIC src)
target_link_libraries(emberkeep PUBLIC example_menus)
target_link_libraries(skirmish PRIVATE emberkeep)

if(RASTILE_BUILD_TESTS)
    add_executable(skirmish_check tests/check.cpp)
    rastile_configure(skirmish_check)
    target_compile_definitions(skirmish_check PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(skirmish_check PRIVATE emberkeep)
    set_target_properties(skirmish_check PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_test(NAME "skirmish: the ending, dungeons, chasing and touch" COMMAND skirmish_check)
    add_test(NAME "skirmish: its assets are valid"
             COMMAND rastile_cli validate --strict "${CMAKE_CURRENT_SOURCE_DIR}/assets")
endif()
