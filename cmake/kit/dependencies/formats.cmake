# Text, pictures and compression.
add_dependency(fmt fmtlib FILES src/format.cc src/os.cc INCLUDES include
    HEADERS include/fmt/*.h HEADERS_IN fmt)
add_package(fmt fmt::fmt LINKS libfmt.a)
add_source_notice({fmt} fmtlib LICENSE.rst)

add_dependency(pugixml pugixml FILES src/pugixml.cpp HEADERS src/*.hpp)
add_package(pugixml pugixml::pugixml LINKS libpugixml.a)
add_source_notice(pugixml pugixml LICENSE.md)

add_dependency(utf8proc utf8proc FILES utf8proc.c DEFINES UTF8PROC_STATIC)
add_static_header(utf8proc/utf8proc.h utf8proc.h UTF8PROC_STATIC)
add_source_notice(utf8proc utf8proc LICENSE.md)

add_dependency(pcre2-8 pcre2 FILES src/pcre2_*.c
    EXCEPT src/*_dftables.c src/*_fuzzsupport.c src/*_jit_m*.c src/*_jit_test.c src/*_printint.c
           src/*_ucptables.c src/*_dfa_match.c
    INCLUDES src DEFINES HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)
add_static_header(pcre2/src/pcre2.h.generic pcre2-8/pcre2.h PCRE2_STATIC)
configure_file("${SOURCES}/pcre2/src/config.h.generic" pcre2-8/config.h COPYONLY)
configure_file("${SOURCES}/pcre2/src/pcre2_chartables.c.dist" pcre2-8/chartables.c COPYONLY)
target_sources(pcre2-8 PRIVATE "${PROJECT_BINARY_DIR}/pcre2-8/chartables.c")
target_compile_definitions(pcre2-8 PRIVATE PCRE2_STATIC=1)
add_source_notice(PCRE2 pcre2 LICENCE)

add_dependency(lodepng lodepng FILES lodepng.cpp HEADERS lodepng.h)
add_source_notice(LodePNG lodepng LICENSE)

add_dependency(deflate libdeflate FILES lib/*.c lib/*/*.c INCLUDES . HEADERS libdeflate.h)
add_source_notice(libdeflate libdeflate COPYING)

# Only rastile::golden links it, to read large baselines row by row.
add_dependency(z zlib FILES *.c EXCEPT gz*.c HEADERS zlib.h zconf.h)
if(APPLE)
    # It takes macOS for the old Mac OS, and would define this function away.
    target_compile_definitions(z PRIVATE fdopen=fdopen)
endif()
add_notice(cli "zlib, from Debian's zlib" "${SOURCES}/zlib/zlib.h")

add_dependency(zstd libzstd FILES lib/common/*.c lib/decompress/*.c
    HEADERS lib/zstd.h lib/zstd_errors.h DEFINES ZSTD_DISABLE_ASM ZSTD_TRACE=0)
add_source_notice(Zstandard libzstd LICENSE)

add_dependency(gif giflib FILES ?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c
    HEADERS gif_lib.h)
add_source_notice(GIFLIB giflib COPYING)

add_dependency(webp libwebp FILES src/dec/*.c src/dsp/*.c src/enc/*.c src/utils/*.c sharpyuv/*.c
    INCLUDES . HEADERS src/webp/decode.h src/webp/encode.h src/webp/types.h HEADERS_IN webp
    DEFINES WEBP_REDUCE_SIZE WEBP_REDUCE_CSP WEBP_DISABLE_STATS)
add_source_notice(libwebp libwebp COPYING)

# In plain C, which gives the same pixels as its SIMD code.
add_dependency(jpeg libjpeg-turbo
    FILES jc*.c jd*.c jfdct*.c jidct*.c jaricom.c jerror.c jmem*.c jquant?.c jsimd_none.c jutils.c
    EXCEPT jcarith.c jccolext.c jcstest.c jdcol565.c jdcolext.c jdmrg*.c jdatadst-tj.c jdatasrc-tj.c
    HEADERS jpeglib.h jerror.h jmorecfg.h)
function(configure_jpeg)
    file(STRINGS "${SOURCES}/libjpeg-turbo/version.txt" VERSION)
    string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" VERSION "${VERSION}")
    math(EXPR LIBJPEG_TURBO_VERSION_NUMBER
        "${CMAKE_MATCH_1} * 1000000 + ${CMAKE_MATCH_2} * 1000 + ${CMAKE_MATCH_3}")
    set(JPEG_LIB_VERSION 62)
    set(BITS_IN_JSAMPLE 8)
    set(D_ARITH_CODING_SUPPORTED ON)
    set(MEM_SRCDST_SUPPORTED ON)
    set(INLINE __inline__)
    set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
    set(COPYRIGHT_YEAR 1991-2023)
    foreach(header jconfig.h jconfigint.h jversion.h)
        configure_file("${SOURCES}/libjpeg-turbo/${header}.in" jpeg/${header})
    endforeach()
endfunction()
configure_jpeg()
install(FILES "${PROJECT_BINARY_DIR}/jpeg/jconfig.h" DESTINATION include)
add_source_notice(libjpeg-turbo libjpeg-turbo LICENSE.md README.ijg)
add_notice(game "This software is based in part on the work of the Independent JPEG Group.")
