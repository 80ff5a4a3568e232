# Finds what the libraries link. The installed package includes this file too.
#
# Each search names its package in Debian, in vcpkg and, if that has one, in Homebrew. It adds the
# first to `rastile_sought`, and all to `rastile_missing` if it fails, so that one message can name
# all that is lacking.

function(rastile_lack name debian vcpkg)
    set(packages "Debian: ${debian}, vcpkg: ${vcpkg}")
    if(ARGN)
        string(APPEND packages ", Homebrew: ${ARGN}")
    endif()
    set(rastile_missing ${rastile_missing} "${name} (${packages})" PARENT_SCOPE)
endfunction()

# A target that the enclosing project has already is used as it is.
macro(rastile_find package target debian)
    if(NOT TARGET ${target})
        find_package(${package} QUIET)
    endif()
    # Some packages name their target otherwise when it is a static library.
    if(NOT TARGET ${target} AND TARGET ${target}-static)
        add_library(${target} ALIAS ${target}-static)
    endif()
    list(APPEND rastile_sought ${debian})
    if(NOT TARGET ${target})
        rastile_lack(${package} ${debian} ${ARGN})
    endif()
endmacro()

# For libraries that not every system gives a CMake package. Makes rastile_imported::NAME.
macro(rastile_import name header library debian)
    find_path(RASTILE_${name}_INCLUDE_DIR ${header})
    find_library(RASTILE_${name}_LIBRARY
        NAMES ${library} lib${library} ${library}_static ${library}-static ${library}static NAMES_PER_DIR)
    list(APPEND rastile_sought ${debian})
    if(NOT RASTILE_${name}_INCLUDE_DIR OR NOT RASTILE_${name}_LIBRARY)
        rastile_lack(${name} ${debian} ${ARGN})
    elseif(NOT TARGET rastile_imported::${name})
        add_library(rastile_imported::${name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(rastile_imported::${name} PROPERTIES
            IMPORTED_LOCATION "${RASTILE_${name}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${RASTILE_${name}_INCLUDE_DIR}")
    endif()
endmacro()

macro(rastile_find_sdl)
    rastile_find(SDL2 SDL2::SDL2 libsdl2-dev sdl2 sdl2)
    rastile_find(SDL2_mixer SDL2_mixer::SDL2_mixer libsdl2-mixer-dev sdl2-mixer sdl2_mixer)
endmacro()

set(rastile_sought "")
set(rastile_missing "")
rastile_find(Threads Threads::Threads libc6-dev pthreads)
rastile_find(Iconv Iconv::Iconv libc6-dev libiconv libiconv)
rastile_find(fmt fmt::fmt libfmt-dev fmt fmt)
rastile_find(pugixml pugixml::pugixml libpugixml-dev pugixml pugixml)
rastile_find(JPEG JPEG::JPEG libjpeg-dev libjpeg-turbo jpeg-turbo)
rastile_find(GIF GIF::GIF libgif-dev giflib giflib)
rastile_find(ZLIB ZLIB::ZLIB zlib1g-dev zlib zlib)
rastile_import(lodepng lodepng.h lodepng liblodepng-dev lodepng)
rastile_import(webp webp/decode.h webp libwebp-dev libwebp webp)
# From version 1.3, a static libwebp needs this part of itself too.
find_library(RASTILE_sharpyuv_LIBRARY NAMES sharpyuv libsharpyuv)
if(RASTILE_sharpyuv_LIBRARY AND TARGET rastile_imported::webp)
    set_target_properties(rastile_imported::webp PROPERTIES
        INTERFACE_LINK_LIBRARIES "${RASTILE_sharpyuv_LIBRARY}")
endif()
rastile_import(deflate libdeflate.h deflate libdeflate-dev libdeflate libdeflate)
rastile_import(zstd zstd.h zstd libzstd-dev zstd zstd)
rastile_import(pcre2 pcre2.h pcre2-8 libpcre2-dev pcre2 pcre2)
rastile_import(utf8proc utf8proc.h utf8proc libutf8proc-dev utf8proc utf8proc)
rastile_import(unibreak linebreak.h unibreak libunibreak-dev libunibreak libunibreak)
set(rastile_linked_packages ${rastile_sought})
