# SDL2. It comes configured for Windows and the web; for Linux, its own build finds out what to load.
set(sdl_links "")
if(RASTILE_TARGET STREQUAL "linux")
    # X11, Wayland and the sound servers are opened at run time, so this machine's will do: SDL
    # takes only their headers and the names of their files. glibc's headers stay the target's.
    set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY BOTH)
    set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)
    set(CMAKE_LIBRARY_PATH /usr/lib/x86_64-linux-gnu)
    set(CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
    string(APPEND CMAKE_C_FLAGS " -idirafter /usr/include")
    set(X_INCLUDEDIR /usr/include/X11 CACHE PATH "Not its parent, which SDL would search first" FORCE)
    set(HAVE_LIBASOUND ON CACHE INTERNAL "SDL's check would link it, which the game does not")
    foreach(part SHARED TEST RPATH SSE3 3DNOW OSS JACK ESD ARTS NAS SNDIO LIBSAMPLERATE KMSDRM RPI
            VIVANTE VULKAN HIDAPI_LIBUSB)
        set(SDL_${part} OFF CACHE BOOL "")
    endforeach()
    set(SDL2_DISABLE_INSTALL ON CACHE BOOL "")
    add_subdirectory("${SOURCES}/libsdl2" sdl EXCLUDE_FROM_ALL)

    # Without these, SDL would quietly build a game that lacks a screen or sound.
    foreach(driver X11 WAYLAND ALSA PULSEAUDIO PIPEWIRE)
        get_directory_property(loaded DIRECTORY "${SOURCES}/libsdl2" DEFINITION HAVE_${driver}_SHARED)
        if(NOT loaded)
            message(FATAL_ERROR "SDL lacks the headers of ${driver}. Run ./dev setup kit-linux")
        endif()
    endforeach()

    set(sdl SDL2-static)
    add_dependencies(dependencies ${sdl})
    file(GLOB headers "${SOURCES}/libsdl2/include/*.h")
    list(FILTER headers EXCLUDE REGEX "SDL_config")
    install(FILES ${headers} "${PROJECT_BINARY_DIR}/sdl/include-config-release/SDL_config.h"
        DESTINATION include/SDL2)
    install(FILES $<TARGET_FILE:${sdl}> DESTINATION lib)
    set(sdl_links m dl pthread)
else()
    set(folders . atomic audio audio/disk audio/dummy cpuinfo dynapi events file haptic hidapi
        joystick locale misc power render render/* sensor stdlib thread timer video video/dummy
        video/yuv2rgb)
    if(WIN32)
        list(APPEND folders */windows audio/directsound audio/wasapi audio/winmm joystick/hidapi
            joystick/virtual libm)
        set(extra FILES src/thread/generic/SDL_syscond.c EXCEPT src/main/*/*.c src/hidapi/*/*.c
            DEFINES HAVE_LIBC=1)
        # zig lacks the headers of Windows.Gaming.Input, so SDL is told of the SDK before that one.
        file(CONFIGURE OUTPUT SDL2/winsdkver.h CONTENT "#define _WIN32_MAXVER 0x0603\n")
        set(sdl_links user32 gdi32 winmm imm32 ole32 oleaut32 version uuid advapi32 setupapi shell32)
    else()
        list(APPEND folders */emscripten haptic/dummy loadso/dlopen sensor/dummy thread/generic
            timer/unix)
        set(extra EXCEPT src/stdlib/SDL_iconv.c DEFINES SDL_LEAN_AND_MEAN=1 SDL_VIDEO_RENDER_SW=1)
        # SDL's own converter does for the tags of songs, without 100 KB of the C library's tables.
        file(CONFIGURE OUTPUT own_iconv.c CONTENT [[
#include "@SOURCES@/libsdl2/src/SDL_internal.h"
#undef HAVE_ICONV
#include "@SOURCES@/libsdl2/src/stdlib/SDL_iconv.c"
]] @ONLY)
        set(generated "${PROJECT_BINARY_DIR}/own_iconv.c")
        # The page has the canvas. With nothing to start SDL's video, the linker drops it.
        set_source_files_properties("${SOURCES}/libsdl2/src/SDL.c" PROPERTIES
            COMPILE_DEFINITIONS SDL_VIDEO_DISABLED=1)
    endif()
    list(TRANSFORM folders REPLACE "^.+$" "src/\\0/*.c")
    set(sdl SDL2)
    add_dependency(SDL2 libsdl2 FILES ${folders} ${extra} INCLUDES include
        HEADERS include/*.h HEADERS_IN SDL2)
    target_sources(SDL2 PRIVATE ${generated})
    target_compile_options(SDL2 PRIVATE -fno-strict-aliasing -fwrapv
        "SHELL:-idirafter \"${SOURCES}/libsdl2/src/video/khronos\"")
endif()
add_package(SDL2 SDL2::SDL2 HEADERS_IN SDL2 LINKS libSDL2.a ${sdl_links} DEFINES SDL_MAIN_HANDLED)
add_source_notice(SDL2 libsdl2 LICENSE.txt src/hidapi/LICENSE-bsd.txt src/video/yuv2rgb/LICENSE)
