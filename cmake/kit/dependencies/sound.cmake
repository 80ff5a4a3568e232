# libxmp as a whole is under the LGPL. Its core player, with the four common formats, is under the
# MIT licence, which a statically linked game can meet.
set(files control dataio effects filter hio lfo load load_helpers md5 memio misc mix_all mixer period
    player read_event scan smix virtual win32 loaders/common loaders/sample loaders/itsex
    loaders/it_load loaders/mod_load loaders/s3m_load loaders/xm_load)
list(TRANSFORM files REPLACE "^.+$" "src/\\0.c")
add_dependency(xmp libxmp FILES ${files} INCLUDES include src
    DEFINES LIBXMP_CORE_PLAYER LIBXMP_NO_DEPACKERS LIBXMP_NO_PROWIZARD)
target_compile_definitions(xmp PUBLIC BUILDING_STATIC)
target_sources(xmp PRIVATE tracker_formats.c)
add_source_notice("libxmp's core player" libxmp src/player.c)

# With its own decoders for Ogg Vorbis, MP3 and FLAC, which are in the public domain.
add_dependency(SDL2_mixer libsdl2-mixer FILES src/*.c src/codecs/*.c INCLUDES include src src/codecs
    HEADERS include/SDL_mixer.h HEADERS_IN SDL2
    DEFINES MUSIC_WAV MUSIC_OGG OGG_USE_STB MUSIC_MP3_DRMP3 MUSIC_FLAC_DRFLAC MUSIC_MOD_XMP)
target_link_libraries(SDL2_mixer PRIVATE ${sdl} xmp)
add_package(SDL2_mixer SDL2_mixer::SDL2_mixer HEADERS_IN SDL2
    LINKS libSDL2_mixer.a libxmp.a libSDL2.a ${sdl_links})
add_source_notice(SDL2_mixer libsdl2-mixer LICENSE.txt)
