# What the libraries link. The installed package includes this file too.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(JPEG REQUIRED)
find_package(GIF REQUIRED)

# For libraries that not every system gives a CMake package.
function(rastile_import name header library)
    if(TARGET rastile_imported::${name})
        return()
    endif()
    find_path(RASTILE_${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(RASTILE_${name}_LIBRARY ${library} REQUIRED)
    add_library(rastile_imported::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(rastile_imported::${name} PROPERTIES
        IMPORTED_LOCATION "${RASTILE_${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${RASTILE_${name}_INCLUDE_DIR}")
endfunction()

rastile_import(lodepng lodepng.h lodepng)
rastile_import(deflate libdeflate.h deflate)
rastile_import(zstd zstd.h zstd)
rastile_import(pcre2 pcre2.h pcre2-8)
