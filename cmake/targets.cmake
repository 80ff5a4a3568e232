# Header-only libraries: needed to build rastile, not to use it.
find_package(nlohmann_json REQUIRED)
find_package(xsimd REQUIRED)

# The language level, warnings and arithmetic rules of all our own code.
function(rastile_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(NOT MSVC)
        # A fused multiply-add rounds differently, which would move pixels between machines.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
        # g++ 12 reports overlaps that cannot happen inside std::string's operator+.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
        if(RASTILE_WARNINGS_AS_ERRORS)
            target_compile_options(${target} PRIVATE -Werror)
        endif()
    endif()
endfunction()

# Lets `target` use a layer: its public headers, and the `internal/` ones that are not installed.
function(rastile_use_layer target visibility layer)
    target_link_libraries(${target} ${visibility} rastile_${layer})
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:rastile_${layer}_internal>)
endfunction()

# Declares the library `rastile::NAME` from the current folder, on top of the layer BELOW.
# It takes every source under src/ whose path does not match the pattern EXCEPT.
function(rastile_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "BELOW;EXCEPT" "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" src/*.cpp)
    if(layer_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "${layer_EXCEPT}")
    endif()

    set(target rastile_${name})
    add_library(${target} STATIC ${sources})
    add_library(rastile::${name} ALIAS ${target})
    rastile_configure(${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE src internal)
    target_link_libraries(${target} PRIVATE fmt::fmt)

    add_library(${target}_internal INTERFACE)
    target_include_directories(${target}_internal INTERFACE internal)
    target_link_libraries(${target}_internal INTERFACE fmt::fmt)
    if(layer_BELOW)
        rastile_use_layer(${target} PUBLIC ${layer_BELOW})
        target_link_libraries(${target}_internal INTERFACE rastile_${layer_BELOW}_internal)
    endif()

    install(TARGETS ${target} EXPORT rastile)
    install(DIRECTORY include/ TYPE INCLUDE)
endfunction()
