# The library rastile::rastile: every layer, and the SDL code that gives a game a window and sound.
file(GLOB sources CONFIGURE_DEPENDS runtime/src/sdl/*.cpp)
if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "/(sdl_platform|screen)\\.cpp$")
else()
    list(FILTER sources EXCLUDE REGEX "/web_platform\\.cpp$")
endif()
add_library(rastile_sdl STATIC ${rastile_on_demand} ${sources})
rastile_configure_library(rastile_sdl rastile)
rastile_use_layer(rastile_sdl PUBLIC runtime)
# The SDL code does not use golden. It is here only for those who link rastile::rastile.
target_link_libraries(rastile_sdl INTERFACE rastile_golden)
target_include_directories(rastile_sdl PRIVATE runtime/src)
target_link_libraries(rastile_sdl PRIVATE SDL2::SDL2 SDL2_mixer::SDL2_mixer rastile_imported::utf8proc)

# A game's own arithmetic must round the same way everywhere too, or its replays would diverge.
if(MSVC)
    target_compile_options(rastile_sdl INTERFACE $<$<COMPILE_LANGUAGE:CXX>:/utf-8>
        $<$<COMPILE_LANG_AND_ID:CXX,Clang>:/clang:-ffp-contract=off>)
else()
    target_compile_options(rastile_sdl INTERFACE
        $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)
endif()
