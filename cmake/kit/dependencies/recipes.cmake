# What the other files here are written with.

# Makes libNAME.a from the source package PACKAGE. Paths are patterns, within that package.
function(add_dependency name package)
    cmake_parse_arguments(PARSE_ARGV 2 its "" "HEADERS_IN" "FILES;EXCEPT;HEADERS;INCLUDES;DEFINES")
    list(TRANSFORM its_INCLUDES PREPEND "${SOURCES}/${package}/")
    foreach(paths FILES EXCEPT HEADERS)
        list(TRANSFORM its_${paths} PREPEND "${SOURCES}/${package}/")
        if(its_${paths})
            file(GLOB its_${paths} ${its_${paths}})
        endif()
    endforeach()
    list(REMOVE_ITEM its_FILES ${its_EXCEPT})
    add_library(${name} STATIC ${its_FILES})
    target_include_directories(${name} PUBLIC "${PROJECT_BINARY_DIR}/${name}" ${its_INCLUDES})
    target_compile_definitions(${name} PRIVATE ${its_DEFINES})
    add_dependencies(dependencies ${name})
    install(TARGETS ${name} DESTINATION lib)
    install(FILES ${its_HEADERS} DESTINATION include/${its_HEADERS_IN})
endfunction()

# Installs a header that would otherwise expect a DLL, with `macro` defined at its top.
function(add_static_header source name macro)
    file(READ "${SOURCES}/${source}" text)
    file(CONFIGURE OUTPUT ${name} CONTENT "#define @macro@ 1\n@text@" @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${name}" DESTINATION include)
endfunction()

# Lets find_package(PACKAGE) give `target`. LINKS are file names in lib/, or the system's libraries.
function(add_package package target)
    cmake_parse_arguments(PARSE_ARGV 2 its "" "HEADERS_IN" "LINKS;DEFINES")
    list(TRANSFORM its_LINKS REPLACE "^lib.*\\.a$" "\${rastile_prefix}/lib/\\0")
    file(CONFIGURE OUTPUT ${package}Config.cmake @ONLY CONTENT [[
if(NOT TARGET @target@)
    get_filename_component(rastile_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    add_library(@target@ INTERFACE IMPORTED)
    set_target_properties(@target@ PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${rastile_prefix}/include/@its_HEADERS_IN@"
        INTERFACE_COMPILE_DEFINITIONS "@its_DEFINES@"
        INTERFACE_LINK_LIBRARIES "@its_LINKS@")
endif()
]])
    install(FILES "${PROJECT_BINARY_DIR}/${package}Config.cmake" DESTINATION lib/cmake/${package})
endfunction()

# Adds to notices/FOR.txt, where FOR is `game` for all that a game links and `cli` for the rest.
# Of a C file, the notice is its first comment.
function(add_notice for title)
    set(notice "\n======== ${title}\n")
    foreach(file IN LISTS ARGN)
        file(READ "${file}" text)
        if(file MATCHES "\\.[ch]$")
            string(FIND "${text}" "*/" end)
            string(SUBSTRING "${text}" 0 ${end} text)
            string(APPEND text "*/\n")
        endif()
        string(APPEND notice "\n${text}")
    endforeach()
    file(APPEND "${PROJECT_BINARY_DIR}/notices/${for}.txt" "${notice}")
endfunction()
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/notices")
file(WRITE "${PROJECT_BINARY_DIR}/notices/game.txt"
    "This program is made with rastile, and contains the following works of others.\n")
install(DIRECTORY "${PROJECT_BINARY_DIR}/notices" DESTINATION .)

# The notice of a source package, from the files in it that are named.
function(add_source_notice name package)
    file(STRINGS "${SOURCES}/${package}/version.txt" version)
    list(TRANSFORM ARGN PREPEND "${SOURCES}/${package}/")
    add_notice(game "${name}, from Debian's ${package} ${version}" ${ARGN})
endfunction()
