set_target_properties(platformer PROPERTIES RASTILE_TITLE Foxlight)
target_link_libraries(platformer PRIVATE example_menus)

add_test(NAME "platformer: the playthrough reaches the ending" COMMAND platformer ${replay})
set_tests_properties("platformer: the playthrough reaches the ending" PROPERTIES
    PASS_REGULAR_EXPRESSION "The light is lit!")
add_test(NAME "platformer: the map is valid"
         COMMAND rastile_cli validate --strict "${CMAKE_CURRENT_SOURCE_DIR}/assets/coast.tmx")
