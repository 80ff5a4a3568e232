# What one system has and another lacks, and the notices of what the compiler links by itself.
if(WIN32)
    # Debian 12 has win-iconv only as this file of GLib's. It is in the public domain.
    add_dependency(iconv glib2.0 FILES glib/win_iconv.c)
    install(FILES iconv.h DESTINATION include)
    add_source_notice(win-iconv glib2.0 glib/win_iconv.c)
elseif(APPLE)
    install(FILES libiconv.tbd DESTINATION lib)
    install(FILES iconv.h DESTINATION include)
endif()

if(EMSCRIPTEN)
    set(libraries "${EMSCRIPTEN_ROOT_PATH}/system/lib")
    set(compiler "Emscripten ${EMSCRIPTEN_VERSION}")
    add_notice(game "${compiler}" "${EMSCRIPTEN_ROOT_PATH}/LICENSE")
    add_notice(game "musl, from ${compiler}" "${libraries}/libc/musl/COPYRIGHT")
else()
    execute_process(COMMAND "${RASTILE_COMPILER}" env OUTPUT_VARIABLE facts
        COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ".*\\.lib_dir = \"([^\"]*)\".*" "\\1" libraries "${facts}")
    string(REGEX REPLACE ".*\\.version = \"([^\"]*)\".*" "zig \\1" compiler "${facts}")
    get_filename_component(libraries "${libraries}" ABSOLUTE)
    if(WIN32)
        add_notice(game "MinGW-w64, from ${compiler}" "${libraries}/libc/mingw/COPYING")
    endif()
endif()
add_notice(game "libc++, libc++abi and libunwind, from ${compiler}"
    "${libraries}/libcxx/LICENSE.TXT")
