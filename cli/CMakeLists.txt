# `rastile run` lists the flags of the window's program, so both are built with run/request.cpp.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(rastile_cli ${sources} run/request.cpp)
add_executable(rastile::cli ALIAS rastile_cli)
rastile_configure(rastile_cli)
rastile_configure_program(rastile_cli)
rastile_use_layer(rastile_cli PRIVATE golden)
target_include_directories(rastile_cli PRIVATE src run)
target_link_libraries(rastile_cli PRIVATE
    CLI11::CLI11 nlohmann_json::nlohmann_json Freetype::Freetype ZLIB::ZLIB)
target_compile_definitions(rastile_cli PRIVATE RASTILE_VERSION="${PROJECT_VERSION}")
set_target_properties(rastile_cli PROPERTIES OUTPUT_NAME rastile EXPORT_NAME cli)
include(starter.cmake)
include(viewer.cmake)

# The program writes its own completions and man page, if this machine can run it.
if(RASTILE_INSTALL AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET rastile_cli POST_BUILD VERBATIM
        COMMAND rastile_cli generate bash -o generated/rastile
        COMMAND rastile_cli generate zsh -o generated/_rastile
        COMMAND rastile_cli generate fish -o generated/rastile.fish
        COMMAND rastile_cli generate man -o generated/rastile.1)
endif()

if(RASTILE_BUILD_STATIC_CLI)
    include(static.cmake)
endif()

if(RASTILE_BUILD_WINDOW AND NOT EMSCRIPTEN)
    file(GLOB sources CONFIGURE_DEPENDS run/*.cpp)
    add_executable(rastile_run ${sources})
    rastile_configure(rastile_run)
    rastile_configure_program(rastile_run)
    rastile_use_layer(rastile_run PRIVATE runtime)
    target_include_directories(rastile_run PRIVATE src)
    target_link_libraries(rastile_run PRIVATE rastile::rastile)
    set_target_properties(rastile_run PROPERTIES OUTPUT_NAME rastile-run)
endif()
