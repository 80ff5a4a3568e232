# rastile-static: the same object code as rastile, linked so that it needs nothing but Linux.
add_executable(rastile_static $<TARGET_OBJECTS:rastile_cli>)
add_dependencies(rastile_static rastile_cli)
set_target_properties(rastile_static PROPERTIES OUTPUT_NAME rastile-static LINKER_LANGUAGE CXX)
target_link_options(rastile_static PRIVATE -static -s)

# By their files, since the targets would bring the shared libraries along.
set(layers ${rastile_layers})
list(REVERSE layers)
foreach(layer IN LISTS layers)
    target_link_libraries(rastile_static PRIVATE $<TARGET_FILE:rastile_${layer}>)
endforeach()
# Debian's FreeType needs the three after it.
foreach(name freetype png16 brotlidec brotlicommon
             unibreak fmt pugixml jpeg gif webp lodepng deflate z zstd pcre2-8 utf8proc)
    find_library(RASTILE_${name}_ARCHIVE lib${name}.a REQUIRED)
    target_link_libraries(rastile_static PRIVATE "${RASTILE_${name}_ARCHIVE}")
endforeach()
target_link_libraries(rastile_static PRIVATE Threads::Threads)
