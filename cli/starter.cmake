# Puts the files that `rastile new` writes into the program, which then needs no data folder.
set(entries "")
function(rastile_embed folder prefix)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    foreach(name IN LISTS names)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${name}")
        file(READ "${folder}/${name}" digits HEX)
        string(REGEX REPLACE ".." "\\\\x\\0" escaped "${digits}")
        string(APPEND entries "{\"${prefix}${name}\", \"${escaped}\"sv},\n")
    endforeach()
    set(entries "${entries}" PARENT_SCOPE)
endfunction()
rastile_embed("${CMAKE_CURRENT_LIST_DIR}/starter" "")
rastile_embed("${PROJECT_SOURCE_DIR}/examples/hero/assets" "assets/")

file(CONFIGURE OUTPUT starter_files.cpp @ONLY CONTENT [[
#include "starter_files.hpp"

std::span<const rastile::cli::StarterFile> rastile::cli::starter_files() {
    using namespace std::string_view_literals;
    static constexpr StarterFile files[] = {
@entries@};
    return files;
}
]])
target_sources(rastile_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/starter_files.cpp")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/starter_files.cpp" PROPERTIES
    INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/src")
