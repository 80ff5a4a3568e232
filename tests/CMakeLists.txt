find_package(Catch2 REQUIRED)
find_package(ZLIB REQUIRED)
if(NOT CMAKE_CROSSCOMPILING)
    include(Catch)
endif()

# Tests compile in a fraction of the time when they are not optimised; the libraries still are.
if(NOT MSVC)
    add_compile_options(-O0)
    if(CMAKE_CROSSCOMPILING)
        # zig adds the sanitizer to unoptimised code, and links its library only if all is.
        add_compile_options(-fno-sanitize=undefined)
    endif()
endif()

# In an instrumented build, the layers that loop over pixels repay the time that optimising takes.
foreach(layer IN LISTS RASTILE_OPTIMISED_LAYERS)
    target_compile_options(rastile_${layer} PRIVATE -O1)
endforeach()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(rastile_test_support OBJECT ${support_sources})
rastile_configure(rastile_test_support)
rastile_use_layer(rastile_test_support PUBLIC raster)
target_include_directories(rastile_test_support PUBLIC .)
target_link_libraries(rastile_test_support PUBLIC
    Catch2::Catch2 ZLIB::ZLIB rastile_imported::lodepng nlohmann_json::nlohmann_json)
target_compile_definitions(rastile_test_support PUBLIC
    CATCH_CONFIG_FAST_COMPILE
    RASTILE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    RASTILE_BUILD_DIR="${PROJECT_BINARY_DIR}"
    RASTILE_PROGRAM_DIR="$<TARGET_FILE_DIR:rastile_cli>")
set_source_files_properties(support/main.cpp runtime/allocation_counter.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# For another system they are only built. ./dev matrix runs them.
add_custom_target(unit_tests)

# Makes the program NAME_tests from the folder NAME, which may use LAYER and all below it.
function(rastile_add_tests name layer)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    if(NOT sources)
        return()
    endif()
    add_executable(${name}_tests ${sources})
    rastile_configure(${name}_tests)
    rastile_use_layer(${name}_tests PRIVATE ${layer})
    target_link_libraries(${name}_tests PRIVATE rastile_test_support)
    set_target_properties(${name}_tests PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    rastile_configure_program(${name}_tests)
    add_dependencies(unit_tests ${name}_tests)
    if(NOT CMAKE_CROSSCOMPILING)
        catch_discover_tests(${name}_tests TEST_PREFIX "${name}: ")
    endif()
endfunction()

rastile_add_tests(core core)
rastile_add_tests(raster raster)
rastile_add_tests(tilemap tilemap)
rastile_add_tests(runtime runtime)
rastile_add_tests(golden golden)
if(RASTILE_BUILD_WINDOW)
    rastile_add_tests(sdl runtime)
    target_link_libraries(sdl_tests PRIVATE rastile::rastile SDL2::SDL2)
    add_subdirectory(formats)
endif()
rastile_add_tests(cli runtime)

if(CMAKE_CROSSCOMPILING)
    return()
endif()

# These use the programs as a user does. Debian's Python packages are for /usr/bin/python3.
find_program(RASTILE_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS end_to_end/*_test.py matrix/*_test.py)
if(NOT (RASTILE_BUILD_WINDOW AND RASTILE_BUILD_EXAMPLES))
    list(FILTER scripts EXCLUDE REGEX "/(window|two_players|package|ship|formats|schemas|docs_commands|matrix)_test.py$")
endif()
foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    add_test(NAME "end to end: ${name}" COMMAND "${RASTILE_PYTHON}" -B "${script}")
    set_tests_properties("end to end: ${name}" PROPERTIES
        ENVIRONMENT "RASTILE_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    # These build the libraries again, so only the test preset "slow" runs them.
    if(name MATCHES "_slow_test$")
        set_tests_properties("end to end: ${name}" PROPERTIES LABELS slow TIMEOUT 3600)
    endif()
endforeach()

add_subdirectory(fuzz)
