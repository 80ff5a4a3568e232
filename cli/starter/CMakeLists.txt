cmake_minimum_required(VERSION 3.21)
project(@NAME@ LANGUAGES CXX)

find_package(rastile REQUIRED COMPONENTS window)

rastile_add_game(game src/main.cpp ASSETS assets)
set_target_properties(game PROPERTIES OUTPUT_NAME @NAME@ RUNTIME_OUTPUT_DIRECTORY bin)

# `rastile ship` builds for other machines, where the tests cannot run.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

# The golden suite finds this copy of the game, wherever it was built.
add_custom_command(TARGET game POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy
            "$<TARGET_FILE:game>" "${PROJECT_SOURCE_DIR}/tests/game${CMAKE_EXECUTABLE_SUFFIX}")
rastile_point_to_assets(game "${PROJECT_SOURCE_DIR}/tests")

add_executable(bot tests/bot.cpp)
target_link_libraries(bot PRIVATE rastile::rastile)

enable_testing()
add_test(NAME maps COMMAND rastile::cli validate assets)
add_test(NAME bot COMMAND bot)
add_test(NAME replay COMMAND game --headless --replay tests/win.replay)
add_test(NAME golden COMMAND rastile::cli golden check tests)
set_tests_properties(maps bot replay golden PROPERTIES WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
