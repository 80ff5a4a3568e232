# Finds what the libraries link. The installed package includes this file too.
#
# Each search adds its Debian package to `rastile_sought`, and to `rastile_missing` if it fails, so
# that one message can name all that is lacking.

# A target that the enclosing project has already is used as it is.
macro(rastile_find package target debian_package)
    if(NOT TARGET ${target})
        find_package(${package} QUIET)
    endif()
    list(APPEND rastile_sought ${debian_package})
    if(NOT TARGET ${target})
        list(APPEND rastile_missing "${package} (Debian: ${debian_package})")
    endif()
endmacro()

# For libraries that not every system gives a CMake package. Makes rastile_imported::NAME.
macro(rastile_import name header library debian_package)
    find_path(RASTILE_${name}_INCLUDE_DIR ${header})
    find_library(RASTILE_${name}_LIBRARY ${library})
    list(APPEND rastile_sought ${debian_package})
    if(NOT RASTILE_${name}_INCLUDE_DIR OR NOT RASTILE_${name}_LIBRARY)
        list(APPEND rastile_missing "${name} (Debian: ${debian_package})")
    elseif(NOT TARGET rastile_imported::${name})
        add_library(rastile_imported::${name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(rastile_imported::${name} PROPERTIES
            IMPORTED_LOCATION "${RASTILE_${name}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${RASTILE_${name}_INCLUDE_DIR}")
    endif()
endmacro()

macro(rastile_find_sdl)
    rastile_find(SDL2 SDL2::SDL2 libsdl2-dev)
    rastile_find(SDL2_mixer SDL2_mixer::SDL2_mixer libsdl2-mixer-dev)
endmacro()

set(rastile_sought "")
set(rastile_missing "")
rastile_find(Threads Threads::Threads libc6-dev)
rastile_find(Iconv Iconv::Iconv libc6-dev)
rastile_find(fmt fmt::fmt libfmt-dev)
rastile_find(pugixml pugixml::pugixml libpugixml-dev)
rastile_find(JPEG JPEG::JPEG libjpeg-dev)
rastile_find(GIF GIF::GIF libgif-dev)
rastile_import(lodepng lodepng.h lodepng liblodepng-dev)
rastile_import(deflate libdeflate.h deflate libdeflate-dev)
rastile_import(zstd zstd.h zstd libzstd-dev)
rastile_import(pcre2 pcre2.h pcre2-8 libpcre2-dev)
rastile_import(utf8proc utf8proc.h utf8proc libutf8proc-dev)
set(rastile_linked_packages ${rastile_sought})
