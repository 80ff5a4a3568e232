# The programs that the benchmarks run. They stand beside the CLI.
find_package(box2d REQUIRED)
add_executable(collision_steps collision_steps.cpp)
rastile_configure(collision_steps)
target_link_libraries(collision_steps PRIVATE rastile::runtime box2d::box2d)

add_library(upload_probe MODULE upload_probe.cpp)
rastile_configure(upload_probe)
target_link_libraries(upload_probe PRIVATE SDL2::SDL2 ${CMAKE_DL_LIBS})
set_target_properties(upload_probe PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
