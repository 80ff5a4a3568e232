rastile_add_layer(golden BELOW runtime)

# The report's page is kept as ordinary web files, and compiled in as strings.
foreach(part page.html page.css page.js viewer.js)
    set(file "${CMAKE_CURRENT_SOURCE_DIR}/src/report/${part}")
    string(MAKE_C_IDENTIFIER ${part} variable)
    file(READ "${file}" ${variable})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
endforeach()
configure_file(src/report/page_text.hpp.in generated/page_text.hpp @ONLY)
target_include_directories(rastile_golden PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_include_directories(rastile_golden SYSTEM PRIVATE "${RASTILE_xxhash_INCLUDE_DIR}")
target_link_libraries(rastile_golden PRIVATE ZLIB::ZLIB rastile_imported::lodepng
    pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
