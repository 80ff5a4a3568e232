# Puts the viewer that `render --pyramid` writes into the program. Leaflet is the same on every
# system, so a cross build takes this machine's.
find_path(RASTILE_LEAFLET_DIR leaflet.js PATHS /usr/share/javascript/leaflet
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The folder of leaflet.js and leaflet.css")
set(arrays "")
set(entries "")
# Embeds the first of the files that exists. Compilers limit a string's length, but not an array's.
function(rastile_embed_viewer name)
    foreach(file IN LISTS ARGN)
        if(EXISTS "${file}")
            set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
            file(READ "${file}" digits HEX)
            string(REGEX REPLACE ".." "0x\\0," bytes "${digits}")
            string(MAKE_C_IDENTIFIER "${name}" array)
            set(arrays "${arrays}static const unsigned char ${array}[] = {${bytes}};\n" PARENT_SCOPE)
            set(entries "${entries}{\"${name}\", {reinterpret_cast<const char*>(${array}), sizeof ${array}}},\n"
                PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

rastile_embed_viewer(index.html "${CMAKE_CURRENT_LIST_DIR}/viewer/index.html")
if(RASTILE_LEAFLET_DIR)
    set(leaflet "${RASTILE_LEAFLET_DIR}")
    rastile_embed_viewer(leaflet.js "${leaflet}/leaflet.min.js" "${leaflet}/leaflet.js")
    rastile_embed_viewer(leaflet.css "${leaflet}/leaflet.css")
    rastile_embed_viewer(leaflet-licence.txt "${leaflet}/../LICENSE"
        /usr/share/doc/libjs-leaflet/copyright)
else()
    message(STATUS "rastile: no Leaflet (Debian: libjs-leaflet), so --pyramid will ask for a copy")
endif()

file(CONFIGURE OUTPUT viewer_files.cpp @ONLY CONTENT [[
#include "starter_files.hpp"

std::span<const rastile::cli::StarterFile> rastile::cli::viewer_files() {
@arrays@
    static const StarterFile files[] = {
@entries@};
    return files;
}
]])
target_sources(rastile_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/viewer_files.cpp")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/viewer_files.cpp" PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
