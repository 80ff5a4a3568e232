add_executable(formats_v1_game v1/game.cpp)
rastile_configure(formats_v1_game)
target_link_libraries(formats_v1_game PRIVATE rastile::rastile)
set_target_properties(formats_v1_game PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
