# The programs that the benchmarks run. They stand beside the CLI.
find_package(box2d REQUIRED)
add_executable(collision_steps collision_steps.cpp)
rastile_configure(collision_steps)
target_link_libraries(collision_steps PRIVATE rastile::runtime box2d::box2d)

find_package(Boost CONFIG REQUIRED)
add_executable(path_searches path_searches.cpp)
rastile_configure(path_searches)
target_link_libraries(path_searches PRIVATE rastile::runtime Boost::headers)

add_library(upload_probe MODULE upload_probe.cpp)
rastile_configure(upload_probe)
target_link_libraries(upload_probe PRIVATE SDL2::SDL2 ${CMAKE_DL_LIBS})
set_target_properties(upload_probe PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

find_package(ZLIB REQUIRED)
find_path(PIXMAN_INCLUDE_DIR pixman.h PATH_SUFFIXES pixman-1 REQUIRED)
find_library(PIXMAN_LIBRARY pixman-1 REQUIRED)
foreach(program peers effect_peers)
    add_executable(${program} ${program}.cpp)
    rastile_configure(${program})
    target_include_directories(${program} SYSTEM PRIVATE "${PIXMAN_INCLUDE_DIR}")
    target_link_libraries(${program} PRIVATE SDL2::SDL2 "${PIXMAN_LIBRARY}")
endforeach()
target_link_libraries(peers PRIVATE
    ZLIB::ZLIB pugixml::pugixml rastile_imported::lodepng nlohmann_json::nlohmann_json)
target_link_libraries(effect_peers PRIVATE rastile::runtime fmt::fmt)

add_executable(kernel_speeds kernel_speeds.cpp)
rastile_configure(kernel_speeds)
rastile_use_layer(kernel_speeds PRIVATE raster)

add_executable(change_costs change_costs.cpp)
rastile_configure(change_costs)
rastile_use_layer(change_costs PRIVATE runtime)
target_link_libraries(change_costs PRIVATE rastile::rastile SDL2::SDL2)
